import { STRESS_OPTIONS, type StressOptions } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { isAttended, OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const stressCommand: Command = defineCommand({
  name: 'stress',
  summary: 'Hunt for a failing input, then shrink it',
  options: { ...STRESS_OPTIONS, watch, ...OUTPUT_OPTIONS },
  hidden: ['--count', '--case'],
  examples: [
    ["stress sol.cpp --reference brute.py --input 'n:1..1000; a[n]:-1e9..1e9'"],
    ['stress sol.py -p pca-first'],
    ['stress sol.cpp'],
  ],
  async run(read): Promise<number> {
    const { runStress } = await import('../jobs/stress/job.ts');
    const flags = read({ ...OUTPUT_OPTIONS, watch });
    const readOptions = (): StressOptions => ({ ...read(STRESS_OPTIONS), isAttended: isAttended(flags) });
    if (!flags.watch) return runWithOutputs(flags, (control) => runStress(readOptions(), control));

    const { watchReports } = await import('./watch/reports.ts');
    const options = readOptions();
    return watchReports(flags, { job: 'stress', options, usesCases: false }, (control) =>
      runStress(options, control),
    );
  },
});
