import { type DrawRecord, measureReach } from '../generator/record.ts';
import type { Reach } from '../generator/search/schedule.ts';
import { distanceFromSimplest } from '../generator/shrink/descent.ts';
import { measureBulk } from '../generator/shrink/progress.ts';
import type { Fault } from './fault.ts';

/** An input within all of these bounds is too small to trouble even a brute force. */
const TINY = { bulk: 30, size: 5, value: 16 } as const;
/** Above this, a number is lowered to its square root. Below, it may be an exponent, and is halved. */
const LARGE_VALUE = 100;
/** An input that is shorter than this does not explain a crash by its length alone. */
const LEAST_CRASHING_CHARACTERS = 4096;

function lowerValue(value: number): number {
  if (value > LARGE_VALUE) return Math.max(LARGE_VALUE, Math.floor(Math.sqrt(value)));
  return Math.max(TINY.value, Math.floor(value / 2));
}

/**
 * The bounds that the search must keep to, once the reference has failed on this input. Where they cannot be
 * lowered, it gives `large` if the input's size explains the failure, and `tiny` if the reference must be broken.
 */
export function lowerCeiling(
  text: string,
  record: DrawRecord,
  ceiling: Reach,
  cause: Fault['cause'],
): Reach | 'large' | 'tiny' {
  let farthest = 0;
  for (const entry of record)
    if (entry.kind === 'integer')
      farthest = Math.max(farthest, Math.abs(Number(distanceFromSimplest(entry))));

  const isBulky = measureBulk(text) > TINY.bulk;
  const size = Math.min(measureReach(record), ceiling.size);
  const value = Math.min(farthest, ceiling.value ?? Number.POSITIVE_INFINITY);
  if (size > (isBulky ? 0 : TINY.size)) return { ...ceiling, size: Math.floor(size / 2) };

  // An overflow on a few large numbers is a bug, and smaller numbers would hide the same bug in the solution.
  if (value > TINY.value && cause !== 'undefined-behaviour') return { ...ceiling, value: lowerValue(value) };
  if (cause !== 'timed-out') return text.length >= LEAST_CRASHING_CHARACTERS ? 'large' : 'tiny';
  return isBulky || /\d{4}/.test(text) ? 'large' : 'tiny';
}
