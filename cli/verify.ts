import type { Argv } from 'yargs';
import type { VerifyOptions } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { switchFlag, valued } from './flag-kinds.ts';
import { type JudgeFlags, judgeOptionsOf, wholeNumberOf, withJudgeFlags } from './judge-flags.ts';
import { type OutputFlags, runWithOutputs, withOutputFlags } from './outputs.ts';

interface VerifyFlags extends JudgeFlags, OutputFlags {
  readonly runs?: string;
  readonly 'ignore-guarantees'?: boolean;
  /** Empty where no folder follows the flag. */
  readonly save?: string;
}

function verifyOptionsOf(flags: VerifyFlags): VerifyOptions {
  return {
    ...judgeOptionsOf(flags),
    runs: wholeNumberOf(flags.runs, '--runs'),
    ignoreGuarantees: flags['ignore-guarantees'],
    save: flags.save === '' ? true : flags.save,
  };
}

export const verifyCommand: Command = defineCommand({
  usage: 'verify',
  summary: "Check a problem's samples, cases, checker, solutions and limits",
  flags: (parser): Argv<VerifyFlags> =>
    withOutputFlags(withJudgeFlags(parser))
      .options({
        runs: valued('Hunts:', 'How many inputs each hunt tries; 0 for no hunts'),
        'ignore-guarantees': switchFlag('Hunts:', 'Hunt among the inputs that the guarantees turn away'),
        save: {
          ...valued('Hunts:', 'Save inputs that catch a survivor: in regressions/, or in this folder'),
          nargs: undefined,
        },
      })
      .example('$0 verify', 'The problem in this folder')
      .example(
        '$0 verify -p pca-first --ignore-guarantees',
        'See why it needs them',
      ) as unknown as Argv<VerifyFlags>,
  run: async (flags): Promise<number> => {
    const { runVerify } = await import('../jobs/verify/job.ts');
    return runWithOutputs(flags, (control) => runVerify(verifyOptionsOf(flags), control));
  },
});
