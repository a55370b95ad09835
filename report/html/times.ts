import type { Limits } from '../../model/limits.ts';
import type { CaseResult } from '../../model/result.ts';
import { pickTimeMs } from '../summary.ts';

/** Whether it ran out of time while it slept or waited, so that its CPU time says nothing. */
export function timedOutWaiting({ verdict, cpuMs, wallMs }: CaseResult, limits: Limits): boolean {
  return verdict === 'TLE' && cpuMs !== null && cpuMs < limits.cpuMs && (wallMs ?? 0) > limits.cpuMs;
}

/** The time that explains the verdict. */
export function pickShownMs(result: CaseResult, limits: Limits): number | null {
  return timedOutWaiting(result, limits) ? result.wallMs : pickTimeMs(result);
}
