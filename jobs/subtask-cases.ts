import type { TestCase } from '../model/problem.ts';
import { holdsCase, listSubtasks, type Scoring } from '../model/scoring.ts';

/** Tells the cases that must pass before a subtask scores: its own, and those of all that it depends on. */
export function matchNeededCases(scoring: Scoring, subtask: Scoring): (testCase: TestCase) => boolean {
  const all = listSubtasks(scoring);
  const needed = new Set([subtask]);
  for (const { dependsOn, subtasks } of needed) {
    const named = all.filter(({ name }) => dependsOn.includes(name));
    for (const other of [...named, ...subtasks]) needed.add(other);
  }

  return (testCase): boolean =>
    [...needed].some((part) => holdsCase(part, testCase) || part.dependsOn.includes(testCase.group));
}
