import { vi } from 'vitest';
import type { ProblemEvent } from '../../model/event.ts';
import type { Report } from '../../model/report.ts';
import { createTerminalDisplay } from '../../report/terminal/display.ts';
import { paint } from '../../report/terminal/style.ts';

/** All that the display prints to pipes for these events and then this report. */
export function terminalText(report: Report | null, events: readonly ProblemEvent[] = []) {
  let text = '';
  const write = (chunk: string | Uint8Array) => {
    text += chunk;
    return true;
  };
  paint.level = 0;
  const stderr = vi.spyOn(process.stderr, 'write').mockImplementation(write);
  const display = createTerminalDisplay({ write } as NodeJS.WriteStream);
  for (const event of events) display.emit({ ...event, problem: 'sum' });
  display.finish(report);
  stderr.mockRestore();
  return text;
}
