import { printable } from '../../model/printable.ts';
import type { Report } from '../../model/report.ts';
import { digestLines } from './digest.ts';
import type { Fitter } from './display.ts';
import { countRows, cutToScreen, measureScreen } from './screen.ts';

/** Where a report has run off the top of a terminal, this follows it with a digest on a fresh screen. */
export function createFitter(stream: NodeJS.WriteStream): Fitter {
  const printed: string[] = [];

  return {
    notePrinted: (lines): void => void (stream.isTTY && printed.push(...lines)),
    fit(report: Report, verdictLine: string): void {
      const screen = measureScreen(stream);
      if (screen === null) return;

      const whole = report.job === undefined ? printable(`judgekit: ${report.error}`).split('\n') : printed;
      if (countRows(whole, screen) <= screen.rowCount) return;

      const digest =
        report.job === undefined ? cutToScreen(whole, screen) : digestLines(report, verdictLine, screen);
      if (digest === null) return;

      // Clearing the screen would lose the end of the report, while this moves it into the scrollback.
      stream.write('\n'.repeat(stream.rows - 1));
      stream.cursorTo(0, 0);
      stream.write(`${digest.join('\n')}\n`);
    },
  };
}
