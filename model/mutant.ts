/** The mistakes that contestants make, and that a problem's tests should catch. */
export type Mistake =
  | 'boundary'
  | 'off-by-one'
  | 'dropped-condition'
  | 'dropped-special-case'
  | 'narrowed-type'
  | 'missing-modulus'
  | 'small-array'
  | 'small-infinity'
  | 'min-for-max'
  | 'missing-reset';

/** A solution with one mistake, which is a change within one line. */
export interface Mutant {
  /** The user's source, as a user would type its path. */
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
  /** Where `from` starts, counted from 1 in UTF-16 units. */
  readonly column: number;
  readonly from: string;
  readonly to: string;
  readonly mistake: Mistake;
  /** The whole line after the change, with its indent. */
  readonly changedLine: string;
}
