import { vi } from 'vitest';
import type { Report } from '../../model/report.ts';
import { createTerminalDisplay } from '../../report/terminal/display.ts';
import { paint } from '../../report/terminal/style.ts';

/** All that the display prints to pipes for this report. */
export function terminalText(report: Report) {
  let text = '';
  const write = (chunk: string | Uint8Array) => {
    text += chunk;
    return true;
  };
  paint.level = 0;
  const stderr = vi.spyOn(process.stderr, 'write').mockImplementation(write);
  createTerminalDisplay({ write } as NodeJS.WriteStream).finish(report);
  stderr.mockRestore();
  return text;
}
