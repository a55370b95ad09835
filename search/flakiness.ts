import type { Slot } from '../execution/launcher.ts';
import { attempt } from '../judge/attempt.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import { toCaseData } from './examiner.ts';
import type { Counterexample, Failure } from './request.ts';

/** The runs stop when either is used up, but not before the first. */
export interface Effort {
  readonly runs: number;
  readonly ms: number;
}

/** Runs a failure again. Null where it fails every time; the tally counts the failure that was already seen. */
export async function measureFlakiness(
  judge: ProblemJudge,
  slot: Slot,
  failure: Failure,
  effort: Effort,
): Promise<Counterexample['flaky']> {
  const endMs = performance.now() + effort.ms;
  let [failures, runs] = [1, 1];
  do {
    const { verdict } = await attempt(judge, slot, failure.solution, toCaseData(failure));
    // Without an answer, a wrong one is the best that a run can get.
    const isPass = verdict === 'AC' || (failure.answer === null && (verdict === 'WA' || verdict === 'JE'));
    if (!isPass) failures++;
    runs++;
  } while (runs < effort.runs && performance.now() < endMs);
  return failures < runs ? { failures, runs } : null;
}
