export const COMPARISON_MODES = ['exact', 'lines', 'tokens', 'unordered'] as const;
export type ComparisonMode = (typeof COMPARISON_MODES)[number];

/** Bounds are decimal text such as `1e-6`, so that they are not rounded. A number passes if it meets either. */
export interface Tolerance {
  readonly absolute?: string;
  readonly relative?: string;
}

/** What a problem file or the command line can say about comparing. */
export interface ComparisonSettings {
  /** Defaults to `tokens` with a tolerance, else `lines`. */
  readonly mode?: ComparisonMode;
  readonly tolerance?: Tolerance;
  readonly ignoreCase?: boolean;
  readonly negativeZero?: 'equal' | 'different';
}

export type Comparison =
  | ({ readonly rules: 'judgekit' } & ComparisonSettings)
  /** The Kattis default output validator with these arguments. */
  | { readonly rules: 'kattis'; readonly args: readonly string[] }
  /** Hydro's default checker, which forgives blanks at the end of a line and empty lines at the end. */
  | { readonly rules: 'hydro-default' }
  /** Hydro's strict checker, which forgives only CRLF and a missing last newline. */
  | { readonly rules: 'hydro-strict' }
  /** One of testlib's stock checkers, such as `wcmp`. */
  | { readonly rules: 'testlib'; readonly name: string };

export type DifferenceKind =
  | 'value'
  | 'whitespace'
  | 'line-endings'
  | 'letter-case'
  | 'number-format'
  | 'opposite-sign'
  | 'last-digit'
  | 'cut-short'
  | 'extra-output';

/** The first place where an output departs from the answer. */
export interface Difference {
  readonly kind: DifferenceKind;
  /** `line 3, column 5`, or a JSON path such as `proj[2]`. */
  readonly location: string;
  /** Counted from 1, in the output. */
  readonly line: number;
  /** Its place in each text, in bytes from 0. */
  readonly offsets: { readonly expected: number; readonly actual: number };
  /** Short, with control codes and invalid bytes escaped; null past the end. */
  readonly expected: string | null;
  readonly actual: string | null;
  readonly followingCount: number;
  /** One line with the place, both values and the count; then a line that names the kind, if any. */
  readonly message: string;
}

/** From `start` up to, but not with, `end`. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** Where a comparison found its first differences, in bytes from 0 and in order. What it forgave is not here. */
export interface Marks {
  readonly expected: readonly TextRange[];
  readonly actual: readonly TextRange[];
}

export type CheckResult =
  /** `fraction` (of the case's score) and `points` (absolute) come only from checker programs. */
  | {
      readonly kind: 'accepted';
      readonly fraction?: number;
      readonly points?: number;
      /** The points as they were printed, where a number cannot hold every digit. */
      readonly exactPoints?: string;
      readonly message?: string;
    }
  | {
      readonly kind: 'rejected';
      readonly message: string;
      readonly difference?: Difference;
      readonly marks?: Marks;
      readonly fraction?: number;
      readonly points?: number;
    }
  | { readonly kind: 'checker-failed'; readonly message: string };
