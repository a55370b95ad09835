import { TEST_OPTIONS, type TestOptions } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { isAttended, OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const testCommand: Command = defineCommand({
  name: 'test',
  summary: "Judge programs on a problem's cases",
  options: { ...TEST_OPTIONS, watch, ...OUTPUT_OPTIONS },
  examples: [
    ['test sol.cpp', 'The cases in test/, tests/ and this folder'],
    ['test sol.py -p pca-first', 'A built-in problem'],
  ],
  async run(read): Promise<number> {
    const flags = read({
      ...OUTPUT_OPTIONS,
      baseline: TEST_OPTIONS.baseline,
      verbose: TEST_OPTIONS.verbose,
      watch,
    });
    const readOptions = (): TestOptions => ({ ...read(TEST_OPTIONS), isAttended: isAttended(flags) });
    if (flags.watch) return (await import('./watch/reports.ts')).watchTest(flags, readOptions());

    const { runTest } = await import('../jobs/test/job.ts');
    return runWithOutputs(flags, (control) =>
      runTest({ ...readOptions(), jsonFile: flags.jsonFile }, control),
    );
  },
});
