import { SINGLE_RUN_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION } from './plain-output.ts';
import { WATCH_OPTION } from './watch/option.ts';

export const runCommand: Command = defineCommand({
  name: 'run',
  summary: 'Build a program and run it on the keyboard, a pipe or one case',
  options: { ...SINGLE_RUN_OPTIONS, watch: WATCH_OPTION, json: JSON_OPTION },
  examples: [
    ['run sol.cpp', 'Type the input; Ctrl-D ends it'],
    ['run sol.cpp --save < big.txt', 'Keep the input as a case'],
    ['run sol.py --case 2 --watch', 'Run it again at each save'],
  ],
  async run(read): Promise<number> {
    const { json = false, watch = false, ...options } = read();
    const isAttended = !json && process.stderr.isTTY === true;
    return (await import('./run-attached.ts')).runAttached({ ...options, isAttended }, { json, watch });
  },
});
