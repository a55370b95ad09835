export const MOST_REPEATS = 100;

/** One of the cases that an entry with `count` stands for. */
export interface Repeat {
  readonly value: bigint;
  /** Ends the case's name. */
  readonly suffix: string;
}

function listValues(count: unknown): bigint[] | null {
  if (Array.isArray(count))
    return count.every((item) => typeof item === 'string' && /^-?\d+$/.test(item)) ? count.map(BigInt) : null;

  const [, first = '1', last] = /^(?:(-?\d+)\.\.=)?(-?\d+)$/.exec(String(count)) ?? [];
  if (last === undefined) return null;
  const length = Number(BigInt(last) - BigInt(first)) + 1;
  return length > MOST_REPEATS ? null : Array.from({ length }, (_, index) => BigInt(first) + BigInt(index));
}

/** A minus sign counts toward the width, and stays in front. */
function padWithZeros(value: bigint, width: number): string {
  return value < 0n ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0');
}

/** `count` is a number, a list, or a range such as `-2..=5`. Null if it is none of these, or repeats a value. */
export function listRepeats(count: unknown): Repeat[] | null {
  if (count === undefined || count === null) return [{ value: 1n, suffix: '' }];

  const values = listValues(count) ?? [];
  const distinct = new Set(values);
  if (values.length === 0 || values.length > MOST_REPEATS || distinct.size < values.length) return null;

  // Only values with no gap between them are padded.
  const hasNoGap = values.filter((value) => !distinct.has(value + 1n)).length === 1;
  const width = hasNoGap ? Math.max(...values.map((value) => String(value).length)) : 0;
  return values.map((value) => ({ value, suffix: `-${padWithZeros(value, width)}` }));
}
