import type { DifferenceKind } from '../../model/comparison.ts';
import type { Span } from './source.ts';

/** What stands at one place of a text. The token is empty at the end. */
export interface Piece {
  readonly gap: Span;
  readonly token: Span;
}

export interface Mismatch {
  /** At a line end, the other side still has a token on that line. */
  readonly part: 'token' | 'gap' | 'line-end-in-answer' | 'line-end-in-output';
  readonly expected: Piece;
  readonly actual: Piece;
}

export interface OrderedDifferences {
  readonly kind: 'differs';
  readonly first: Mismatch;
  readonly count: number;
  /** Of the first `examinedCount` differences. */
  readonly kinds: ReadonlySet<DifferenceKind>;
  readonly examinedCount: number;
  /** For `last-digit`: a tolerance under which the examined differences vanish. */
  readonly passingTolerance: string | null;
}

export interface UnorderedDifferences {
  readonly kind: 'differs-unordered';
  /** A line or token of the answer that the output lacks, and one of the output that the answer lacks. */
  readonly missing: Span | null;
  readonly extra: Span | null;
  readonly count: number;
  /** Otherwise there are at least `count`, and the two shown need not be the first. */
  readonly isComplete: boolean;
}

/** A token that the checker cannot read in an answer; empty where one is lacking. */
export interface BadAnswer {
  readonly kind: 'bad-answer';
  readonly token: Span;
  readonly isSurplus: boolean;
}

export type Outcome = { readonly kind: 'equal' } | OrderedDifferences | UnorderedDifferences | BadAnswer;
