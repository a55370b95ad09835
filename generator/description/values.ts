import type { Draw } from '../../model/draw.ts';
import { addWholes, compareWholes, type Whole } from '../whole.ts';
import type { Bounds } from './bounds.ts';

/** It avoids bigints where it can, as they are several times slower. */
export function drawWithin(draw: Draw, bounds: Bounds): Whole {
  return bounds.isPlain ? draw.integer(bounds.min, bounds.max) : draw.bigInteger(bounds.low, bounds.high);
}

/**
 * Returns a function that finds the first value from `start` on, in one direction, that is not taken. It
 * remembers how far it may skip from each value that it passes, like path compression in a union-find.
 */
function createFreeFinder(taken: ReadonlySet<Whole>, step: 1 | -1): (start: Whole) => Whole {
  const skips = new Map<Whole, Whole>();
  const passed: Whole[] = [];

  return (start): Whole => {
    let free = start;
    for (; taken.has(free); free = skips.get(free) ?? addWholes(free, step)) passed.push(free);
    for (let at = passed.pop(); at !== undefined; at = passed.pop()) skips.set(at, free);
    return free;
  };
}

/** Moves each repeated value to the next free one above it, or else below it. Distinct values stay as they are. */
export function makeDistinct(values: readonly Whole[], bounds: Bounds): Whole[] {
  const max = bounds.isPlain ? bounds.max : bounds.high;
  const taken = new Set<Whole>();
  const findAbove = createFreeFinder(taken, 1);
  const findBelow = createFreeFinder(taken, -1);

  return values.map((wanted): Whole => {
    const above = findAbove(wanted);
    const value = above <= max ? above : findBelow(wanted);
    taken.add(value);
    return value;
  });
}

/** A typed array sorts plain numbers without calling back for each comparison. */
export function sortValues(values: Whole[], bounds: Bounds): ArrayLike<Whole> {
  return bounds.isPlain ? new Float64Array(values as number[]).sort() : values.sort(compareWholes);
}
