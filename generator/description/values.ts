import type { Draw } from '../../model/draw.ts';
import { addWholes, type Whole } from '../whole.ts';
import type { Interval } from './evaluate.ts';

// Half the range of safe integers, so that the difference of two values is exact too.
const LARGEST_PLAIN = 2n ** 52n - 1n;
const SMALLEST_PLAIN = -LARGEST_PLAIN;

export function isPlain({ low, high }: Interval): boolean {
  return low >= SMALLEST_PLAIN && high <= LARGEST_PLAIN;
}

/**
 * Returns a function that draws from the span. It avoids bigints where it can, as they are several times
 * slower.
 */
export function createDrawer(draw: Draw, span: Interval): () => Whole {
  if (!isPlain(span)) return (): Whole => draw.bigInteger(span.low, span.high);
  const [min, max] = [Number(span.low), Number(span.high)];
  return (): Whole => draw.integer(min, max);
}

/**
 * Finds the first free value from `start` on. `skips` maps each taken value to the next one to try, and is
 * shortened along the way, like path compression in a union-find.
 */
function followSkips(skips: Map<Whole, Whole>, start: Whole): Whole {
  let free = start;
  for (let next = skips.get(free); next !== undefined; next = skips.get(free)) free = next;
  for (let at = start; at !== free; ) {
    const next = skips.get(at) as Whole;
    skips.set(at, free);
    at = next;
  }
  return free;
}

/** Moves each repeated value to the next free one above it, or else below it. Distinct values stay as they are. */
export function makeDistinct(values: readonly Whole[], max: bigint): Whole[] {
  const upward = new Map<Whole, Whole>();
  const downward = new Map<Whole, Whole>();
  return values.map((wanted): Whole => {
    const above = followSkips(upward, wanted);
    const value = above <= max ? above : followSkips(downward, wanted);
    upward.set(value, addWholes(value, 1));
    downward.set(value, addWholes(value, -1));
    return value;
  });
}
