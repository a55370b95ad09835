/** Limits on how large an input one attempt of a search may draw. */
export interface Reach {
  /** How far a size may lie above its minimum. */
  readonly size: number;
  /** How far a number may lie from the allowed value nearest zero. Null for no limit but its bounds. */
  readonly value: number | null;
}

export const FULL_REACH: Reach = { size: 2 ** 31, value: null };

/** Every 4th attempt has the first of these sizes, unless it is an 8th, which has the second, and so on. */
const LARGE_SIZES = [20, 64, 256, 2048, 16_384, 262_144, 2_097_152, FULL_REACH.size];

/** A few small inputs come before the first shape, since a fault that shows on one needs little shrinking. */
const ATTEMPTS_BEFORE_SHAPES = 12;
/** Once every shape has had its turn, one attempt in this many is another. */
const LATER_SHAPE_SPACING = 32;

/**
 * For a search with no reference: which of its shapes an attempt is, from 0, or null for an ordinary attempt.
 * Shapes take odd attempts, as the large ordinary ones are even.
 */
export function chooseShapeTurn(attempt: number, shapeCount: number): number | null {
  const place = attempt - ATTEMPTS_BEFORE_SHAPES - 1;
  if (place < 0 || place % 2 !== 0) return null;
  if (place < 2 * shapeCount) return place / 2;

  const later = (place - 2 * shapeCount) / LATER_SHAPE_SPACING;
  return Number.isInteger(later) ? shapeCount + later : null;
}

/**
 * Small inputs come first and stay the most common, since most bugs show on them and they cost least.
 * Each larger size is rarer, and attempt 128 is the first to reach the bounds of a usual problem.
 */
export function chooseReach(attempt: number, ceiling: Reach): Reach {
  let doublings = 0;
  for (let rest = attempt; rest % 2 === 0 && doublings <= LARGE_SIZES.length; rest /= 2) doublings++;
  const usual = LARGE_SIZES[doublings - 2] ?? 2 + (attempt % 9);
  const warmUp = attempt < 64 ? 2 + ((attempt * attempt) >> 4) : usual;
  return { size: Math.min(usual, warmUp, ceiling.size), value: ceiling.value };
}
