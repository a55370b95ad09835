import { option } from '../model/option-table.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const initCommand: Command = defineCommand({
  name: 'init',
  summary: 'Start a problem from a small working example',
  options: { folder: option('text', '<folder>', 'Operands', 'Where to write it'), json: JSON_OPTION },
  required: ['folder'],
  examples: [['init my-problem', 'Write its problem file, statement and solutions into my-problem/']],
  run(read): Promise<number> {
    const { json, folder } = read();

    return runPlain(json, async ({ signal }) => {
      const { initProblem } = await import('../jobs/init.ts');
      const { commandLine, flagWords } = await import('../jobs/replay.ts');
      const files = await initProblem(folder, signal);
      const next = commandLine(['verify', ...flagWords('-p', folder)]);

      return {
        fields: { folder, files },
        text: `${files.map((path) => `Wrote ${path}\n`).join('')}Check it with: ${next}\n`,
      };
    });
  },
});
