import { type DrawRecord, isChoice } from '../generator/record.ts';
import type { Reach } from '../generator/search/schedule.ts';
import { distanceFromSimplest } from '../generator/shrink/descent.ts';
import { measureBulk } from '../generator/shrink/progress.ts';

/** An input within all of these bounds is too small to make even a brute force slow. */
const TINY = { bulk: 30, size: 5, value: 100 } as const;

/**
 * The bounds that the search must keep to, once the reference has run out of time on this input. Where they cannot
 * be lowered, it gives `large` if the input's size explains the time, and `tiny` if the reference must have hung.
 */
export function ceilingBelow(text: string, record: DrawRecord, ceiling: Reach): Reach | 'large' | 'tiny' {
  const farthest = { size: 0, integer: 0 };
  for (const entry of record) {
    if (!isChoice(entry) || (entry.kind !== 'size' && entry.kind !== 'integer')) continue;
    farthest[entry.kind] = Math.max(farthest[entry.kind], Math.abs(Number(distanceFromSimplest(entry))));
  }
  const isBulky = measureBulk(text) > TINY.bulk;
  const size = Math.min(farthest.size, ceiling.size);
  const value = Math.min(farthest.integer, ceiling.value ?? Number.POSITIVE_INFINITY);
  if (size > (isBulky ? 0 : TINY.size)) return { ...ceiling, size: Math.floor(size / 2) };
  if (value > TINY.value) return { ...ceiling, value: Math.max(TINY.value, Math.floor(Math.sqrt(value))) };
  return isBulky || /\d{4}/.test(text) ? 'large' : 'tiny';
}
