import { areEqual, areWithin, type Decimal, type ExactValue, toDouble } from './decimal.ts';
import { INTEGER, type Token } from './token.ts';

/** Numbers with more places or a larger mantissa are left to exact arithmetic. */
const QUICK_PLACES = 60;
const QUICK_MANTISSA = 1e60;
/** A bound on the relative rounding error of an estimate, with plenty to spare. */
const ROUNDING_SHARE = 1e-13;
const POWERS_OF_TEN = Float64Array.from({ length: 2 * QUICK_PLACES + 1 }, (_, index) =>
  Number(`1e${QUICK_PLACES - index}`),
);
/** Two mantissas up to this, and their difference, are exact in a double. */
const EXACT_MANTISSA = 2 ** 52;
const TESTLIB_INFINITY = 1e300;
const TESTLIB_SLACK_PLACE = 15;

export interface NumberRules {
  readonly absolute: ExactValue;
  readonly relative: ExactValue;
  /**
   * `decimal` is exact, and two integers must be equal. `kattis` is exact too, but gives integers the tolerance and
   * accepts whatever doubles would as well. `testlib` works in doubles.
   */
  readonly arithmetic: 'decimal' | 'kattis' | 'testlib';
}

/**
 * Decides whether two numbers match. It uses doubles, and exact arithmetic only when they are too close to
 * call.
 */
export class NumberMatcher {
  private readonly absolute: number;
  private readonly relative: number;
  private readonly wantsEqualIntegers: boolean;
  /**
   * For each number of decimal places, how many units of the last place the absolute tolerance allows.
   * Outputs often differ by exactly the tolerance, and this decides them without slow exact arithmetic.
   */
  readonly allowedUnits: Float64Array;

  constructor(readonly rules: NumberRules) {
    this.absolute = toDouble(rules.absolute);
    this.relative = toDouble(rules.relative);
    this.wantsEqualIntegers = rules.arithmetic === 'decimal';
    this.allowedUnits = Float64Array.from({ length: QUICK_PLACES }, (_, places) =>
      isExactEnough(rules, places) ? countWholeUnits(rules.absolute, places) : 0,
    );
  }

  /** Both tokens must be numbers. */
  matches(expected: Token, actual: Token): boolean {
    const { mantissa, places } = expected;
    const areIntegers = this.wantsEqualIntegers && expected.form === INTEGER && actual.form === INTEGER;

    // With the same number of places, the mantissas can be compared as exact integers.
    if (places === actual.places && Math.abs(mantissa) + Math.abs(actual.mantissa) <= EXACT_MANTISSA) {
      const units = Math.abs(mantissa - actual.mantissa);
      if (areIntegers) return units === 0;
      if (places >= 0 && places < QUICK_PLACES && units <= (this.allowedUnits[places] as number)) return true;
    }

    // Otherwise use doubles, unless their rounding error could change the result.
    const wanted = estimate(expected);
    const got = estimate(actual);
    const bound = areIntegers ? 0 : Math.max(this.absolute, this.relative * Math.abs(wanted));
    const roundingError = (Math.abs(wanted) + Math.abs(got) + bound) * ROUNDING_SHARE;
    const excess = Math.abs(wanted - got) - bound;
    return Math.abs(excess) > roundingError ? excess < 0 : this.matchesCloseCall(expected, actual);
  }

  matchesValues(expected: Decimal, actual: Decimal): boolean {
    const { absolute, relative, arithmetic } = this.rules;
    if (arithmetic === 'testlib') return this.matchesAsTestlib(toDouble(expected), toDouble(actual));
    if (this.wantsEqualIntegers && expected.isInteger && actual.isInteger) return areEqual(expected, actual);
    if (areWithin(expected, actual, absolute, relative)) return true;

    if (arithmetic !== 'kattis') return false;
    // Kattis computes in doubles, so accept whatever its rounding would accept too.
    const error = Math.abs(toDouble(expected) - toDouble(actual));
    return (
      Number.isFinite(error) && error <= Math.max(this.absolute, this.relative * Math.abs(toDouble(expected)))
    );
  }

  private matchesCloseCall(expected: Token, actual: Token): boolean {
    const [wantedText, gotText] = [expected.tokenText(), actual.tokenText()];
    if (wantedText === gotText) return true;
    if (this.rules.arithmetic === 'testlib' && !expected.isLong && !actual.isLong)
      return this.matchesAsTestlib(Number(wantedText), Number(gotText));
    const [wanted, got] = [expected.decimal(), actual.decimal()];
    return wanted !== null && got !== null && this.matchesValues(wanted, got);
  }

  private matchesAsTestlib(wanted: number, got: number): boolean {
    const { absolute, relative } = this;
    // testlib's checkers with only an absolute tolerance reject when the difference exceeds it. The
    // difference of two equal infinities is NaN, so they pass.
    if (relative === 0) return !(Math.abs(wanted - got) > absolute);

    const [isWantedInfinite, isGotInfinite] = [wanted, got].map(
      (value) => Math.abs(value) > TESTLIB_INFINITY,
    );
    if (isWantedInfinite || isGotInfinite)
      return isWantedInfinite === isGotInfinite && wanted > 0 === got > 0;

    const ends = [wanted * (1 - relative), wanted * (1 + relative)];
    return Math.abs(got - wanted) <= absolute || (got >= Math.min(...ends) && got <= Math.max(...ends));
  }
}

/** The token's value as a double, or NaN if it is too long for the double to be close. */
function estimate({ mantissa, places }: Token): number {
  if (Math.abs(places) > QUICK_PLACES || Math.abs(mantissa) > QUICK_MANTISSA) return Number.NaN;
  return mantissa * (POWERS_OF_TEN[places + QUICK_PLACES] as number);
}

/**
 * Whether testlib, which works in doubles, accepts every pair that is exactly within the absolute tolerance.
 * The slack that it adds covers its rounding if there is a relative tolerance too, and fewer than 15 places.
 */
function isExactEnough({ arithmetic, relative }: NumberRules, places: number): boolean {
  return arithmetic !== 'testlib' || (relative.digits !== 0n && places < TESTLIB_SLACK_PLACE);
}

/** How many units of the last of `places` decimal places fit in the bound. It may err low, but never high. */
function countWholeUnits({ digits, exponent }: ExactValue, places: number): number {
  const shift = Math.min(exponent + places, QUICK_PLACES);
  const text = String(digits);
  return Math.min(EXACT_MANTISSA, Number(shift >= 0 ? text + '0'.repeat(shift) : text.slice(0, shift)));
}
