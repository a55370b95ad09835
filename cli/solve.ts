import type { Argv } from 'yargs';
import { type Command, defineCommand } from './command.ts';
import { judgeOptionsOf, type RunFlags, withProblemFlag, withRunFlags } from './judge-flags.ts';
import { type JsonFlag, runPlain, withJsonFlag } from './plain-output.ts';

export const solveCommand: Command = defineCommand({
  usage: 'solve',
  summary: "Print the reference's answer to the input on stdin",
  flags: (parser): Argv<RunFlags & JsonFlag> =>
    withJsonFlag(withRunFlags(withProblemFlag(parser))).example('$0 solve -p pca-first < input.json', ''),
  run: (flags): Promise<number> =>
    runPlain(flags, async (control) => {
      const { runSolve } = await import('../jobs/solve.ts');
      const { answer, notices } = await runSolve(judgeOptionsOf(flags), process.stdin, control);
      return {
        fields: flags.json ? { answer: new TextDecoder().decode(answer) } : {},
        text: answer,
        notices,
      };
    }),
});
