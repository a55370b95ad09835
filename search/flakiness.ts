import type { Slot } from '../execution/launcher.ts';
import { attempt } from '../judge/attempt.ts';
import { isFailure } from '../model/result.ts';
import { type Examiner, toCaseData } from './examiner.ts';
import type { Counterexample, Failure } from './request.ts';

/** How many runs and how much time to spend. At least one run is always made. */
export interface Effort {
  readonly runs: number;
  readonly ms: number;
}

/** Runs a failure again. Null where it fails every time; the tally counts the failure that was already seen. */
export async function measureFlakiness(
  examiner: Examiner,
  slot: Slot,
  failure: Failure,
  effort: Effort,
): Promise<Counterexample['flaky']> {
  const { solution, group, answer } = failure;
  const data = toCaseData(failure);
  const options = { skipsCrashCause: true };
  const endMs = performance.now() + effort.ms;
  let [failures, runs] = [1, 1];
  do {
    const result = await (answer === null
      ? examiner.attemptUnanswered(slot, { input: data.input, group }, solution, options)
      : attempt(examiner.judge, slot, solution, data, options));
    if (isFailure(result)) failures++;
    runs++;
  } while (runs < effort.runs && performance.now() < endMs);
  return failures < runs ? { failures, runs } : null;
}
