import { option } from '../model/option-table.ts';
import { CASE_OPTIONS, GEN_INPUT_OPTIONS, RUN_OPTIONS } from '../model/options.ts';
import { formatCount } from '../model/units.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const genCommand: Command = defineCommand({
  name: 'gen',
  summary: "Write a problem's cases as files",
  options: {
    ...CASE_OPTIONS,
    input: GEN_INPUT_OPTIONS.input,
    out: option('text', '--out -o', 'Cases', 'The folder for GROUP-INDEX.in and .out', 'DIR'),
    ...RUN_OPTIONS,
    json: JSON_OPTION,
  },
  required: ['out'],
  mainFlags: ['--out', '--problem', '--input', '--count', '--seed'],
  examples: [
    ['gen -p my-problem --out cases', 'Write its inputs and answers into cases/'],
    ["gen --input 'n:2..9; tree(n)' --count 5 --out inputs", 'Write five random trees, with no problem'],
  ],
  run(read): Promise<number> {
    const { json, out, input, ...options } = read();

    return runPlain(json, async (control) => {
      if (input !== undefined) {
        const { writeInputs } = await import('../jobs/gen/inputs.ts');
        const { names, seed, notices } = await writeInputs({ ...options, input }, out, control.signal);
        return {
          fields: { seed, folder: out, count: names.length, cases: names },
          text: `Wrote ${formatCount(names.length, 'input')} to ${out}\n`,
          notices,
        };
      }

      const { runGen } = await import('../jobs/gen/job.ts');
      const { names, ...rest } = await runGen(options, out, control);
      return {
        fields: { ...rest, folder: out, count: names.length, cases: names },
        text: `Wrote ${formatCount(names.length, 'case')} to ${out}\n`,
      };
    });
  },
});
