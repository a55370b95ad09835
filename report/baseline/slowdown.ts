import type { BaselineChange } from '../../model/report.ts';
import type { CaseResult } from '../../model/result.ts';
import { formatDuration } from '../../model/units.ts';
import type { EarlierSolution } from './changes.ts';

/** Starting a process on a busy machine varies by nearly this much. */
const NOISE_MS = 25;
/** Load only ever adds time, so the fastest of several runs is the truest. */
export const REMEASUREMENTS = 4;
/** One slow case fails the run, so measuring more than a few again would only waste time. */
const MOST_CONFIRMED = 5;

type Timing = Pick<CaseResult, 'cpuMs' | 'wallMs'>;

/** Runs the case at `index` again, alone. `round` counts from 1. */
export type Remeasure = (index: number, round: number) => Promise<Timing>;

interface Suspect {
  readonly result: CaseResult;
  readonly beforeMs: number;
  readonly nowMs: number;
  readonly clock: keyof Timing;
}

function isSlower({ beforeMs, nowMs }: Suspect, maxSlowdown: number): boolean {
  return nowMs > maxSlowdown * beforeMs && nowMs - beforeMs > NOISE_MS;
}

async function confirm(first: Suspect, maxSlowdown: number, remeasure: Remeasure): Promise<Suspect | null> {
  let best = first;
  for (let round = 1; round <= REMEASUREMENTS; round += 1) {
    const timing = await remeasure(first.result.index, round);
    best = { ...best, nowMs: Math.min(best.nowMs, timing[best.clock] ?? best.nowMs) };
    if (!isSlower(best, maxSlowdown)) return null;
  }
  return best;
}

/** The passing cases that take more than `maxSlowdown` times as long as before, in every measurement. */
export async function slowdowns(
  earlier: EarlierSolution,
  current: { readonly name: string; readonly cases: readonly CaseResult[] },
  maxSlowdown: number,
  remeasure: Remeasure,
): Promise<BaselineChange[]> {
  const earlierByName = new Map(earlier.cases.map((result) => [result.name, result]));
  const suspects = current.cases
    .flatMap((result): Suspect[] => {
      const before = earlierByName.get(result.name);
      if (before?.verdict !== 'AC' || result.verdict !== 'AC') return [];
      const clock = before.cpuMs === null || result.cpuMs === null ? 'wallMs' : 'cpuMs';
      const [beforeMs, nowMs] = [before[clock], result[clock]];
      return beforeMs === null || nowMs === null ? [] : [{ result, beforeMs, nowMs, clock }];
    })
    .filter((suspect) => isSlower(suspect, maxSlowdown))
    .sort((left, right) => right.nowMs - right.beforeMs - (left.nowMs - left.beforeMs));
  const changes: BaselineChange[] = [];

  for (const suspect of suspects) {
    const slow = changes.length < MOST_CONFIRMED && (await confirm(suspect, maxSlowdown, remeasure));
    if (!slow) continue;
    const message = `${formatDuration(slow.beforeMs)} before, ${formatDuration(slow.nowMs)} now at the best of ${REMEASUREMENTS + 1} runs`;
    changes.push({ kind: 'slower', solution: current.name, case: slow.result.name, message });
  }
  return changes;
}
