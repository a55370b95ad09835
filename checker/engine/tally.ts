import type { DifferenceKind } from '../../model/comparison.ts';
import {
  areEqual,
  areWithin,
  type Decimal,
  EXACT_ZERO,
  type ExactValue,
  negate,
  signOfSum,
} from './decimal.ts';
import type { Findings, Mismatch, Piece } from './findings.ts';
import { haveSameBytes } from './gaps.ts';
import type { NumberMatcher } from './numbers.ts';
import type { Reader } from './reader.ts';

/**
 * Only this many differences are classified. That is slower than counting, and more would seldom change the
 * kind.
 */
const EXAMINED_LIMIT = 10_000;
/** The places of this many differences are kept, for a display to mark. */
const LISTED_LIMIT = 100;
const LINE_ENDING_BYTES = 2;
/** Above this many decimal places, a difference is not reported as one in the last digit. */
const MAX_LAST_DIGIT_PLACES = 40;

/** Counts differences, keeps the first few, and notes their kinds. */
export class Tally {
  private readonly listed: Mismatch[] = [];
  private count = 0;
  private readonly kinds = new Set<DifferenceKind>();
  /** A tolerance under which every `last-digit` difference so far would pass. */
  private passing: ExactValue | null = null;
  private reachesOtherDigits = false;
  private splitsWord = false;

  constructor(private readonly matcher: NumberMatcher | null) {}

  private get isExamining(): boolean {
    return this.count < EXAMINED_LIMIT && !this.kinds.has('value');
  }

  add(part: Mismatch['part'], expected: Reader, actual: Reader): void {
    if (this.count < LISTED_LIMIT)
      this.listed.push({ part, expected: capturePiece(expected), actual: capturePiece(actual) });
    if (this.isExamining) this.kinds.add(this.classify(part, expected, actual));
    this.count += 1;
  }

  findings(): Findings {
    const { listed, count, kinds, passing } = this;
    const [first] = listed;
    if (first === undefined) return { kind: 'equal' };

    const passingTolerance = passing === null ? null : `${passing.digits}e${passing.exponent}`;
    return {
      kind: 'differs',
      first,
      listed,
      count,
      kinds,
      examinedCount: Math.min(count, EXAMINED_LIMIT),
      passingTolerance,
      reachesOtherDigits: this.reachesOtherDigits,
      splitsWord: this.splitsWord,
    };
  }

  private classify(part: Mismatch['part'], expected: Reader, actual: Reader): DifferenceKind {
    if (part === 'gap') {
      const [wanted, got] = [expected, actual].map((reader) => reader.gapText().replace(/\r\n?/g, '\n'));
      this.splitsWord ||= continuesWord(expected) !== continuesWord(actual);
      return wanted === got ? 'line-endings' : 'whitespace';
    }

    if (part !== 'token') return 'value';
    if (actual.isAtEnd || isCutInside(expected, actual)) return 'cut-short';
    if (expected.isAtEnd) return 'extra-output';

    const [wanted, got] = [expected.decimal(), actual.decimal()];
    if (wanted !== null && got !== null) {
      this.reachesOtherDigits ||=
        wanted.exponent !== got.exponent || !differOnlyInLastDigit(expected, actual);
      return this.classifyNumbers(wanted, got);
    }

    const length = expected.tokenEnd - expected.tokenStart;
    const isSameWord =
      length === actual.tokenEnd - actual.tokenStart &&
      haveSameBytes(expected, expected.tokenStart, actual, actual.tokenStart, length, true);
    return isSameWord ? 'letter-case' : 'value';
  }

  private classifyNumbers(wanted: Decimal, got: Decimal): DifferenceKind {
    if (areEqual(wanted, got)) return 'number-format';
    if (this.matcher?.matchesValues(wanted, negate(got)) ?? areEqual(wanted, negate(got)))
      return 'opposite-sign';

    const exponent = Math.max(wanted.exponent, got.exponent);
    if (exponent >= 0 || exponent < -MAX_LAST_DIGIT_PLACES) return 'value';
    if (!areWithin(wanted, got, findRoundingError(exponent, wanted.exponent === got.exponent), EXACT_ZERO))
      return 'value';

    this.passing = this.raiseTolerance(this.passing ?? { digits: 1n, exponent }, wanted, got);
    return 'last-digit';
  }

  /**
   * Steps the bound up (1e-6, 2e-6, … 9e-6, 1e-5) until it accepts this pair and is at least the current
   * tolerance.
   */
  private raiseTolerance(start: ExactValue, wanted: Decimal, got: Decimal): ExactValue {
    const present = this.matcher?.rules.relative ?? EXACT_ZERO;
    let bound = start;
    while (!areWithin(wanted, got, bound, EXACT_ZERO) || signOfSum(bound, negate(present)) < 0)
      bound =
        bound.digits === 9n
          ? { digits: 1n, exponent: bound.exponent + 1 }
          : { ...bound, digits: bound.digits + 1n };
    return bound;
  }
}

/** The most that rounding explains, where the shorter number's last digit has this exponent. */
function findRoundingError(exponent: number, haveSamePlaces: boolean): ExactValue {
  // With only one decimal place, an error is far more often a wrong value, so less is allowed.
  if (haveSamePlaces) return { digits: exponent === -1 ? 1n : 9n, exponent };
  return exponent === -1 ? { digits: 5n, exponent: -2 } : { digits: 1n, exponent };
}

function differOnlyInLastDigit(expected: Reader, actual: Reader): boolean {
  const [wanted, got] = [expected, actual].map((reader) => reader.tokenText().replace(/\d(e.*)?$/i, '$1'));
  return wanted === got;
}

/** Whether the token follows another with no whitespace between them. */
function continuesWord(reader: Reader): boolean {
  const { start, end } = reader.gapSpan();
  return start === end && start > reader.text.start && !reader.isAtEnd;
}

function capturePiece(reader: Reader): Piece {
  return { gap: reader.gapSpan(), token: reader.tokenSpan() };
}

/** Whether the output stops in the middle of a token that is not the answer's last. */
function isCutInside(expected: Reader, actual: Reader): boolean {
  return (
    actual.tokenSpan().end === actual.text.end &&
    expected.tokenSpan().end + LINE_ENDING_BYTES < expected.text.end &&
    expected.tokenText().startsWith(actual.tokenText())
  );
}
