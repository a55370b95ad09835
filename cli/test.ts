import type { Argv } from 'yargs';
import type { TestOptions } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { switchFlag, valued } from './flag-kinds.ts';
import { type JudgeFlags, judgeOptionsOf, shardOf, withJudgeFlags } from './judge-flags.ts';
import { type OutputFlags, runWithOutputs, withOutputFlags } from './outputs.ts';

interface TestFlags extends JudgeFlags, OutputFlags {
  readonly solutions?: string[];
  readonly command?: string;
  readonly 'fail-fast'?: boolean;
  readonly shard?: string;
}

function testOptionsOf(flags: TestFlags): TestOptions {
  return {
    ...judgeOptionsOf(flags),
    solutions: flags.solutions,
    command: flags.command,
    failFast: flags['fail-fast'],
    shard: shardOf(flags.shard),
  };
}

export const testCommand: Command = defineCommand({
  usage: 'test [solutions..]',
  summary: "Judge programs on a problem's cases",
  flags: (parser): Argv<TestFlags> =>
    withOutputFlags(withJudgeFlags(parser))
      .positional('solutions', { type: 'string', array: true, describe: 'Source files or executables' })
      .options({
        command: { ...valued('Running:', 'Judge this command, run in the current folder'), alias: 'c' },
        'fail-fast': switchFlag('Running:', 'Stop each solution at its first failure'),
        shard: valued('Cases:', 'Run only part I of N, such as 1/4'),
      })
      .example('$0 test sol.cpp', 'The cases in test/, tests/ and this folder')
      .example('$0 test sol.py -p pca-first', 'A built-in problem') as unknown as Argv<TestFlags>,
  run: async (flags): Promise<number> => {
    const { runTest } = await import('../judge/test/job.ts');
    return runWithOutputs(flags, (control) => runTest(testOptionsOf(flags), control));
  },
});
