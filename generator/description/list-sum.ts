import { compareWholes, greatest, least } from '../whole.ts';
import type { Interval, Variables } from './evaluate.ts';
import { applyConditions, coverSpans } from './spans.ts';
import type { ListItem } from './syntax.ts';

/** The sums that a list may have, given its length and the range of its values. */
export function boundSum(item: ListItem, length: Interval, values: Interval, variables: Variables): Interval {
  // Distinct values lie at least 0, 1, 2 and so on away from either end of their range.
  const spread = item.isDistinct ? (length.low * (length.low - 1n)) / 2n : 0n;
  const low = least(length.low * values.low, length.high * values.low) + spread;
  const high = greatest(length.low * values.high, length.high * values.high) - spread;
  return coverSpans(applyConditions([{ low, high }], item.sumConditions ?? [], variables));
}

export function addUp(values: readonly bigint[]): bigint {
  return values.reduce((total, value) => total + value, 0n);
}

/** Moves every value toward one end of the range by the same share of its distance, so the list keeps its shape. */
function scaleValues(values: readonly bigint[], { low, high }: Interval, target: bigint): bigint[] {
  const total = addUp(values);
  const end = total > target ? low : high;
  const base = end * BigInt(values.length);

  // Rounding the running total, and not each value, makes the last total exact.
  let [running, scaled] = [0n, 0n];
  return values.map((value): bigint => {
    const before = scaled;
    running += value - end;
    scaled = (running * (target - base)) / (total - base);
    return end + scaled - before;
  });
}

/** Changes the values so that they add up to `target`, which must be possible and not their sum already. */
export function scaleToSum(
  values: readonly bigint[],
  range: Interval,
  target: bigint,
  isDistinct: boolean,
): bigint[] {
  if (!isDistinct) return scaleValues(values, range, target);

  // Sorted distinct values, less their ranks, are any sorted values of a shorter range.
  const count = BigInt(values.length);
  const sorted = values.toSorted(compareWholes);
  const scaled = scaleValues(
    sorted.map((value, rank) => value - BigInt(rank)),
    { low: range.low, high: range.high - count + 1n },
    target - (count * (count - 1n)) / 2n,
  ).sort(compareWholes);
  const replacements = new Map(sorted.map((value, rank) => [value, (scaled[rank] as bigint) + BigInt(rank)]));
  return values.map((value) => replacements.get(value) as bigint);
}
