import type { Slot } from '../execution/launcher.ts';
import type { Limits } from '../model/limits.ts';
import type { CaseData, Judging } from '../model/problem.ts';
import { resolveJudging } from '../testdata/case-judging.ts';
import type { ProblemJudge } from './problem-judge.ts';

/** A case that is ready to be run: its data, how it is judged, its limits and a slot. */
export interface Scene {
  readonly judge: ProblemJudge;
  readonly slot: Slot;
  readonly data: CaseData;
  readonly judging: Judging;
  readonly limits: Limits;
}

export function createScene(
  judge: ProblemJudge,
  slot: Slot,
  data: CaseData,
  limits: Limits = judge.findLimits(data.settings),
): Scene {
  return { judge, slot, data, judging: resolveJudging(judge.problem, data.settings), limits };
}
