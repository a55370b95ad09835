import type { StressReport } from '../../model/report.ts';
import { formatDuration } from '../../model/units.ts';
import { makeTextExcerpt } from '../excerpt.ts';
import { slowestNotes } from '../slowest.ts';
import { excerptBlock } from './failure.ts';
import { indented, paint } from './style.ts';

const INPUT_LINES = 5;

/** Past the time limit, the input has just been shown as the counterexample. */
export function slowestLines(report: StressReport): string[] {
  const { slowest, counterexample } = report;
  if (slowest === undefined) return [];

  const notes = indented(slowestNotes(report).join('\n'));
  if (counterexample !== null) return [...notes, ''];
  return [
    '',
    `${paint.bold('Slowest input')} ${formatDuration(slowest.cpuMs)}`,
    ...excerptBlock('Input', makeTextExcerpt(slowest.input), INPUT_LINES),
    ...notes,
    '',
  ];
}
