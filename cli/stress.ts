import type { Argv } from 'yargs';
import type { StressOptions } from '../model/options.ts';
import { parseDurationMs } from '../model/units.ts';
import { type Command, defineCommand } from './command.ts';
import { valued } from './flag-kinds.ts';
import { type JudgeFlags, judgeOptionsOf, shardOf, wholeNumberOf, withJudgeFlags } from './judge-flags.ts';
import { type OutputFlags, runWithOutputs, withOutputFlags } from './outputs.ts';

interface StressFlags extends JudgeFlags, OutputFlags {
  readonly solution?: string;
  readonly command?: string;
  readonly reference?: string;
  readonly input?: string;
  readonly generator?: string;
  readonly 'generator-args'?: string;
  readonly validator?: string;
  readonly runs?: string;
  readonly duration?: string;
  readonly from?: string;
  readonly save?: string;
  readonly shard?: string;
}

const GROUP = 'Search:';

function stressOptionsOf(flags: StressFlags): StressOptions {
  const { solution, command, reference, input, generator, validator, duration, from, save } = flags;
  return {
    ...judgeOptionsOf(flags),
    ...{ solution, command, reference, input, generator, validator, from, save },
    generatorArgs: flags['generator-args'],
    runs: wholeNumberOf(flags.runs, '--runs'),
    durationMs: duration === undefined ? undefined : parseDurationMs(duration, '--duration'),
    shard: shardOf(flags.shard),
  };
}

export const stressCommand: Command = defineCommand({
  usage: 'stress [solution]',
  summary: 'Hunt for a failing input, then shrink it',
  flags: (parser): Argv<StressFlags> =>
    withOutputFlags(
      withJudgeFlags(
        parser.options({
          reference: valued(GROUP, 'A program that gives right answers, however slowly'),
          input: valued(GROUP, 'A description of the input, or @FILE'),
          generator: valued(GROUP, 'A program that prints one input'),
          'generator-args': valued(GROUP, 'Such as "{seed} {1..50}" (default: {seed})'),
          validator: valued(GROUP, 'A program that exits with 0 or 42 for a valid input'),
          runs: valued(GROUP, 'Stop after this many inputs'),
          duration: valued(GROUP, 'Stop after this long (default: 10s, unless --runs is given)'),
          from: valued(GROUP, 'Shrink this failing input instead of searching'),
          save: valued(GROUP, 'Save the case in this folder'),
          shard: valued(GROUP, 'Run only part I of N, such as 1/4; needs --seed'),
        }),
      ),
    )
      .positional('solution', { type: 'string', describe: 'A source file or an executable' })
      .options({
        command: { ...valued('Running:', 'Stress this command, run in the current folder'), alias: 'c' },
      })
      .hide('count')
      .hide('case')
      .example("$0 stress sol.cpp --reference brute.py --input 'n:1..1000; a[n]:-1e9..1e9'", '')
      .example('$0 stress sol.py -p pca-first', '') as unknown as Argv<StressFlags>,
  run: async (flags): Promise<number> => {
    const { runStress } = await import('../jobs/stress/job.ts');
    return runWithOutputs(flags, (control) => runStress(stressOptionsOf(flags), control));
  },
});
