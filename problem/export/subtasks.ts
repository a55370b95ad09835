import { UserError } from '../../model/error.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Scoring } from '../../model/scoring.ts';
import { holdsCase } from '../../model/scoring.ts';
import { type ExportedCase, type ExportSource, inexpressible } from './source.ts';

export interface ExportedSubtask {
  readonly name: string;
  readonly maxScore: number;
  readonly aggregation: Scoring['aggregation'];
  readonly dependsOn: readonly string[];
  readonly cases: readonly ExportedCase[];
  /** What each of `cases` is worth, where the problem says. */
  readonly worths: readonly (number | undefined)[];
}

/**
 * Turns the problem's scoring into one flat list of subtasks. A group with no score becomes a subtask worth
 * 0.
 */
export function flattenSubtasks(
  { problem, cases, format }: ExportSource,
  scoring: Scoring,
): ExportedSubtask[] {
  const leaves = scoring.subtasks.length > 0 ? scoring.subtasks : [scoring];
  const isFlat = leaves.every(
    ({ subtasks, maxScore, grader, pointsArePercent }) =>
      subtasks.length === 0 && maxScore !== null && !grader && !pointsArePercent,
  );
  if (
    !isFlat ||
    (scoring.subtasks.length > 0 && (scoring.aggregation !== 'sum' || scoring.dependsOn.length > 0))
  ) {
    throw inexpressible(format, `the way that ${problem.name} combines its scores`);
  }

  const scored = leaves.map((leaf): ExportedSubtask => {
    const { name, maxScore, aggregation, dependsOn, caseScores } = leaf;
    const members = cases.filter((testCase) => holdsCase(leaf, testCase));
    return {
      name,
      maxScore: maxScore ?? 0,
      aggregation,
      dependsOn,
      cases: members,
      worths: members.map((member) => caseScores?.[member.name]),
    };
  });

  const empty = scored.find((subtask) => subtask.maxScore > 0 && subtask.cases.length === 0);
  if (empty !== undefined) {
    throw new UserError(
      `${empty.name} is worth points, and none of its cases was chosen.`,
      'Raise --count, or name it with --group.',
    );
  }

  const taken = new Set(scored.flatMap((subtask) => subtask.cases));
  const others = cases.filter((testCase) => !taken.has(testCase));
  const unscored = [...groupBy(others, ({ group }) => group)].map(
    ([name, members]): ExportedSubtask => ({
      name,
      maxScore: 0,
      aggregation: 'all-or-nothing',
      dependsOn: [],
      cases: members,
      worths: [],
    }),
  );

  return sortByDependency([...unscored, ...scored].filter((subtask) => subtask.cases.length > 0));
}

/** Kattis and Hydro both want a subtask to come after those that it depends on. */
function sortByDependency(subtasks: readonly ExportedSubtask[]): ExportedSubtask[] {
  const [seen, ordered] = [new Set<ExportedSubtask>(), [] as ExportedSubtask[]];
  const visit = (subtask: ExportedSubtask): void => {
    if (seen.has(subtask)) return;
    seen.add(subtask);
    const required = subtasks.filter(({ name }) => subtask.dependsOn.includes(name));
    required.forEach(visit);
    ordered.push({ ...subtask, dependsOn: required.map(({ name }) => name) });
  };

  subtasks.forEach(visit);
  return ordered;
}
