import type { Slot } from '../../execution/launcher.ts';
import { measureReach } from '../../generator/record.ts';
import { asBuffer } from '../../model/bytes.ts';
import { readContent } from '../../model/content.ts';
import type { Growth, GrowthPoint } from '../../model/slowest.ts';
import { limitPlan } from './plans.ts';
import type { Trial } from './search.ts';
import type { Sample, Stopwatch } from './stopwatch.ts';

/** The sizes are the full one divided by these. The smallest input shows what the program needs to start. */
const DIVISORS = [Number.POSITIVE_INFINITY, 4096, 1024, 256, 64, 32, 16, 8, 4, 2];
/** Sizes stop growing after a run this long, and a run is stopped at the second. */
const LONG_RUN_MS = 300;
const PROBE_LIMIT_MS = 2000;
/** Less than this above the program's start is mostly noise. */
const LEAST_MEASURABLE_MS = 4;
const LEAST_STEP = 1.5;
const FITTED_POINTS = 3;
const SHOWN_POINTS = 5;
/** A longer run of digits is a word, whose length is a size. */
const MOST_DIGITS = 20;

/** Bytes would not do, as a smaller input often has shorter numbers too. */
function countValues({ input }: Sample): number {
  const text = asBuffer(readContent(input)).toString('latin1');
  let count = 0;
  for (const [token] of text.matchAll(/[^\s,]+/g))
    count += token.length <= MOST_DIGITS && !Number.isNaN(Number(token)) ? 1 : token.length;
  return count;
}

/** The slope of time against size, both in logarithms, over the largest sizes that ended in time. */
export function fitExponent(points: readonly GrowthPoint[]): number | null {
  const startMs = Math.min(...points.map(({ cpuMs }) => cpuMs));
  const logs = points
    .filter(
      ({ cpuMs, isPastLimit }) =>
        !isPastLimit && cpuMs - startMs >= Math.max(LEAST_MEASURABLE_MS, startMs / 2),
    )
    .slice(-FITTED_POINTS)
    .map(({ valueCount, cpuMs }) => ({ size: Math.log(valueCount), time: Math.log(cpuMs - startMs) }));
  if (logs.length < 2) return null;

  const meanSize = logs.reduce((sum, { size }) => sum + size, 0) / logs.length;
  const covariance = logs.reduce((sum, { size, time }) => sum + (size - meanSize) * time, 0);
  const variance = logs.reduce((sum, { size }) => sum + (size - meanSize) ** 2, 0);
  return Math.round((10 * covariance) / variance) / 10;
}

/** The time of the full input, which the search has measured. */
export function toGrowthPoint({ sample, cpuMs, failure }: Trial): GrowthPoint {
  return { valueCount: countValues(sample), cpuMs, isPastLimit: failure !== null };
}

/** Times the same shape at smaller sizes, from the smallest up, so that little time goes on long runs. */
export async function measureGrowth(stopwatch: Stopwatch, slot: Slot, slowest: Trial): Promise<Growth> {
  stopwatch.examiner.judge.signal.throwIfAborted();
  const full = toGrowthPoint(slowest);
  const reach = measureReach(await stopwatch.record(slot, slowest.sample));
  const limitMs = Math.min(PROBE_LIMIT_MS, stopwatch.examiner.judge.limits.cpuMs);
  const points: GrowthPoint[] = [];

  // A part of a quick input that would take under a millisecond tells nothing that the smallest does not.
  const divisors = DIVISORS.filter(
    (divisor, index) => index === 0 || full.isPastLimit || divisor <= full.cpuMs,
  );

  for (const size of new Set(divisors.map((divisor) => Math.floor(reach / divisor)))) {
    const sample = await stopwatch.draw(slot, slowest.sample, limitPlan(slowest.sample.plan, size));
    if (sample === null) continue;
    const valueCount = countValues(sample);
    const isApart =
      valueCount > LEAST_STEP * (points.at(-1)?.valueCount ?? 0) && valueCount * LEAST_STEP < full.valueCount;
    if (!isApart || (await stopwatch.findObjection(slot, sample)) !== null) continue;

    const first = await stopwatch.time(slot, sample, limitMs);
    if (first.failure !== null) break;
    // Noise matters little to a long run, and a second one would double the wait.
    const isLong = first.cpuMs > LONG_RUN_MS;
    const second = isLong ? first : await stopwatch.time(slot, sample, limitMs);
    points.push({ valueCount, cpuMs: Math.min(first.cpuMs, second.cpuMs), isPastLimit: false });
    if (isLong && fitExponent(points) !== null) break;
  }

  points.push(full);
  return { points: points.slice(-SHOWN_POINTS), exponent: fitExponent(points) };
}
