import { createHash, type Hash } from 'node:crypto';

/** `digits` times ten to the `exponent`, exactly. */
export interface Term {
  readonly digits: bigint;
  readonly exponent: number;
}

/** A number as written. */
export interface Decimal extends Term {
  /** It has neither a point nor an exponent. */
  readonly isInteger: boolean;
  /** A digest of the digits beyond those kept; null if they are all zeros. */
  readonly tail: string | null;
}

export const ZERO_TERM: Term = { digits: 0n, exponent: 0 };

const KEPT_DIGITS = 1000;
/** So that sums of exponents stay exact in a double. */
const EXPONENT_DIGITS = 15;
const GRAMMAR = /^[-+]?(0\.?0?|\.0)(e[-+]?0)?$/i;
const LONGEST_OUTLINE = '-0.0e-0'.length;

/** Reads a number of any length, in pieces and in bounded memory. */
export class DecimalParser {
  /** The text so far, with each run of digits as one 0. */
  private outline = '';
  private kept = '';
  private shift = 0;
  private exponent = '';
  private dropped: Hash | null = null;
  private tail: string | null = null;

  /** False once the text cannot be a number. */
  push(text: string): boolean {
    for (const [character, digits] of text.matchAll(/(\d+)|[^\d]/g)) {
      if (digits === undefined) this.outline += character;
      else this.pushDigits(digits);
      if (this.outline.length > LONGEST_OUTLINE || this.exponent.length > EXPONENT_DIGITS) return false;
    }
    return true;
  }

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

  /** The tail ends at the last digit that is not 0, so that equal values have equal tails. */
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

export function negated<Value extends Term>(term: Value): Value {
  return { ...term, digits: -term.digits };
}

export function toDouble({ digits, exponent }: Term): number {
  return Number(`${digits}e${exponent}`);
}

/** Exact, and quick even for 1e999999999: a term too small to change the sign is never lined up with the rest. */
export function signOfSum(...terms: readonly Term[]): number {
  const falling = terms
    .filter(({ digits }) => digits !== 0n)
    .map((term) => ({ term, ceiling: term.exponent + String(term.digits).length }))
    .sort((left, right) => right.ceiling - left.ceiling);
  let sum = ZERO_TERM;
  for (const { term, ceiling } of falling) {
    if (sum.digits !== 0n && sum.exponent > ceiling) break;
    sum = sum.digits === 0n ? term : add(sum, term);
  }
  return Math.sign(Number(sum.digits));
}

function add(left: Term, right: Term): Term {
  const exponent = Math.min(left.exponent, right.exponent);
  const lineUp = (term: Term): bigint => term.digits * 10n ** BigInt(term.exponent - exponent);
  return { digits: lineUp(left) + lineUp(right), exponent };
}

export function areEqual(left: Decimal, right: Decimal): boolean {
  return left.tail === right.tail && signOfSum(left, negated(right)) === 0;
}

/** Where digits were dropped, the bound must hold whatever they were. */
export function areWithin(expected: Decimal, actual: Decimal, absolute: Term, relative: Term): boolean {
  const holds = (wanted: Term, got: Term): boolean => {
    const fits = (bound: Term): boolean =>
      signOfSum(bound, wanted, negated(got)) >= 0 && signOfSum(bound, negated(wanted), got) >= 0;
    const magnitude = wanted.digits < 0n ? -wanted.digits : wanted.digits;
    return (
      fits(absolute) ||
      fits({ digits: relative.digits * magnitude, exponent: relative.exponent + wanted.exponent })
    );
  };
  return (
    extremesOf(expected).every((wanted) => extremesOf(actual).every((got) => holds(wanted, got))) ||
    areEqual(expected, actual)
  );
}

function extremesOf(decimal: Decimal): Term[] {
  const { digits, exponent, tail } = decimal;
  return tail === null ? [decimal] : [decimal, { digits: digits + (digits < 0n ? -1n : 1n), exponent }];
}
