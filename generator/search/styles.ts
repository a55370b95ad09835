import { type ParentRule, uniformParent } from '../graphs.ts';
import { ascending, type Random } from '../random.ts';

/**
 * A value as an offset from a landmark of its range, which keeps it exact however large the range is. The
 * origin is the allowed value nearest zero.
 */
export type Spot = readonly [from: 'min' | 'origin' | 'max', step: number];

/**
 * Chooses which part of a range is used. It maps a fraction from 0 to 1 to a value in a range that reaches
 * `below` and `above` its origin. A larger fraction never gives a smaller value.
 */
type Window = (fraction: number, below: number, above: number, length: number) => Spot;

/**
 * Chooses the order of a list's values, such as random, constant or rising, by giving each item a fraction.
 */
type Pattern = (index: number, length: number) => number;

/** How a search draws the values of one list: from which part of their range, and in which pattern. */
export interface Style {
  readonly window: Window;
  readonly pattern: Pattern;
}

const WIDTHS = [1, 1, 2, 2, 3, 3, 5, 5, 10, 10, 100, 1000, 100_000];

function between(fraction: number, low: number, high: number): number {
  return low + Math.floor(fraction * (high - low + 1));
}

const wholeRange: Window = (fraction, below, above): Spot => ['origin', between(fraction, -below, above)];

const LANDMARKS: readonly Spot[] = [
  ['min', 0],
  ['min', 0],
  ['min', 1],
  ['origin', -1],
  ['origin', 0],
  ['origin', 1],
  ['max', -1],
  ['max', 0],
  ['max', 0],
];

/** Each number of digits is about as likely as another. */
const anyMagnitude: Window = (fraction, below, above): Spot => {
  const [bitsBelow = 0, bitsAbove = 0] = [below, above].map((room) => Math.floor(room).toString(2).length);
  const place = fraction * (bitsBelow + bitsAbove) - bitsBelow;
  const bits = Math.floor(Math.abs(place));
  return ['origin', Math.sign(place) * Math.floor(Number(1n << BigInt(bits)) * (1 + Math.abs(place) - bits))];
};

function drawWindow(random: Random): Window {
  const width = random.pick(WIDTHS);
  const near =
    (down: number, up: number): Window =>
    (fraction, below, above): Spot => [
      'origin',
      between(
        fraction,
        -Math.min(below, above === 0 ? width : down),
        Math.min(above, below === 0 ? width : up),
      ),
    ];

  const room = (below: number, above: number): number => Math.min(width - 1, below + above);
  return random.pick<Window>([
    wholeRange,
    wholeRange,
    near(width, width),
    near(width, width),
    near(width, width),
    near(0, width),
    near(width, 0),
    (fraction, below, above, length): Spot => [
      'origin',
      between(fraction, above === 0 ? -Math.min(below, length) : 0, Math.min(above, length)),
    ],
    (fraction, below, above): Spot => ['max', between(fraction, -room(below, above), 0)],
    (fraction, below, above): Spot => ['min', between(fraction, 0, room(below, above))],
    (fraction): Spot => LANDMARKS[Math.floor(fraction * LANDMARKS.length)] as Spot,
    anyMagnitude,
  ]);
}

/**
 * `palette` is a few fractions that the whole input shares, so that separate lists and queries hit equal
 * values.
 */
function drawPattern(random: Random, palette: readonly number[]): Pattern {
  const roll = random.integer(0, 9);
  if (roll < 4) return (): number => random.fraction();
  // Leaning to one end gives grids that are mostly open and strings with one common letter.
  if (roll === 4) return (): number => random.fraction() ** 2;
  if (roll === 5) return (): number => Math.sqrt(random.fraction());

  const colour = (index: number): number => palette[index % palette.length] as number;
  const few = random.integer(2, 4);
  return random.pick<Pattern>([
    (): number => colour(0),
    (): number => colour(random.integer(1, few)),
    (): number => colour(random.integer(1, few)),
    (_, length): number => (random.oneIn(length) ? random.fraction() : colour(0)),
    (index, length): number => (index + random.fraction()) / length,
    (index, length): number => (length - 1 - index + random.fraction()) / length,
    (index): number => colour(index % few),
    (index, length): number => colour(Math.min(index, length - 1 - index)),
  ]);
}

export function drawStyle(random: Random, palette: readonly number[]): Style {
  if (random.oneIn(4)) return { window: wholeRange, pattern: (): number => random.fraction() };
  return { window: drawWindow(random), pattern: drawPattern(random, palette) };
}

export const TREE_SHAPES: Readonly<Record<string, ParentRule>> = {
  uniform: uniformParent,
  shallow: (vertex, _, random): number => random.integer(0, vertex - 1),
  deep: (vertex, _, random): number => random.integer(Math.max(0, vertex - 3), vertex - 1),
  path: (vertex): number => vertex - 1,
  star: (): number => 0,
  caterpillar: (vertex, count, random): number =>
    2 * vertex < count ? vertex - 1 : random.integer(0, (count - 1) >> 1),
  broom: (vertex, count): number => Math.min(vertex - 1, count >> 1),
  binary: (vertex): number => (vertex - 1) >> 1,
};

/** Sorted, reversed or rotated, perhaps with one pair swapped. */
export function drawOrderlyPermutation(random: Random, length: number): number[] {
  if (length === 0) return [];
  const shift = random.oneIn(3) ? random.integer(0, length - 1) : 0;
  const ranks = ascending(length).map((index) => (index + shift) % length);
  if (random.oneIn(2)) ranks.reverse();
  const [left, right] = random.oneIn(3)
    ? [random.integer(0, length - 1), random.integer(0, length - 1)]
    : [0, 0];
  return ranks.with(left, ranks[right] as number).with(right, ranks[left] as number);
}
