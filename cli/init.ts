import type { Argv } from 'yargs';
import { type Command, defineCommand } from './command.ts';
import { type JsonFlag, runPlain, withJsonFlag } from './plain-output.ts';

export const initCommand: Command = defineCommand({
  usage: 'init <folder>',
  summary: 'Start a problem',
  flags: (parser): Argv<JsonFlag & { folder: string }> =>
    withJsonFlag(parser).positional('folder', {
      type: 'string',
      demandOption: true,
      describe: 'Where to write it',
    }),
  run: (flags): Promise<number> =>
    runPlain(flags, async () => {
      const { writeStarterProblem } = await import('../problem/formats/judgekit/starter.ts');
      const { commandLine, flagWords } = await import('../jobs/replay.ts');
      const files = writeStarterProblem(flags.folder);
      const next = commandLine(['verify', ...flagWords('-p', flags.folder)]);
      return {
        fields: { folder: flags.folder, files },
        text: `${files.map((path) => `Wrote ${path}\n`).join('')}Check it with: ${next}\n`,
      };
    }),
});
