import { TEST_OPTIONS, type TestOptions } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { isAttended, OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const testCommand: Command = defineCommand({
  name: 'test',
  summary: "Judge a solution on a problem's cases, and say why it fails",
  options: { ...TEST_OPTIONS, watch, ...OUTPUT_OPTIONS },
  mainFlags: [
    '--problem',
    '--time-limit',
    '--memory-limit',
    '--tolerance',
    '--checker',
    '--watch',
    '--debug',
    '--verbose',
  ],
  examples: [
    ['test sol.cpp', 'Judge it on the cases in test/, tests/ and this folder'],
    ['test --watch', 'Judge the source that you saved last, and again at each save'],
    ['test sol.py -p package.zip', "Judge it on another judge's package"],
    ['test sol.cpp -t 1s -e 1e-6', 'Allow one second, and an error in real numbers'],
    ['test sol.cpp --baseline main.json --junit junit.xml', 'In CI, fail only for what got worse'],
  ],
  async run(read): Promise<number> {
    const flags = read({
      ...OUTPUT_OPTIONS,
      baseline: TEST_OPTIONS.baseline,
      verbose: TEST_OPTIONS.verbose,
      watch,
    });
    const readOptions = (): TestOptions => ({
      ...read(TEST_OPTIONS),
      isAttended: isAttended(flags),
      jsonFile: flags.jsonFile,
      skipsGroupDetails: !flags.json && flags.jsonFile === undefined && flags.html === undefined,
    });
    if (flags.watch) return (await import('./watch/reports.ts')).watchTest(flags, readOptions());

    const { runTest } = await import('../jobs/test/job.ts');
    return runWithOutputs(flags, (control) => runTest(readOptions(), control));
  },
});
