import { VERIFY_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';

export const verifyCommand: Command = defineCommand({
  name: 'verify',
  summary: "Check a problem's samples, cases, checker, solutions and limits",
  options: { ...VERIFY_OPTIONS, ...OUTPUT_OPTIONS },
  examples: [
    ['verify', 'The problem in this folder'],
    ['verify -p pca-first --ignore-guarantees', 'See why it needs them'],
  ],
  async run(read): Promise<number> {
    const { runVerify } = await import('../jobs/verify/job.ts');
    return runWithOutputs(read(OUTPUT_OPTIONS), (control) => runVerify(read(VERIFY_OPTIONS), control));
  },
});
