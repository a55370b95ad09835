import type { TestCase } from '../../model/problem.ts';
import type { CaseResult } from '../../model/result.ts';
import { affectsScore, holdsCase, listSubtasks, type Scoring } from '../../model/scoring.ts';

// Which cases a solution must run before its score is known.

/** Null where a case that a score depends on is not among those that are judged. */
export function keepScoring(
  scoring: Scoring | null,
  allCases: readonly TestCase[],
  judged: readonly TestCase[],
): Scoring | null {
  if (scoring === null) return null;
  const kept = new Set(judged);
  return allCases.some((testCase) => !kept.has(testCase) && affectsScore(scoring, testCase)) ? null : scoring;
}

/** Whether this failed case fixes the subtask's score, whatever the later cases get. */
function isDecidedBy({ aggregation, maxScore, grader }: Scoring, { fraction, points }: CaseResult): boolean {
  if (grader !== undefined) return grader.stopsAtRejection;
  return (
    maxScore === 0 || aggregation === 'all-or-nothing' || (aggregation === 'min' && !fraction && !points)
  );
}

/** Whether the rest of a failed case's group can be skipped, and the score still be known. */
export function settlesScore(scoring: Scoring, cases: readonly TestCase[], failed: CaseResult): boolean {
  return [scoring, ...listSubtasks(scoring)].every((subtask) => {
    if (holdsCase(subtask, failed)) return isDecidedBy(subtask, failed);
    // A subtask that lists cases by name may hold others of this group.
    return (
      subtask.caseNames.length === 0 ||
      !cases.some((testCase) => testCase.group === failed.group && holdsCase(subtask, testCase))
    );
  });
}
