export type DiagnosisKind =
  | 'overflow'
  | 'out-of-bounds'
  | 'empty-container'
  | 'dangling'
  | 'division-by-zero'
  | 'bad-shift'
  | 'null-pointer'
  | 'bad-comparator'
  | 'recursion'
  | 'missing-return'
  | 'uninitialized'
  | 'undefined-behaviour'
  | 'assertion'
  | 'exception'
  | 'slow';

/** A place in one of the user's own sources. */
export interface SourcePlace {
  /** From the working folder, so that a terminal can link it. */
  readonly file: string;
  /** From 1, as is the column. */
  readonly line: number;
  readonly column?: number;
  /** That line as the user wrote it, cut if it is long: a report must escape it. */
  readonly sourceLine?: string;
}

/** Why a run failed. The place is left out where no line of the user's can be named. */
export interface Diagnosis extends Partial<SourcePlace> {
  readonly kind: DiagnosisKind;
  /** What happened, in a few words: "signed overflow". */
  readonly title: string;
  /** The particulars: "2000000000 + 2000000000 does not fit in int". Never empty. */
  readonly message: string;
  /** A compiler suspects it and no run has shown it, or the program may do it on purpose. */
  readonly isPossible?: true;
}

/** What looking for a cause gave. */
export type Inquiry =
  | { readonly kind: 'found'; readonly diagnosis: Diagnosis }
  /** As for a wrong but well-defined program. */
  | { readonly kind: 'no-cause' }
  /** The toolchain lacks something, or time ran out. The reason is a sentence for the user. */
  | { readonly kind: 'unavailable'; readonly reason: string };

/** The first failed test of a case that holds several. A text is cut after 65,536 characters, and then ends in `…`. */
export interface Subtest {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  /** This test alone, after a count of 1, so that it can be run. */
  readonly input: string;
  /** Null where its part of the answer is not known. */
  readonly expected: string | null;
  readonly actual: string;
  /** If not, state is left over from an earlier test. */
  readonly failsAlone: boolean;
}

/** What an inquiry adds to a report. */
export interface Diagnosed {
  readonly diagnosis?: Diagnosis;
  /** Why no cause could be looked for. */
  readonly undiagnosed?: string;
  readonly subtest?: Subtest;
}

export function toDiagnosed(inquiry: Inquiry): Diagnosed {
  if (inquiry.kind === 'found') return { diagnosis: inquiry.diagnosis };
  return inquiry.kind === 'unavailable' ? { undiagnosed: inquiry.reason } : {};
}
