import { SINGLE_RUN_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION } from './plain-output.ts';
import { WATCH_OPTION } from './watch/option.ts';

export const runCommand: Command = defineCommand({
  name: 'run',
  summary: 'Run a solution on the keyboard, a pipe or one case',
  options: { ...SINGLE_RUN_OPTIONS, watch: WATCH_OPTION, json: JSON_OPTION },
  mainFlags: ['--case', '--save', '--watch', '--debug'],
  examples: [
    ['run sol.cpp', 'Type the input, and end it with Ctrl-D'],
    ['run sol.cpp --save < big.txt', 'Run it on a file, and keep that input as a case'],
    ['run sol.py --case 2 --watch', 'Run it on one case, and again at each save'],
  ],
  adviseOnExtra: (word) => `run takes one solution. To give it a file as its input, write < ${word}.`,
  async run(read): Promise<number> {
    const { json = false, watch = false, ...options } = read();
    const isAttended = !json && process.stderr.isTTY === true;
    return (await import('./run-attached.ts')).runAttached({ ...options, isAttended }, { json, watch });
  },
});
