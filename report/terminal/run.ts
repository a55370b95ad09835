import { displayPath } from '../../model/locations.ts';
import type { RunReport } from '../../model/run-report.ts';
import { formatMemory, formatTime, printableName } from '../summary.ts';
import { indented, noticeLine, paint, paintTone } from './style.ts';

/** What follows a program's own output. The verdict is the last line. */
export function runLines(report: RunReport): string[] {
  const { verdict, message, solution, cpuMs, wallMs, peakBytes, savedPath, notices } = report;
  const label = paintTone(report.ok ? 'good' : verdict === 'JE' ? 'unsure' : 'bad', verdict.padEnd(3));
  const subject = printableName(report.case === null ? solution : `${solution} on ${report.case}`);
  const usage = [formatTime(cpuMs ?? wallMs), formatMemory(peakBytes)].filter(Boolean).join(' · ');

  return [
    ...indented(message),
    ...notices.map(noticeLine),
    ...(savedPath === null ? [] : [`The input is saved as ${printableName(displayPath(savedPath))}.`]),
    `${label} ${subject}${verdict === 'CE' ? ' did not compile' : `  ${paint.dim(usage)}`}`,
  ];
}
