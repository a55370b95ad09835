import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import { readContent } from '../../model/content.ts';
import type { Slowest } from '../../model/slowest.ts';
import { Examiner } from '../examiner.ts';
import { unlessInterrupted } from '../interrupt.ts';
import type { HuntRequest, HuntResult } from '../request.ts';
import { shrinkFailure } from '../shrink.ts';
import { measureGrowth, toGrowthPoint } from './growth.ts';
import { SlowSearch } from './search.ts';
import { Stopwatch } from './stopwatch.ts';
import { wordSample } from './words.ts';

export interface SlowestInput extends Pick<Slowest, 'cpuMs' | 'shape' | 'growth'> {
  readonly input: Uint8Array;
}

export interface SlowHuntResult extends HuntResult {
  /** Past the time limit, it is the counterexample too. Left out where the solution failed in another way. */
  readonly slowest?: SlowestInput;
}

/** Searches for the input on which the first solution takes longest. After an interrupt it gives what it has. */
export async function huntSlowest(judge: ProblemJudge, request: HuntRequest): Promise<SlowHuntResult> {
  const examiner = new Examiner(judge, request);
  const stopwatch = new Stopwatch(examiner, request.solutions[0] as Solution);
  const search = new SlowSearch(stopwatch);
  const { signal, machine } = judge;

  await unlessInterrupted(signal, search.run());
  const { runs, result } = search;
  if (result === null) return { runs, counterexample: null };
  const { sample, cpuMs, failure, attempt } = result;
  if (failure !== null && failure.verdict !== 'TLE')
    return { runs, counterexample: await shrinkFailure(examiner, failure, null, attempt) };

  const shape = await unlessInterrupted(
    signal,
    machine.pool.use((slot) => wordSample(stopwatch, slot, sample)),
  );
  const growth = await unlessInterrupted(
    signal,
    machine.pool.use((slot) => measureGrowth(stopwatch, slot, result)),
  );
  const input = readContent(sample.input);

  // A smaller input would be a quicker one, so this is not shrunk.
  const history = { attempt, originalBytes: input.length, shrinkRuns: 0, isFullyShrunk: false, flaky: null };
  return {
    runs,
    counterexample: failure && { failure, ...history },
    slowest: {
      cpuMs,
      input,
      shape: shape ?? 'unknown, as the search was interrupted',
      growth: growth ?? { points: [toGrowthPoint(result)], exponent: null },
    },
  };
}
