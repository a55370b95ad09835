import type { Argv } from 'yargs';
import { formatCount } from '../model/units.ts';
import { type Command, defineCommand } from './command.ts';
import { valued } from './flag-kinds.ts';
import { type CaseFlags, judgeOptionsOf, type RunFlags, withCaseFlags, withRunFlags } from './judge-flags.ts';
import { type JsonFlag, runPlain, withJsonFlag } from './plain-output.ts';

interface GenFlags extends CaseFlags, RunFlags, JsonFlag {
  readonly out: string;
}

export const genCommand: Command = defineCommand({
  usage: 'gen',
  summary: "Write a problem's cases as files",
  flags: (parser): Argv<GenFlags> =>
    withJsonFlag(withRunFlags(withCaseFlags(parser)))
      .option('out', {
        ...valued('Cases:', 'The folder for GROUP-INDEX.in and .out'),
        alias: 'o',
        demandOption: true,
      })
      .example('$0 gen -p pca-first --count 100 --out cases', '') as unknown as Argv<GenFlags>,
  run: (flags): Promise<number> =>
    runPlain(flags, async (control) => {
      const { runGen } = await import('../jobs/gen/job.ts');
      const { names, ...rest } = await runGen(judgeOptionsOf(flags), flags.out, control);
      return {
        fields: { ...rest, folder: flags.out, count: names.length, cases: names },
        text: `Wrote ${formatCount(names.length, 'case')} to ${flags.out}\n`,
      };
    }),
});
