import type { StressReport } from '../model/report.ts';
import type { Growth, GrowthPoint, Slowest } from '../model/slowest.ts';
import { formatCount, formatDuration } from '../model/units.ts';
import { describeSaving } from './counterexample.ts';

const POWERS: readonly (readonly [below: number, words: string])[] = [
  [0.7, 'more slowly than the input'],
  [1.3, 'about in step with the input'],
  [1.7, 'faster than the input, but more slowly than its square'],
  [2.4, "about as the square of the input's size"],
  [2.7, "faster than the square of the input's size"],
  [3.5, "about as the cube of the input's size"],
  [Number.POSITIVE_INFINITY, "faster than the cube of the input's size"],
];

function describeGrowth({ exponent }: Growth): string {
  const [, words] = POWERS.find(([below]) => exponent !== null && exponent < below) ?? [];
  if (exponent === null || words === undefined)
    return 'Too few sizes took a measurable time to tell how it grows.';
  return `Time grows ${words} (exponent ${exponent.toFixed(1)}).`;
}

export function describeTime({ cpuMs, isPastLimit }: GrowthPoint): string {
  return isPastLimit ? 'past the limit' : formatDuration(cpuMs);
}

function describePoint(point: GrowthPoint): string {
  return `${formatCount(point.valueCount, 'value').padStart(18)}: ${describeTime(point)}`;
}

/** The slowest input's shape, and how time grows. */
export function describeSlowest({ shape, growth }: Slowest, isInterrupted = false): string[] {
  return [
    `Shape: ${shape}.`,
    isInterrupted && growth.points.length === 1
      ? 'The search was interrupted before smaller sizes were timed.'
      : describeGrowth(growth),
  ];
}

/** The slowest input's shape, how time grows, and where it is kept, unless the counterexample says that. */
export function slowestNotes({ slowest, counterexample, interrupted }: StressReport): string[] {
  if (slowest === undefined) return [];
  const { growth, savedPath } = slowest;

  return [
    ...describeSlowest(slowest, interrupted),
    ...growth.points.map(describePoint),
    ...(counterexample === null ? [describeSaving(savedPath)] : []),
  ];
}
