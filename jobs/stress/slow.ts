import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { StressOptions } from '../../model/options.ts';
import type { Counterexample } from '../../model/report.ts';
import type { Slowest } from '../../model/slowest.ts';
import type { HuntRequest } from '../../search/request.ts';
import type { SlowestInput, SlowHuntResult } from '../../search/slow/hunt.ts';
import { save } from './counterexample.ts';
import { lacksReference } from './unanswered.ts';

export async function findSlowest(judge: ProblemJudge, request: HuntRequest): Promise<SlowHuntResult> {
  const { huntSlowest } = await import('../../search/slow/hunt.ts');
  return huntSlowest(judge, { ...request, lacksReference: lacksReference(judge) });
}

/** Saves the input with no answer, unless it has just been kept as the counterexample. */
export function keepSlowest(
  judge: ProblemJudge,
  options: StressOptions,
  { cpuMs, input, shape, growth }: SlowestInput,
  counterexample: Counterexample | null,
): Slowest {
  if (counterexample !== null)
    return { cpuMs, input: counterexample.input, shape, growth, savedPath: counterexample.savedPath };

  const savedPath = save(judge, options, { input, answer: null });
  return { cpuMs, input: new TextDecoder().decode(input), shape, growth, savedPath };
}
