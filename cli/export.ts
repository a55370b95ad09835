import type { Argv } from 'yargs';
import { formatCount } from '../model/units.ts';
import { EXPORT_FORMAT_NAMES, type ExportFormat } from '../problem/export/source.ts';
import { type Command, defineCommand } from './command.ts';
import { valued } from './flag-kinds.ts';
import { type CaseFlags, judgeOptionsOf, type RunFlags, withCaseFlags, withRunFlags } from './judge-flags.ts';
import { type JsonFlag, runPlain, withJsonFlag } from './plain-output.ts';

interface ExportFlags extends CaseFlags, RunFlags, JsonFlag {
  readonly format: ExportFormat;
  readonly out: string;
}

export const exportCommand: Command = defineCommand({
  usage: 'export',
  summary: 'Write a problem for another judge',
  flags: (parser): Argv<ExportFlags> =>
    withJsonFlag(withRunFlags(withCaseFlags(parser)))
      .options({
        format: {
          ...valued('Export:', 'The judge to write it for'),
          choices: EXPORT_FORMAT_NAMES,
          demandOption: true,
        },
        out: { ...valued('Export:', 'A new folder, or a new .zip'), alias: 'o', demandOption: true },
      })
      .example('$0 export -p pca-first --format kattis --out pcafirst', '') as unknown as Argv<ExportFlags>,
  run: (flags): Promise<number> =>
    runPlain(flags, async (control) => {
      const { runExport } = await import('../jobs/export/job.ts');
      const { format, out } = flags;
      const { caseCount, notices } = await runExport({ ...judgeOptionsOf(flags), format, out }, control);
      return {
        fields: { format, path: out, count: caseCount },
        text: `Wrote ${formatCount(caseCount, 'case')} for ${format} to ${out}\n`,
        notices,
      };
    }),
});
