import type { Goal, ScoreComparison } from '../../model/optimization.ts';
import type { BaselineChange, TestReport } from '../../model/report.ts';
import type { SolutionResult } from '../../model/result.ts';
import { compareSolutions, compareWithBaseline, Exact } from './compare.ts';
import { formatRelativeScore, type PointsByCase, spellPoints } from './points.ts';

/** A failed case adds nothing. Where that could make the total look better, there is none. */
function addTotal(solution: SolutionResult, goal: Goal, caseCount: number): SolutionResult {
  const { cases, verdict } = solution;
  const earned = cases.flatMap((result) => spellPoints(result) ?? []);
  const couldFailureHelp = goal === 'minimize' || earned.some((points) => Number(points) < 0);
  if (verdict === 'JE' || cases.length < caseCount || (earned.length < caseCount && couldFailureHelp))
    return solution;

  const total = earned.reduce((sum, points) => sum.plus(points), new Exact(0));
  return { ...solution, score: total.toNumber(), exactScore: total.toFixed() };
}

function describeLoss({ solution, relativeScore, rivalRelativeScore }: ScoreComparison): BaselineChange {
  const [before, now] = [rivalRelativeScore, relativeScore].map(formatRelativeScore);
  return {
    kind: 'worse-score',
    solution,
    case: null,
    message: `relative score ${before} before, ${now} now`,
  };
}

/** Adds the totals and the comparisons. Only a whole run can fail for its score, as one shard may lose what another gains. */
export function addScores(
  report: TestReport,
  goal: Goal,
  findEarlierPoints: (solutionName: string) => PointsByCase | undefined,
): TestReport {
  if (report.interrupted) return { ...report, optimization: { goal, comparisons: [] } };

  const { solutions, changes, caseCount } = report;
  const sinceBaseline = solutions.flatMap(
    (solution) => compareWithBaseline(goal, solution, findEarlierPoints(solution.name)) ?? [],
  );
  const optimization = { goal, comparisons: [...compareSolutions(goal, solutions), ...sinceBaseline] };
  if (report.shard !== undefined) return { ...report, optimization };

  const losses = sinceBaseline.filter(({ rank }) => rank > 1).map(describeLoss);
  return {
    ...report,
    ok: report.ok && losses.length === 0,
    solutions: solutions.map((solution) => addTotal(solution, goal, caseCount)),
    ...(changes && { changes: [...changes, ...losses] }),
    optimization,
  };
}

/** Scores a merged report as one run. The baseline's points come from the shards' own comparisons. */
export function addMergedScores(merged: TestReport, goal: Goal, shards: readonly TestReport[]): TestReport {
  const comparisons = shards.flatMap(({ optimization }) => optimization?.comparisons ?? []);
  const findEarlierPoints = (solutionName: string): PointsByCase =>
    new Map(
      comparisons
        .filter(({ solution, against }) => solution === solutionName && against === 'baseline')
        .flatMap(({ cases }) => cases.map(({ name, rivalPoints }) => [name, rivalPoints] as const)),
    );
  return addScores({ ...merged, shard: undefined }, goal, findEarlierPoints);
}
