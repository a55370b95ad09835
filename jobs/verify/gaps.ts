import { type Problem, SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { holdsCase, listSubtasks, type Scoring } from '../../model/scoring.ts';
import { finding } from './audit.ts';

// What a problem lacks, so that a check would pass only for having nothing to look at.

const USUAL_TOTAL = 100;
/** A total further than this from the usual one, such as 10 or 300, is taken to be meant. */
const LARGEST_SLIP = 50;

export const NO_SOLUTION_TRIED: Finding = finding('nothing-checked', {
  cause: 'No solution was tried, so nothing shows that the cases can be passed within the limits.',
  change:
    'Add an accepted solution in a language that is installed here: in solutions/accepted/ beside a judgekit.yaml, in submissions/accepted/ for Kattis, or in std/ for Hydro.',
});

export function findMissingValidator(problem: Problem, cases: readonly TestCase[]): Finding[] {
  const isValidated =
    problem.description !== null ||
    cases.some(({ settings }) => (settings?.validators ?? problem.validators).length > 0);
  if (isValidated) return [];
  return [
    finding('nothing-checked', {
      severity: 'warning',
      cause: 'There is no input validator, so nothing shows that the cases keep to the statement.',
      change: 'Add a validator or, in a judgekit.yaml, an "input" description.',
    }),
  ];
}

export function findUnsortedSolutions({ unsortedSolutions = [] }: Problem): Finding[] {
  return unsortedSolutions.map(({ name, path, advice }) =>
    finding('nothing-checked', {
      severity: 'warning',
      cause: `${name} is in no verdict's folder, so it is not verified.`,
      change: advice,
      path,
    }),
  );
}

/** `cases` are all that the problem has by default. */
export function findMissingSecrets(cases: readonly TestCase[]): Finding[] {
  if (cases.some(({ group }) => group !== SAMPLE_GROUP)) return [];
  return [
    finding('nothing-checked', {
      cause: 'There are no secret cases, so a program that prints the answers of the samples would pass.',
      change: 'Add cases that are not samples.',
    }),
  ];
}

/** What the parts add up to, which may differ from the maximum that a package declares for the whole. */
function addUp({ maxScore, aggregation, groups, caseNames, subtasks, isCapped }: Scoring): number | null {
  const parts = subtasks.map(addUp);
  const hasOwnCases = groups.length + caseNames.length > 0;
  if (aggregation !== 'sum' || hasOwnCases || parts.length === 0 || parts.includes(null)) return maxScore;
  const total = parts.reduce((sum: number, part) => sum + (part ?? 0), 0);
  return isCapped ? Math.min(total, maxScore ?? total) : total;
}

function findOddTotal(scoring: Scoring): Finding[] {
  const total = addUp(scoring) ?? USUAL_TOTAL;
  const slip = Math.abs(total - USUAL_TOTAL);
  // Fractions such as thirds do not add up exactly.
  if (scoring.subtasks.length === 0 || slip < 1e-6 || slip > LARGEST_SLIP) return [];
  return [
    finding('nothing-checked', {
      severity: 'warning',
      cause: `The subtasks total ${Number(total.toFixed(6))} points, not ${USUAL_TOTAL}.`,
      change: `If ${USUAL_TOTAL} is meant, mend a score or add the subtask that is missing.`,
    }),
  ];
}

/** Points that no solution can earn. `cases` are all that the problem has by default. */
export function findLostPoints({ scoring, groups }: Problem, cases: readonly TestCase[]): Finding[] {
  if (scoring === null) return [];
  const optIn = groups.filter(({ isDefault }) => !isDefault).map(({ name }) => name);
  const empty = listSubtasks(scoring).filter(
    (subtask) =>
      subtask.maxScore &&
      subtask.subtasks.length === 0 &&
      !subtask.groups.some((group) => optIn.includes(group)) &&
      !cases.some((testCase) => holdsCase(subtask, testCase)),
  );

  return [
    ...findOddTotal(scoring),
    ...empty.map(({ name, maxScore }) =>
      finding('nothing-checked', {
        cause: `The subtask ${name} is worth ${maxScore} points, and has no case.`,
        change: 'Give it cases, or remove it.',
      }),
    ),
  ];
}
