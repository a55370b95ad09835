import type { Group, Problem } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { listChoices } from '../../model/suggest.ts';
import type { Tools } from '../../testdata/tools.ts';
import { findCaseFile, finding } from './audit.ts';
import type { InspectedCase } from './cases.ts';

const MOST_LISTED = 5;

function ignoresSeed({ name, generated }: Group, cases: readonly InspectedCase[]): Finding[] {
  if (generated?.recipes[0]?.kind !== 'generator') return [];
  const own = cases.filter(({ testCase }) => testCase.group === name && testCase.origin.kind === 'generated');
  if (own[0] === undefined || own.length < 2 || new Set(own.map(({ inputHash }) => inputHash)).size > 1)
    return [];
  return [
    finding('duplicate-case', {
      cause: `All ${own.length} generated cases of the group ${name} are the same: the generator ignores its seed, or gets none.`,
      change:
        'Put {seed} in the group\'s "args" and seed the generator from that argument alone, or set "count: 1".',
      path: findCaseFile(own[0].testCase),
    }),
  ];
}

/** Subtasks may share a case on purpose, so in a scored problem only a group's own repeats count. */
export function findDuplicates({ groups, scoring }: Problem, cases: readonly InspectedCase[]): Finding[] {
  const firstNames = new Map<string, string>();
  const repeats: string[] = [];
  for (const { testCase, inputHash } of cases) {
    const key = [
      inputHash,
      scoring === null ? '' : testCase.group,
      testCase.settings?.solutionArgs,
      testCase.settings?.files && testCase.name,
    ].join();
    if (firstNames.has(key)) repeats.push(`${testCase.name} repeats ${firstNames.get(key)}`);
    else firstNames.set(key, testCase.name);
  }

  if (repeats.length === 0) return [];
  return [
    finding('duplicate-case', {
      cause: `Some cases have the same input: ${listChoices(repeats, MOST_LISTED)}.`,
      change: "Remove the copies, or widen the group's ranges, or lower its count.",
    }),
    ...groups.flatMap((group) => ignoresSeed(group, cases)),
  ];
}

export async function findUnreachedBounds(tools: Tools, cases: readonly InspectedCase[]): Promise<Finding[]> {
  const description = await tools.parseDescription();
  if (description === null) return [];
  const { listBounds } = await import('../../generator/description/validate.ts');
  const reached = new Set(cases.flatMap((one) => one.reached));
  const missed = listBounds(description).filter((bound) => !reached.has(bound));
  if (missed.length === 0) return [];

  const [, name = 'n', value = '1'] = /(\w+) = (\S+)/.exec(missed[0] ?? '') ?? [];
  return [
    finding('bound-not-reached', {
      cause: `No case has ${missed.join(', or ')}.`,
      change: `Add a case or a group that does, such as edge: { count: 1, input: { ${name}: ${value}..${value} } }.`,
    }),
  ];
}
