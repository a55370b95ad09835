import type { Problem } from '../model/problem.ts';
import { formatCount } from '../model/units.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, type PlainResult, runPlain } from './plain-output.ts';

interface ProblemSummary {
  readonly name: string;
  readonly title: string;
  readonly caseCount: number;
  readonly languages: readonly string[];
  readonly groups: readonly { readonly name: string; readonly count: number; readonly isDefault: boolean }[];
}

function summarizeProblem(name: string, problem: Problem): ProblemSummary {
  const groups = problem.groups.map(({ name, cases, generated, isDefault }) => ({
    name,
    count: cases.length + (generated?.count ?? 0),
    isDefault,
  }));
  const caseCount = groups.reduce((sum, { count, isDefault }) => sum + (isDefault ? count : 0), 0);
  return { name, title: problem.name, caseCount, languages: Object.keys(problem.statements), groups };
}

async function listProblems(): Promise<PlainResult> {
  const { builtInFolder, builtInNames } = await import('../problem/built-in.ts');
  const { readNativeProblem } = await import('../problem/formats/judgekit/read.ts');
  const problems = await Promise.all(
    builtInNames().map(async (name) => summarizeProblem(name, await readNativeProblem(builtInFolder(name)))),
  );

  const width = Math.max(...problems.map(({ name }) => name.length));
  const lines = problems.map(
    ({ name, title, caseCount }) => `${name.padEnd(width)}  ${title} (${formatCount(caseCount, 'case')})\n`,
  );
  return { fields: { problems }, text: lines.join('') };
}

export const listCommand: Command = defineCommand({
  name: 'list',
  summary: 'List the built-in problems',
  options: { json: JSON_OPTION },
  examples: [['list', 'Print the name, title and number of cases of each']],
  run: (read): Promise<number> => runPlain(read().json, listProblems),
});
