import { keepUserError, UserError } from '../model/error.ts';
import { option } from '../model/option-table.ts';
import type { Report } from '../model/report.ts';
import { refuseReplacing } from '../report/files.ts';
import { type Command, defineCommand } from './command.ts';
import { wasInterrupted } from './interrupt.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';

export const mergeCommand: Command = defineCommand({
  name: 'merge',
  summary: "Join the JSON reports of a run's shards into one report",
  options: { reports: option('texts', '<reports..>', 'Operands', 'One for each shard'), ...OUTPUT_OPTIONS },
  examples: [['merge shard-*.json --html report.html', 'Join the runs that had --shard I/N and --json-file']],
  async run(read): Promise<number> {
    const { reports = [], ...flags } = read();
    const { mergeShards } = await import('../report/merge/job.ts');
    const { mayBeBaseline } = await import('../jobs/merge-baseline.ts');
    const { expandPattern } = await import('../jobs/patterns.ts');

    // A pattern that matches nothing ends in a report too, and that must not replace a shard's either.
    const matches = await Promise.all(
      reports.map((pattern) =>
        expandPattern(pattern, 'Name the report of every shard.').catch(keepUserError),
      ),
    );
    const paths = matches.flatMap((match) => (match instanceof UserError ? [] : match));
    refuseReplacing(flags, paths);

    const { jsonFile } = flags;
    const baseline = jsonFile !== undefined && mayBeBaseline(jsonFile, paths) ? jsonFile : undefined;

    return runWithOutputs({ ...flags, baseline }, async ({ signal }): Promise<Report> => {
      const unmatched = matches.find((match) => match instanceof UserError);
      if (unmatched !== undefined) throw unmatched;

      const report = await mergeShards(paths);
      if (await wasInterrupted(signal)) signal.throwIfAborted();
      return report;
    });
  },
});
