import { option } from '../model/option-table.ts';
import type { Report } from '../model/report.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';

export const mergeCommand: Command = defineCommand({
  name: 'merge',
  summary: "Join shards' JSON reports into the report of one run",
  options: { reports: option('texts', '<reports..>', 'Operands', 'One for each shard'), ...OUTPUT_OPTIONS },
  examples: [['merge shard-*.json --html report.html', 'After test or stress with --shard I/N']],
  async run(read): Promise<number> {
    const { reports = [], ...flags } = read();
    const { mergeShards } = await import('../report/merge/job.ts');
    const { expandPattern } = await import('../jobs/patterns.ts');

    return runWithOutputs(flags, async (): Promise<Report> => {
      const paths = reports.map((pattern) => expandPattern(pattern, 'Name the report of every shard.'));
      return mergeShards((await Promise.all(paths)).flat());
    });
  },
});
