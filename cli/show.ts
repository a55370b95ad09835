import { option } from '../model/option-table.ts';
import { CASE_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, type PlainResult, runPlain } from './plain-output.ts';

async function showProblem(name: string | undefined, lang: string | undefined): Promise<PlainResult> {
  const { withWorkFolder } = await import('../execution/work-folder.ts');
  const { openProblem } = await import('../problem/open.ts');
  const { presentProblem } = await import('../problem/present.ts');

  return withWorkFolder(async (workFolder): Promise<PlainResult> => {
    const problem = await openProblem(name, workFolder);
    const { text, ...parts } = presentProblem(problem, lang);
    return { fields: { problem: problem.name, limits: problem.limits, ...parts }, text };
  });
}

export const showCommand: Command = defineCommand({
  name: 'show',
  summary: "Print a problem's statement and samples",
  options: {
    name: option('text', '[name]', 'Operands', 'The problem, as for -p'),
    problem: CASE_OPTIONS.problem,
    lang: option('text', '--lang', 'Options', "The statement's language, such as zh"),
    json: JSON_OPTION,
  },
  examples: [
    ['show pca-first', 'Print a built-in problem'],
    ['show pca-first --lang zh', 'Print it in Chinese'],
  ],
  run(read): Promise<number> {
    const { name, problem, lang, json } = read();
    return runPlain(json, () => showProblem(name ?? problem, lang));
  },
});
