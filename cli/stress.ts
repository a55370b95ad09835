import { STRESS_OPTIONS, type StressOptions } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { isAttended, OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const stressCommand: Command = defineCommand({
  name: 'stress',
  summary: 'Find a failing input, then make it as small as possible',
  options: { ...STRESS_OPTIONS, watch, ...OUTPUT_OPTIONS },
  hidden: ['--count', '--case'],
  mainFlags: [
    '--reference',
    '--input',
    '--generator',
    '--problem',
    '--time-limit',
    '--duration',
    '--from',
    '--find',
  ],
  examples: [
    ['stress sol.cpp --reference brute.py', 'Compare it with a brute force, on inputs like the samples'],
    ["stress sol.cpp --reference brute.py --input 'n:1..9; a[n]:0..9'", 'Say what the inputs look like'],
    ['stress sol.cpp', 'With only the samples, look for crashes, overflow and passed limits'],
    [
      'stress sol.cpp --reference brute.py --generator gen.py',
      'Take the inputs from a generator of your own',
    ],
    ["stress sol.cpp --find slow --input 'n:1..2e5; a[n]:1..1e9'", 'Look for the slowest input'],
  ],
  adviseOnExtra: (word) =>
    `stress takes one solution. To compare it with a brute force, write --reference ${word}.`,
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
