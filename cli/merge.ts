import type { Argv } from 'yargs';
import type { Report } from '../model/report.ts';
import { type Command, defineCommand } from './command.ts';
import { type OutputFlags, runWithOutputs, withOutputFlags } from './outputs.ts';

interface MergeFlags extends OutputFlags {
  readonly reports: string[];
}

export const mergeCommand: Command = defineCommand({
  usage: 'merge <reports..>',
  summary: "Join shards' JSON reports into the report of one run",
  flags: (parser): Argv<MergeFlags> =>
    withOutputFlags(parser)
      .positional('reports', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: 'One for each shard',
      })
      .example('$0 merge shard-*.json --html report.html', 'After test or stress with --shard I/N'),
  run: async (flags): Promise<number> => {
    const { mergeShards } = await import('../report/merge/job.ts');
    const { expandPattern } = await import('../jobs/patterns.ts');
    return runWithOutputs(flags, async (): Promise<Report> => {
      const paths = flags.reports.map((pattern) => expandPattern(pattern, 'Name the report of every shard.'));
      return mergeShards((await Promise.all(paths)).flat());
    });
  },
});
