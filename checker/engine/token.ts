import type { Decimal } from './decimal.ts';

// The forms that a token can have.
export const WORD = 0;
export const INTEGER = 1;
/** A number with a point or an exponent. */
export const FRACTION = 2;

/** What the comparison of numbers needs to know of a reader's current token. */
export interface Token {
  readonly form: number;
  /** A number is about `mantissa / 10 ** places`, and exactly that while the mantissa is a safe integer. */
  readonly mantissa: number;
  readonly places: number;
  /** The token and its gap are too long to hold in memory, so `tokenText` may give only a stand-in. */
  readonly isLong: boolean;
  tokenText(): string;
  /** The exact value, or null for a word. */
  decimal(): Decimal | null;
}
