import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Goal } from '../../model/optimization.ts';
import type { TestOptions } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { TestReport } from '../../model/report.ts';
import { addScores } from '../../report/scores/conclude.ts';
import { refuseOutputsAsInputs } from './saved-outputs.ts';

/** Checks the inputs and the baseline before anything runs. Gives the step that adds scores to the finished report. */
export async function prepareScoring(
  judge: ProblemJudge,
  goal: Goal,
  { baseline }: TestOptions,
  cases: readonly TestCase[],
): Promise<(report: TestReport) => TestReport> {
  refuseOutputsAsInputs(judge, cases);

  const findEarlierPoints =
    baseline === undefined
      ? undefined
      : (await import('../../report/baseline/points.ts')).readEarlierPoints(baseline, goal);
  return (report) => addScores(report, goal, (name) => findEarlierPoints?.(name, report.solutions.length));
}
