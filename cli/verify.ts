import { VERIFY_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const verifyCommand: Command = defineCommand({
  name: 'verify',
  summary: "Check a problem's samples, cases, checker, solutions and limits",
  options: { ...VERIFY_OPTIONS, watch, ...OUTPUT_OPTIONS },
  examples: [
    ['verify', 'The problem in this folder'],
    ['verify -p pca-first --ignore-guarantees', 'See why it needs them'],
  ],
  async run(read): Promise<number> {
    const { runVerify } = await import('../jobs/verify/job.ts');
    const flags = read({ ...OUTPUT_OPTIONS, watch });
    if (!flags.watch) return runWithOutputs(flags, (control) => runVerify(read(VERIFY_OPTIONS), control));

    const { watchReports } = await import('./watch/reports.ts');
    const options = read(VERIFY_OPTIONS);
    return watchReports(flags, { job: 'verify', options, usesCases: true }, (control) =>
      runVerify(options, control),
    );
  },
});
