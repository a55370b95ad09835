import { CASE_OPTIONS, RUN_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const solveCommand: Command = defineCommand({
  name: 'solve',
  summary: "Print the reference's answer to the input on stdin",
  options: { problem: CASE_OPTIONS.problem, ...RUN_OPTIONS, json: JSON_OPTION },
  mainFlags: ['--problem'],
  examples: [['solve -p my-problem < 1.in', 'Print the answer to 1.in']],
  run(read): Promise<number> {
    const { json, ...options } = read();

    return runPlain(json, async (control) => {
      const { runSolve } = await import('../jobs/solve.ts');
      const { answer, notices } = await runSolve(options, process.stdin, control);
      return { fields: json ? { answer: new TextDecoder().decode(answer) } : {}, text: answer, notices };
    });
  },
});
