import { MINUS, POINT, SPACE_BYTE, WORD_BYTE, ZERO } from './bytes.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

/**
 * Pairs are skimmed in small batches for V8's sake. It optimises a short loop once, but compiles a long one
 * before it has seen the loop exit, and then has to compile it again.
 */
const BATCH_PAIRS = 32;
/** A tail is the decimals of a number from the first that differs. One this long is exact in a double. */
const TAIL_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: TAIL_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/**
 * The fast path for a correct output full of numbers. It skips pairs of decimals that start with the same
 * digits and whose remaining digits are within the absolute tolerance. It stops at the first pair that it
 * cannot be sure of, and leaves that to the full comparison. Both readers must be between two pieces.
 */
export function skim(expected: Reader, actual: Reader, rules: Rules, allowedUnits: Float64Array): void {
  while (skimBatch(expected, actual, rules, allowedUnits) === BATCH_PAIRS);
}

/** Returns the number of pairs that it skipped. */
function skimBatch(
  expected: Reader,
  actual: Reader,
  { classes, gaps }: Rules,
  allowedUnits: Float64Array,
): number {
  const { window: wanted, view: wantedView, windowEnd: wantedEnd } = expected;
  const { window: got, view: gotView, windowEnd: gotEnd } = actual;
  const ignoresGaps = gaps === 'nothing';
  let wantedDone = expected.gapStart;
  let gotDone = actual.gapStart;
  let pairCount = 0;

  for (; pairCount < BATCH_PAIRS && wantedDone < wantedEnd && gotDone < gotEnd; pairCount += 1) {
    // Skip the whitespace and punctuation that both texts share.
    let left = wantedDone;
    let right = gotDone;
    let byte = 0;
    for (; ; left += 1, right += 1) {
      if (ignoresGaps) {
        while (classes[wanted[left] as number] === SPACE_BYTE) left += 1;
        while (classes[got[right] as number] === SPACE_BYTE) right += 1;
      }
      byte = wanted[left] as number;
      if (byte !== got[right] || classes[byte] === WORD_BYTE) break;
    }
    if (byte !== got[right]) break;

    // The signs and the whole parts must be identical.
    const signLength = +(byte === MINUS);
    const wholeLength = countSharedDigits(wantedView, left + signLength, gotView, right + signLength);
    if (wholeLength === 0) break;
    left += signLength + wholeLength;
    right += signLength + wholeLength;

    // From the first decimal that differs, read both tails as integers and compare them.
    if (wanted[left] === POINT && got[right] === POINT) {
      const sharedPlaces = countSharedDigits(wantedView, left + 1, gotView, right + 1);
      const leftTail = left + 1 + sharedPlaces;
      const rightTail = right + 1 + sharedPlaces;
      let wantedUnits = 0;
      let gotUnits = 0;
      for (left = leftTail; ; left += 1) {
        const digit = (wanted[left] as number) - ZERO;
        if (digit < 0 || digit > 9) break;
        wantedUnits = wantedUnits * 10 + digit;
      }
      for (right = rightTail; ; right += 1) {
        const digit = (got[right] as number) - ZERO;
        if (digit < 0 || digit > 9) break;
        gotUnits = gotUnits * 10 + digit;
      }

      const tailLength = Math.max(left - leftTail, right - rightTail);
      if (tailLength > TAIL_DIGITS || sharedPlaces + tailLength >= allowedUnits.length) break;
      wantedUnits *= POWERS_OF_TEN[tailLength - (left - leftTail)] as number;
      gotUnits *= POWERS_OF_TEN[tailLength - (right - rightTail)] as number;
      if (Math.abs(wantedUnits - gotUnits) > (allowedUnits[sharedPlaces + tailLength] as number)) break;
    }

    // The pair counts only if both tokens really end here.
    if (left >= wantedEnd || right >= gotEnd) break;
    if (classes[wanted[left] as number] === WORD_BYTE || classes[got[right] as number] === WORD_BYTE) break;
    wantedDone = left;
    gotDone = right;
  }

  expected.moveTo(wantedDone);
  actual.moveTo(gotDone);
  return pairCount;
}

/** How many equal digits start at both places, found four bytes at a time. */
function countSharedDigits(left: DataView, leftStart: number, right: DataView, rightStart: number): number {
  for (let length = 0; ; length += 4) {
    const word = left.getInt32(leftStart + length);
    // The XOR turns each digit into its value. Only 0 to 9 stay below 0x10 both with and without 6 added, so
    // `stops` has bits set in every byte that is not a digit or that differs.
    const values = word ^ 0x30303030;
    const stops =
      ((values | ((values & 0x0f0f0f0f) + 0x06060606)) & 0xf0f0f0f0) |
      (word ^ right.getInt32(rightStart + length));
    if (stops !== 0) return length + (Math.clz32(stops) >> 3);
  }
}
