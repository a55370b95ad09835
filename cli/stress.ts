import { STRESS_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const stressCommand: Command = defineCommand({
  name: 'stress',
  summary: 'Hunt for a failing input, then shrink it',
  options: { ...STRESS_OPTIONS, watch, ...OUTPUT_OPTIONS },
  hidden: ['--count', '--case'],
  examples: [
    ["stress sol.cpp --reference brute.py --input 'n:1..1000; a[n]:-1e9..1e9'"],
    ['stress sol.py -p pca-first'],
  ],
  async run(read): Promise<number> {
    const { runStress } = await import('../jobs/stress/job.ts');
    const flags = read({ ...OUTPUT_OPTIONS, watch });
    if (!flags.watch) return runWithOutputs(flags, (control) => runStress(read(STRESS_OPTIONS), control));

    const { watchReports } = await import('./watch/reports.ts');
    const options = read(STRESS_OPTIONS);
    return watchReports(flags, { job: 'stress', options, usesCases: false }, (control) =>
      runStress(options, control),
    );
  },
});
