import type { Slot } from '../../execution/launcher.ts';
import { type Attempt, attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import type { CaseData } from '../../model/problem.ts';

const SLOWDOWN_FACTOR = 10;
const LEAST_BOUND_MS = 100;

/**
 * Many mutants never end, so a run gets only a multiple of the original's time.
 * A pass holds under the true limit too, but a TLE may not.
 */
export async function attemptBounded(
  judge: ProblemJudge,
  slot: Slot,
  solution: Solution,
  data: CaseData,
  originalMs: number,
  cold = false,
): Promise<Attempt> {
  judge.signal.throwIfAborted();
  const limits = judge.findLimits(data.settings);
  const cpuMs = Math.min(limits.cpuMs, Math.max(LEAST_BOUND_MS, Math.ceil(SLOWDOWN_FACTOR * originalMs)));
  return attempt(judge, slot, solution, data, { limits: { ...limits, cpuMs }, cold });
}

/** A judge's error shows nothing about the program. */
export function isShownWrong({ verdict }: Attempt): boolean {
  return verdict !== 'AC' && verdict !== 'JE';
}
