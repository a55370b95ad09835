import { areEqual, areWithin, type Decimal, type Term, toDouble } from './decimal.ts';
import { INTEGER, type Token } from './token.ts';

/** Numbers with more places or a larger mantissa are left to exact arithmetic. */
const QUICK_PLACES = 60;
const QUICK_MANTISSA = 1e60;
/** Well above what rounding can add up to in a mantissa of that size. */
const ROUNDING_SHARE = 1e-13;
const POWERS_OF_TEN = Float64Array.from({ length: 2 * QUICK_PLACES + 1 }, (_, index) =>
  Number(`1e${QUICK_PLACES - index}`),
);
/** Two mantissas up to this, and their difference, are exact in a double. */
const EXACT_MANTISSA = 2 ** 52;
const TESTLIB_INFINITY = 1e300;
const TESTLIB_SLACK_PLACE = 15;

export interface NumberRules {
  readonly absolute: Term;
  readonly relative: Term;
  /**
   * `decimal` is exact, and two integers must be equal. `kattis` is exact too, but gives integers the tolerance and
   * accepts whatever doubles would as well. `testlib` works in doubles.
   */
  readonly arithmetic: 'decimal' | 'kattis' | 'testlib';
}

/** Decides whether two numbers match: in doubles where those leave no doubt, else exactly. */
export class NumberMatcher {
  private readonly absolute: number;
  private readonly relative: number;
  private readonly wantsEqualIntegers: boolean;
  /** By places: how many units of the last place the absolute bound allows. Outputs often sit right on it. */
  readonly allowedUnits: Float64Array;

  constructor(readonly rules: NumberRules) {
    this.absolute = toDouble(rules.absolute);
    this.relative = toDouble(rules.relative);
    this.wantsEqualIntegers = rules.arithmetic === 'decimal';
    this.allowedUnits = Float64Array.from({ length: QUICK_PLACES }, (_, places) =>
      isExactEnough(rules, places) ? wholeUnits(rules.absolute, places) : 0,
    );
  }

  /** Both tokens must be numbers. */
  matches(expected: Token, actual: Token): boolean {
    const { mantissa, places } = expected;
    const areIntegers = this.wantsEqualIntegers && expected.form === INTEGER && actual.form === INTEGER;
    if (places === actual.places && Math.abs(mantissa) + Math.abs(actual.mantissa) <= EXACT_MANTISSA) {
      const units = Math.abs(mantissa - actual.mantissa);
      if (areIntegers) return units === 0;
      if (places >= 0 && places < QUICK_PLACES && units <= (this.allowedUnits[places] as number)) return true;
    }
    const wanted = estimate(expected);
    const got = estimate(actual);
    const bound = areIntegers ? 0 : Math.max(this.absolute, this.relative * Math.abs(wanted));
    const doubt = (Math.abs(wanted) + Math.abs(got) + bound) * ROUNDING_SHARE;
    const excess = Math.abs(wanted - got) - bound;
    return Math.abs(excess) > doubt ? excess < 0 : this.matchesInDoubt(expected, actual);
  }

  matchesValues(expected: Decimal, actual: Decimal): boolean {
    const { absolute, relative, arithmetic } = this.rules;
    if (arithmetic === 'testlib') return this.matchesAsTestlib(toDouble(expected), toDouble(actual));
    if (this.wantsEqualIntegers && expected.isInteger && actual.isInteger) return areEqual(expected, actual);
    if (areWithin(expected, actual, absolute, relative)) return true;
    if (arithmetic !== 'kattis') return false;
    const error = Math.abs(toDouble(expected) - toDouble(actual));
    return (
      Number.isFinite(error) && error <= Math.max(this.absolute, this.relative * Math.abs(toDouble(expected)))
    );
  }

  private matchesInDoubt(expected: Token, actual: Token): boolean {
    const [wantedText, gotText] = [expected.tokenText(), actual.tokenText()];
    if (wantedText === gotText) return true;
    if (this.rules.arithmetic === 'testlib' && !expected.isLong && !actual.isLong)
      return this.matchesAsTestlib(Number(wantedText), Number(gotText));
    const [wanted, got] = [expected.decimal(), actual.decimal()];
    return wanted !== null && got !== null && this.matchesValues(wanted, got);
  }

  private matchesAsTestlib(wanted: number, got: number): boolean {
    const { absolute, relative } = this;
    // Their checkers with only an absolute bound ask whether it is broken, which two infinities do not do.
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

/** NaN where a double could be far off. */
function estimate({ mantissa, places }: Token): number {
  if (Math.abs(places) > QUICK_PLACES || Math.abs(mantissa) > QUICK_MANTISSA) return Number.NaN;
  return mantissa * (POWERS_OF_TEN[places + QUICK_PLACES] as number);
}

/** testlib's slack outweighs its rounding, given a relative bound too and places that do not reach the slack. */
function isExactEnough({ arithmetic, relative }: NumberRules, places: number): boolean {
  return arithmetic !== 'testlib' || (relative.digits !== 0n && places < TESTLIB_SLACK_PLACE);
}

/** Never more than the truth. */
function wholeUnits({ digits, exponent }: Term, places: number): number {
  const shift = Math.min(exponent + places, QUICK_PLACES);
  const text = String(digits);
  return Math.min(EXACT_MANTISSA, Number(shift >= 0 ? text + '0'.repeat(shift) : text.slice(0, shift)));
}
