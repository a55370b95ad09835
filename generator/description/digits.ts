// Writes integers as characters. Each function returns where its digits end, and may spoil the three bytes after that.

import { MINUS } from '../ascii.ts';

const FOUR_ZEROS = 0x30303030;

/** For each value below 10,000, its four digits: one in each byte, with the first in the highest. */
const DIGITS = tabulateDigits();

function tabulateDigits(): Int32Array {
  const table = new Int32Array(1e4);
  // Each round puts one more digit before the values that are there already.
  for (let count = 1, shift = 0; count < table.length; count *= 10, shift += 8)
    for (let value = count; value < 10 * count; value++)
      table[value] = (table[value - count] as number) + (1 << shift);
  return table;
}

function putFourDigits(view: DataView, start: number, value: number): number {
  view.setInt32(start, (DIGITS[value] as number) | FOUR_ZEROS);
  return start + 4;
}

/** A value below 10,000, without the zeros before it. */
function putFirstDigits(view: DataView, start: number, value: number): number {
  const digits = DIGITS[value] as number;
  // The last digit stays even if it is a zero.
  const zeroCount = Math.clz32(digits | 1) >> 3;
  view.setInt32(start, (digits | FOUR_ZEROS) << (8 * zeroCount));
  return start + 4 - zeroCount;
}

/** A value from 0 to 2^31 - 1, for which division is fast. */
function putSmall(view: DataView, start: number, value: number): number {
  const upper = (value / 1e4) | 0;
  const top = (upper / 1e4) | 0;

  let end = putFirstDigits(view, start, top || upper || value);
  if (top > 0) end = putFourDigits(view, end, upper - Math.imul(top, 1e4));
  return upper > 0 ? putFourDigits(view, end, value - Math.imul(upper, 1e4)) : end;
}

function putLarge(view: DataView, start: number, value: number): number {
  const upper = Math.floor(value / 1e8);
  const lower = (value - upper * 1e8) | 0;

  const middle = putSmall(view, start, upper | 0);
  return putFourDigits(view, putFourDigits(view, middle, (lower / 1e4) | 0), lower % 1e4);
}

/** Any safe integer. */
export function putInteger(view: DataView, start: number, value: number): number {
  let end = start;
  if (value < 0) view.setUint8(end++, MINUS);

  const magnitude = Math.abs(value);
  return magnitude < 2 ** 31 ? putSmall(view, end, magnitude | 0) : putLarge(view, end, magnitude);
}
