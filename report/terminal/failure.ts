import { printable } from '../../model/printable.ts';
import type { CaseResult, Excerpt, FailureDetail } from '../../model/result.ts';
import { formatCount, formatSize } from '../../model/units.ts';
import { linesOf } from '../excerpt.ts';
import { clip, firstLine, formatMemory, formatTime, printableName, timeMsOf } from '../summary.ts';
import { INDENT, indented, padEnd, paint, paintVerdict } from './style.ts';

const LINE_CHARACTERS = 100;
const CASE_LINES = 8;

interface ExcerptView {
  readonly lineLimit: number;
  /** The line to keep in view and mark. */
  readonly markedLine?: number;
}

export function excerptBlock(title: string, excerpt: Excerpt | null, view: ExcerptView): string[] {
  if (excerpt === null) return [];
  const { lineLimit, markedLine } = view;
  const lines = linesOf(excerpt.text);
  if (lines.length === 0) return [`${INDENT}${paint.bold(title)} ${paint.dim('(empty)')}`];
  const wantedStart = (markedLine ?? 0) - excerpt.firstLine - (lineLimit >> 1);
  const start = Math.max(0, Math.min(wantedStart, lines.length - lineLimit));
  const shown = lines.slice(start, start + lineLimit).map(printable);
  const isWhole =
    excerpt.isWhole && shown.length === lines.length && shown.every((line) => line.length <= LINE_CHARACTERS);
  const numberWidth = Math.max(2, String(excerpt.firstLine + start + shown.length).length);
  return [
    INDENT + paint.bold(title) + (isWhole ? '' : paint.dim(` (part of ${formatSize(excerpt.totalBytes)})`)),
    ...shown.map((line, offset) => {
      const lineNumber = excerpt.firstLine + start + offset;
      const margin = String(lineNumber).padStart(numberWidth);
      const gutter = lineNumber === markedLine ? paint.red(`${margin} >`) : paint.dim(`${margin} │`);
      return `${INDENT}${gutter} ${clip(line, LINE_CHARACTERS)}`;
    }),
  ];
}

/** The end of a log, where the cause usually is. */
function logBlock(title: string, log: string | null, lineLimit: number): string[] {
  const lines = linesOf(log?.trimEnd() ?? '');
  if (lines.length === 0) return [];
  const note = lines.length > lineLimit ? paint.dim(` (last ${formatCount(lineLimit, 'line')})`) : '';
  return [
    INDENT + paint.bold(title) + note,
    ...lines
      .slice(-lineLimit)
      .map((line) => `${INDENT}${paint.dim('   │')} ${clip(printable(line), 2 * LINE_CHARACTERS)}`),
  ];
}

export function detailLines(detail: FailureDetail, view: ExcerptView): string[] {
  return [
    ...excerptBlock('Input', detail.input, { lineLimit: view.lineLimit }),
    ...excerptBlock('Expected', detail.expected, view),
    ...excerptBlock('Output', detail.actual, view),
    ...logBlock('Transcript', detail.transcript, 2 * view.lineLimit),
    ...logBlock('Stderr', detail.stderr, view.lineLimit),
    `${INDENT}${paint.dim('Run it again:')} ${printable(detail.replay)}`,
  ];
}

export function caseLine(result: CaseResult, name: string = result.name): string {
  const usage = formatTime(timeMsOf(result)).padStart(7) + formatMemory(result.peakBytes).padStart(8);
  return `${paintVerdict(result.verdict, result.verdict.padEnd(3))} ${padEnd(printableName(name), 16)} ${paint.dim(usage)}`;
}

export function briefFailure(result: CaseResult): string {
  return `${caseLine(result)}  ${clip(printable(firstLine(result.message)), LINE_CHARACTERS)}`.trimEnd();
}

export function fullFailure(result: CaseResult, name: string = result.name): string[] {
  const view = { lineLimit: CASE_LINES, markedLine: result.difference?.line };
  return [
    caseLine(result, name),
    ...indented(result.message),
    ...(result.detail ? detailLines(result.detail, view) : []),
  ];
}
