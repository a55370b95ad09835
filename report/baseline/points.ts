import { UserError } from '../../model/error.ts';
import type { Goal } from '../../model/optimization.ts';
import { mapPoints, type PointsByCase } from '../scores/points.ts';
import { readBaseline } from '../stored-report.ts';
import { findEarlier } from './changes.ts';

/** Gives a way to look up a solution's points in the baseline, which must have been scored as this run is. */
export function readEarlierPoints(
  path: string,
  goal: Goal,
): (solutionName: string, solutionCount: number) => PointsByCase | undefined {
  const baseline = readBaseline(path);
  if (baseline.optimization === undefined)
    throw new UserError(`${path} was made without --scorer, so it has no scores.`, 'Write a new baseline.');
  if (baseline.optimization.goal !== goal) {
    throw new UserError(
      `${path} was made ${goal === 'minimize' ? 'without' : 'with'} --minimize.`,
      'Give both runs the same flags, or write a new baseline.',
    );
  }

  return (solutionName, solutionCount) => {
    const earlier = findEarlier(baseline, solutionName, solutionCount);
    return earlier && mapPoints(earlier.cases);
  };
}
