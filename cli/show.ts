import type { Argv } from 'yargs';
import { type Command, defineCommand } from './command.ts';
import { valued } from './flag-kinds.ts';
import { withProblemFlag } from './judge-flags.ts';
import { type JsonFlag, type PlainResult, runPlain, withJsonFlag } from './plain-output.ts';

interface ShowFlags extends JsonFlag {
  readonly name?: string;
  readonly problem?: string;
  readonly lang?: string;
}

async function showProblem({ name, problem: flagged, lang }: ShowFlags): Promise<PlainResult> {
  const { withWorkFolder } = await import('../execution/work-folder.ts');
  const { openProblem } = await import('../problem/open.ts');
  const { presentProblem } = await import('../problem/present.ts');
  return withWorkFolder(async (workFolder): Promise<PlainResult> => {
    const problem = await openProblem(name ?? flagged, workFolder);
    const { text, ...parts } = presentProblem(problem, lang);
    return { fields: { problem: problem.name, limits: problem.limits, ...parts }, text };
  });
}

export const showCommand: Command = defineCommand({
  usage: 'show [name]',
  summary: "Print a problem's statement and samples",
  flags: (parser): Argv<ShowFlags> =>
    withJsonFlag(withProblemFlag(parser))
      .positional('name', { type: 'string', describe: 'The problem, as for -p' })
      .option('lang', valued('Options:', "The statement's language, such as zh"))
      .example('$0 show pca-first --lang zh', '') as unknown as Argv<ShowFlags>,
  run: (flags): Promise<number> => runPlain(flags, () => showProblem(flags)),
});
