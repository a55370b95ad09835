import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { isWholeProblem } from '../../model/options.ts';
import type { KnownSolution, Problem, TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { suggestWord } from '../../model/suggest.ts';
import { dropMarkedCases, listCases } from '../../testdata/select.ts';
import { finding, findSourceFile } from './audit.ts';

/** The default cases, then those of the opt-in groups that some solution names. */
export async function casesToVerify({ problem, options, seed }: ProblemJudge): Promise<TestCase[]> {
  const cases = dropMarkedCases(problem, await listCases(problem, options, seed));
  const named = new Set(problem.solutions.flatMap(({ extraGroups }) => extraGroups));
  const groups = problem.groups
    .filter(({ name, isDefault }) => !isDefault && named.has(name))
    .map(({ name }) => name);
  return isWholeProblem(options) && groups.length > 0
    ? [...cases, ...(await listCases(problem, { groups }, seed))]
    : cases;
}

export function runsGroup(
  { problem, options }: ProblemJudge,
  { extraGroups }: KnownSolution,
): (group: string) => boolean {
  const skipped = new Set(
    problem.groups
      .filter(({ name, isDefault }) => !isDefault && !extraGroups.includes(name))
      .map(({ name }) => name),
  );
  return (group: string): boolean => !isWholeProblem(options) || !skipped.has(group);
}

export function findUnknownGroups({ groups, solutions }: Problem): Finding[] {
  const known = groups.map(({ name }) => name);
  return solutions.flatMap(({ name, source, extraGroups }) =>
    extraGroups
      .filter((group) => !known.includes(group))
      .map((group) =>
        finding('solution-verdict', {
          cause: `${name} asks for the group "${group}", which the problem does not have.`,
          change: suggestWord(group, known),
          path: findSourceFile(source),
        }),
      ),
  );
}
