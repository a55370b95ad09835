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
  readonly baseline?: string;
  readonly 'max-slowdown'?: string;
  readonly watch?: boolean;
}

function testOptionsOf(flags: TestFlags): TestOptions {
  return {
    ...judgeOptionsOf(flags),
    solutions: flags.solutions,
    command: flags.command,
    failFast: flags['fail-fast'],
    shard: shardOf(flags.shard),
    baseline: flags.baseline,
    maxSlowdown: flags['max-slowdown'] === undefined ? undefined : Number(flags['max-slowdown']),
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
        baseline: valued('Reports:', 'Fail only for what got worse since this JSON report'),
        'max-slowdown': valued(
          'Reports:',
          'With --baseline, also fail a case this many times slower, such as 1.5',
        ),
        watch: switchFlag('Running:', 'Judge again whenever a solution or a case changes'),
      })
      .example('$0 test sol.cpp', 'The cases in test/, tests/ and this folder')
      .example('$0 test sol.py -p pca-first', 'A built-in problem') as unknown as Argv<TestFlags>,
  run: async (flags): Promise<number> => {
    if (flags.watch) return (await import('./watch/loop.ts')).watchTest(flags, testOptionsOf(flags));
    const { runTest } = await import('../jobs/test/job.ts');
    return runWithOutputs(flags, (control) => runTest(testOptionsOf(flags), control));
  },
});
