import { MINUS, POINT, SPACE_BYTE, WORD_BYTE, ZERO } from './bytes.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';

/** V8 optimises a short loop once, but a long one several times over, having compiled it before it saw its exit. */
const BATCH_PAIRS = 32;
/** Tails up to this long are exact in a double. */
const TAIL_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: TAIL_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/**
 * Passes over the bulk of a right output: decimals that start alike and whose tails are within the absolute bound.
 * It never works out a whole value, and stops at the first pair that it is not sure of.
 * Both readers must stand between two pieces.
 */
export function skim(expected: Reader, actual: Reader, rules: Rules, allowedUnits: Float64Array): void {
  while (skimBatch(expected, actual, rules, allowedUnits) === BATCH_PAIRS);
}

/** Gives the number of pairs passed. */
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
    const signLength = +(byte === MINUS);
    const wholeLength = sharedDigits(wantedView, left + signLength, gotView, right + signLength);
    if (wholeLength === 0) break;
    left += signLength + wholeLength;
    right += signLength + wholeLength;
    if (wanted[left] === POINT && got[right] === POINT) {
      const sharedPlaces = sharedDigits(wantedView, left + 1, gotView, right + 1);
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
function sharedDigits(left: DataView, leftStart: number, right: DataView, rightStart: number): number {
  for (let length = 0; ; length += 4) {
    const word = left.getInt32(leftStart + length);
    // A digit becomes its value, and so is the only byte that stays below 0x10 with and without 6 added.
    const values = word ^ 0x30303030;
    const stops =
      ((values | ((values & 0x0f0f0f0f) + 0x06060606)) & 0xf0f0f0f0) |
      (word ^ right.getInt32(rightStart + length));
    if (stops !== 0) return length + (Math.clz32(stops) >> 3);
  }
}
