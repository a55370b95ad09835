import type { Random } from '../random.ts';
import type { ValuePattern } from './shapes.ts';

/** Where the value of an item lies in its range: 0 is the lower bound, and 1 the upper. */
export type Place = (index: number) => number;

/** The share of a range that counts as near its end. */
export const NEAR_END = 0.01;

/** The places of one list's items. `palette` is shared by the whole input, so that separate lists hold equal values. */
export function layPattern(
  pattern: ValuePattern,
  length: number,
  random: Random,
  palette: readonly number[],
): Place {
  // The middle of each item's share of the range keeps the values apart wherever the range has room for that.
  const rise = (rank: number): number => (rank + 0.5) / length;

  switch (pattern) {
    case 'random':
      return (): number => random.fraction();
    case 'maximum':
      return (): number => 1;
    case 'minimum':
      return (): number => 0;
    case 'near-maximum':
      return (): number => 1 - NEAR_END * random.fraction();
    case 'equal':
      return (): number => palette[0] as number;
    case 'last-differs':
      return (index): number => Number(index === length - 1);
    case 'sorted':
      return rise;
    case 'reversed':
      return (index): number => rise(length - 1 - index);
    case 'alternating':
      return (index): number => index % 2;
    case 'periodic':
      return (index): number => palette[index % palette.length] as number;
    case 'mountain':
      return (index): number => rise(Math.min(2 * index, 2 * (length - index) - 1));
    case 'distinct': {
      const ranks = random.permutation(length);
      return (index): number => rise(ranks[index] as number);
    }
  }
}

/** The permutation that comes closest to a pattern. Null where a random one does. */
export function layPermutation(pattern: ValuePattern, length: number): number[] | null {
  const last = length - 1;
  const rules: Partial<Record<ValuePattern, (index: number) => number>> = {
    sorted: (index): number => index,
    minimum: (index): number => index,
    reversed: (index): number => last - index,
    // One cycle through every item.
    maximum: (index): number => (index + 1) % length,
    alternating: (index): number => (index % 2 === 0 ? index / 2 : last - (index - 1) / 2),
    mountain: (index): number => Math.min(2 * index, 2 * (length - index) - 1),
  };
  const rule = rules[pattern];
  return rule === undefined ? null : Array.from({ length }, (_, index) => rule(index));
}
