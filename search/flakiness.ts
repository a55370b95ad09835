import type { Slot } from '../execution/launcher.ts';
import { attempt } from '../judge/attempt.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import { toCaseData } from './examiner.ts';
import type { Counterexample, Failure } from './request.ts';

/** How many runs and how much time to spend. At least one run is always made. */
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
    // With no answer to compare with, WA or JE only means that the run neither crashed nor exceeded a limit.
    const isPass = verdict === 'AC' || (failure.answer === null && (verdict === 'WA' || verdict === 'JE'));
    if (!isPass) failures++;
    runs++;
  } while (runs < effort.runs && performance.now() < endMs);
  return failures < runs ? { failures, runs } : null;
}
