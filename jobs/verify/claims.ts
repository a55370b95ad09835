import type { Expectation } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import type { Verdict } from '../../model/result.ts';
import { finding, findSourceFile } from './audit.ts';
import { findWholeInput } from './solution-findings.ts';
import type { JudgedSolution } from './solutions.ts';

// Holds a solution to the score and the verdicts that the setter states for it.

/** A group that a solution passes, and perhaps should not. */
export interface Suspect {
  readonly group: string;
  /** The verdicts that it should get there. Empty if any failure will do. */
  readonly verdicts: readonly Verdict[];
}

export interface BrokenClaim {
  readonly finding: Finding;
  /** Where a stronger case would mend it, likeliest first. */
  readonly suspects: readonly Suspect[];
}

/** A stated score may be a rounded one, such as 33.33 for a third of 100. */
const SCORE_TOLERANCE = 0.005;

function checkGroup(
  { known, result }: JudgedSolution,
  group: string,
  { permitted, required }: Expectation,
  hasEveryCase: boolean,
): BrokenClaim[] {
  const path = findSourceFile(known.source);
  const stated = (required.length > 0 ? required : permitted).join(' or ');
  const failed = result.cases.find((one) => one.group === group && one.verdict !== 'AC');

  if (failed === undefined) {
    if (required.length === 0 || !hasEveryCase) return [];
    const cause = `${known.name} passes the group ${group}, where it is expected to get ${stated}.`;
    const change = 'Add a case to that group that catches it, or mend what is stated for it.';
    return [
      {
        finding: finding('subtask-score', { cause, change, path }),
        suspects: [{ group, verdicts: required }],
      },
    ];
  }
  if (permitted.includes(failed.verdict)) return [];

  const advice = 'Mend the solution, the case, or what is stated for it.';
  const parts = {
    cause:
      `${known.name} gets ${failed.verdict} on ${failed.name}, and is expected to get ${stated} on the group ${group}.\n${failed.message}`.trimEnd(),
    change: failed.detail === undefined ? advice : `${advice}\nRun it again: ${failed.detail.replay}`,
    path,
    input: findWholeInput(failed),
  };
  return [{ finding: finding('subtask-score', parts), suspects: [] }];
}

/** A score does not say which subtask is unearned. One that is worth just the excess comes first, then the later ones. */
function listSuspects(
  { known, result: { subtasks = [], cases } }: JudgedSolution,
  excess: number,
): Suspect[] {
  const isExact = (score: number): number => Number(Math.abs(score - excess) <= SCORE_TOLERANCE);
  return subtasks
    .filter(({ name, score }) => score > 0 && !known.expectations.some((one) => one.cases === name))
    .filter(({ name }) => cases.every(({ group, verdict }) => group !== name || verdict === 'AC'))
    .reverse()
    .sort((left, right) => isExact(right.score) - isExact(left.score))
    .map(({ name }) => ({ group: name, verdicts: [] }));
}

function checkScore(judged: JudgedSolution, stated: number): BrokenClaim[] {
  const { name, source } = judged.known;
  const { score, subtasks = [] } = judged.result;
  if (score === null || Math.abs(score - stated) <= SCORE_TOLERANCE) return [];

  const parts = subtasks.map((subtask) => `${subtask.name} ${subtask.score}`).join(', ');
  const isTooHigh = score > stated;
  return [
    {
      finding: finding('subtask-score', {
        cause: `${name} scores ${score} (${parts}), and is expected to score ${stated}.`,
        change: isTooHigh
          ? 'Add a case to the subtask that it has not earned, or mend its stated score.'
          : 'Mend the solution, the cases that it fails, or its stated score.',
        path: findSourceFile(source),
      }),
      suspects: isTooHigh ? listSuspects(judged, score - stated) : [],
    },
  ];
}

/** If only some cases ran, only a failure that is not permitted counts. */
export function findBrokenClaims(judged: JudgedSolution, hasEveryCase: boolean): BrokenClaim[] {
  const claims = judged.known.expectations.filter(({ isSubtaskClaim }) => isSubtaskClaim);
  const ofGroups = claims.flatMap((claim) =>
    claim.cases === null ? [] : checkGroup(judged, claim.cases, claim, hasEveryCase),
  );
  const ofScore = claims.flatMap(({ score }) => (score === undefined ? [] : checkScore(judged, score.min)));

  // A group with the wrong verdict explains the score, so no other group is hunted in.
  return [
    ...ofGroups,
    ...ofScore.map((broken) => (ofGroups.length > 0 ? { ...broken, suspects: [] } : broken)),
  ];
}
