import { DESCRIBE_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const describeCommand: Command = defineCommand({
  name: 'describe',
  summary: "Guess an input description from a problem's inputs",
  options: { ...DESCRIBE_OPTIONS, json: JSON_OPTION },
  examples: [
    ['describe > input.txt', 'Save the guess, to correct it and pass it to stress as --input @input.txt'],
    ['describe -p package.zip', "Guess from a package's inputs"],
  ],
  run(read): Promise<number> {
    const { json, ...options } = read();

    return runPlain(json, async () => {
      const fields = await (await import('../jobs/describe.ts')).runDescribe(options);
      return { fields, text: `${fields.description}\n` };
    });
  },
});
