import type { DifferenceKind } from '../../model/comparison.ts';
import type { Span } from './source.ts';

/** A token and the whitespace (the gap) before it. At the end of a text the token is empty. */
export interface Piece {
  readonly gap: Span;
  readonly token: Span;
}

export interface Mismatch {
  /** What differs. `line-end-in-…` means that this text's line ended while the other's still had a token. */
  readonly part: 'token' | 'gap' | 'line-end-in-answer' | 'line-end-in-output';
  readonly expected: Piece;
  readonly actual: Piece;
}

export interface OrderedDifferences {
  readonly kind: 'differs';
  readonly first: Mismatch;
  /** The first few mismatches, `first` among them. */
  readonly listed: readonly Mismatch[];
  readonly count: number;
  /** The kinds of the first `examinedCount` differences. */
  readonly kinds: ReadonlySet<DifferenceKind>;
  readonly examinedCount: number;
  /** For `last-digit`: a tolerance under which the examined differences vanish. */
  readonly passingTolerance: string | null;
  /** Whether some `last-digit` difference reaches other digits too, as a carry or another count of places does. */
  readonly reachesOtherDigits: boolean;
  /** Whether one text has whitespace inside what is a single word in the other. */
  readonly splitsWord: boolean;
}

export interface UnorderedDifferences {
  readonly kind: 'differs-unordered';
  /** A line or token of the answer that the output lacks, and one of the output that the answer lacks. */
  readonly missing: Span | null;
  readonly extra: Span | null;
  readonly count: number;
  /** If false, there are at least `count` differences, and `missing` and `extra` may not be the first. */
  readonly isComplete: boolean;
}

/** The answer file is not in the form that a stock checker needs. The token is empty if one is missing. */
export interface BadAnswer {
  readonly kind: 'bad-answer';
  readonly token: Span;
  /** The token comes after the only one that the checker allows. */
  readonly isSurplus: boolean;
}

export type Findings = { readonly kind: 'equal' } | OrderedDifferences | UnorderedDifferences | BadAnswer;
