import type { ListenEvent } from '../jobs/listen/events.ts';
import { option } from '../model/option-table.ts';
import { printable } from '../model/printable.ts';
import { REPORT_SCHEMA } from '../model/report.ts';
import { renderJson } from '../report/json.ts';
import { type Command, defineCommand } from './command.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { withInterrupt } from './interrupt.ts';
import { flushStdout, print, writeStderr } from './streams.ts';

export const listenCommand: Command = defineCommand({
  name: 'listen',
  summary: 'Receive problems from the browser, through Competitive Companion',
  options: {
    port: option('count', '--port', 'Options', "The port (default: the first free one of the extension's)"),
    template: option(
      'text',
      '--template',
      'Options',
      'The file that each solution starts from (default: template.* here or in the configuration folder)',
      'FILE',
    ),
    once: option('switch', '--once', 'Options', 'End after one problem or contest'),
    json: option('switch', '--json', 'Options', 'Print a line of JSON for each event'),
  },
  examples: [
    ['listen --template template.cpp', 'Make a folder here for each problem, with its samples and this file'],
    ['listen --once', 'Take one problem or contest, then end'],
  ],
  async run(read): Promise<number> {
    const { json, ...options } = read();
    const { runListen } = await import('../jobs/listen/job.ts');
    const { describeEvent } = await import('../jobs/listen/describe.ts');

    const show = (event: ListenEvent): void => {
      if (json) print(renderJson({ schema: REPORT_SCHEMA, ...event }));
      else
        for (const line of describeEvent(event))
          (event.type === 'refused' ? writeStderr : print)(`${printable(line)}\n`);
    };
    const ending = await withInterrupt((signal) => runListen(process.cwd(), options, show, signal));
    await flushStdout();

    if (ending === 'interrupted') return EXIT_CODES.interrupted;
    return ending === 'complete' ? EXIT_CODES.passed : EXIT_CODES.fault;
  },
});
