import { createHash, type Hash } from 'node:crypto';

/** The exact value `digits * 10 ** exponent`. */
export interface ExactValue {
  readonly digits: bigint;
  readonly exponent: number;
}

/** A number as written. */
export interface Decimal extends ExactValue {
  /** It has neither a point nor an exponent. */
  readonly isInteger: boolean;
  /** A hash of the digits after the first `KEPT_DIGITS`. Null if there are none, or only zeros. */
  readonly tail: string | null;
}

export const EXACT_ZERO: ExactValue = { digits: 0n, exponent: 0 };

const KEPT_DIGITS = 1000;
/** Exponents are limited to this many digits, so that their sums stay exact in a double. */
const EXPONENT_DIGITS = 15;
const GRAMMAR = /^[-+]?(0\.?0?|\.0)(e[-+]?0)?$/i;
const LONGEST_OUTLINE = '-0.0e-0'.length;

/** Reads a number of any length, in pieces and in bounded memory. */
export class DecimalParser {
  /** The text so far, with each run of digits replaced by one 0: `-12.5e3` becomes `-0.0e0`. */
  private outline = '';
  private kept = '';
  private shift = 0;
  private exponent = '';
  private dropped: Hash | null = null;
  private tail: string | null = null;

  /** Adds the next part of the text. Returns false once the text cannot be a number. */
  push(text: string): boolean {
    for (const [character, digits] of text.matchAll(/(\d+)|[^\d]/g)) {
      if (digits === undefined) this.outline += character;
      else this.pushDigits(digits);
      if (this.outline.length > LONGEST_OUTLINE || this.exponent.length > EXPONENT_DIGITS) return false;
    }
    return true;
  }

  /** Returns null if the text is not a number. */
  finish(): Decimal | null {
    const { outline, tail } = this;
    if (!GRAMMAR.test(outline) || this.exponent.length > EXPONENT_DIGITS) return null;
    return {
      digits: outline.startsWith('-') ? -BigInt(this.kept) : BigInt(this.kept),
      exponent: this.shift + Number(this.exponent) * (/e-/i.test(outline) ? -1 : 1),
      isInteger: !/[.e]/i.test(outline),
      tail,
    };
  }

  private pushDigits(digits: string): void {
    if (!this.outline.endsWith('0')) this.outline += '0';
    if (/e/i.test(this.outline)) {
      this.exponent = (this.exponent + digits).replace(/^0+/, '');
      return;
    }

    if (this.outline.includes('.')) this.shift -= digits.length;
    const significant = this.kept === '' ? digits.replace(/^0+/, '') : digits;
    const room = KEPT_DIGITS - this.kept.length;
    this.kept += significant.slice(0, room);
    if (significant.length > room) this.drop(significant.slice(room));
  }

  /**
   * Hashes digits that there is no room to keep. Trailing zeros stay out of `tail`, so 1.50 and 1.5 agree.
   */
  private drop(digits: string): void {
    this.shift += digits.length;
    this.dropped ??= createHash('sha256');

    let end = digits.length;
    while (end > 0 && digits[end - 1] === '0') end -= 1;
    if (end > 0) this.tail = this.dropped.update(digits.slice(0, end), 'latin1').copy().digest('hex');
    this.dropped.update(digits.slice(end), 'latin1');
  }
}

export function parseDecimal(text: string): Decimal | null {
  const parser = new DecimalParser();
  return parser.push(text) ? parser.finish() : null;
}

export function negate<Value extends ExactValue>(term: Value): Value {
  return { ...term, digits: -term.digits };
}

export function toDouble({ digits, exponent }: ExactValue): number {
  return Number(`${digits}e${exponent}`);
}

/**
 * Returns the exact sign of the sum: -1, 0 or 1. Terms are added from the largest down, stopping once the
 * rest are too small to change the sign. That keeps it quick even for a term such as 1e999999999.
 */
export function signOfSum(...terms: readonly ExactValue[]): number {
  const falling = terms
    .filter(({ digits }) => digits !== 0n)
    .map((term) => ({ term, ceiling: term.exponent + String(term.digits).length }))
    .sort((left, right) => right.ceiling - left.ceiling);

  let sum = EXACT_ZERO;
  for (const { term, ceiling } of falling) {
    if (sum.digits !== 0n && sum.exponent > ceiling) break;
    sum = sum.digits === 0n ? term : add(sum, term);
  }
  return Math.sign(Number(sum.digits));
}

function add(left: ExactValue, right: ExactValue): ExactValue {
  const exponent = Math.min(left.exponent, right.exponent);
  const lineUp = (term: ExactValue): bigint => term.digits * 10n ** BigInt(term.exponent - exponent);
  return { digits: lineUp(left) + lineUp(right), exponent };
}

export function areEqual(left: Decimal, right: Decimal): boolean {
  return left.tail === right.tail && signOfSum(left, negate(right)) === 0;
}

/**
 * Whether `actual` is within either tolerance of `expected`. If digits of a very long number were dropped, it
 * must be within the tolerance whatever those digits were.
 */
export function areWithin(
  expected: Decimal,
  actual: Decimal,
  absolute: ExactValue,
  relative: ExactValue,
): boolean {
  const holds = (wanted: ExactValue, got: ExactValue): boolean => {
    const fits = (bound: ExactValue): boolean =>
      signOfSum(bound, wanted, negate(got)) >= 0 && signOfSum(bound, negate(wanted), got) >= 0;
    const magnitude = wanted.digits < 0n ? -wanted.digits : wanted.digits;
    return (
      fits(absolute) ||
      fits({ digits: relative.digits * magnitude, exponent: relative.exponent + wanted.exponent })
    );
  };

  return (
    listExtremes(expected).every((wanted) => listExtremes(actual).every((got) => holds(wanted, got))) ||
    areEqual(expected, actual)
  );
}

/** The ends of the range in which the true value lies, given that digits may have been dropped. */
function listExtremes(decimal: Decimal): ExactValue[] {
  const { digits, exponent, tail } = decimal;
  return tail === null ? [decimal] : [decimal, { digits: digits + (digits < 0n ? -1n : 1n), exponent }];
}
