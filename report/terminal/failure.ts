import type { Difference } from '../../model/comparison.ts';
import { printable } from '../../model/printable.ts';
import type { CaseResult, Excerpt, FailureDetail } from '../../model/result.ts';
import { formatCount, formatSize } from '../../model/units.ts';
import { linesOf } from '../excerpt.ts';
import { clip, firstLine, formatMemory, formatTime, printableName, timeMsOf } from '../summary.ts';
import { INDENT, indented, padEnd, paint, paintVerdict } from './style.ts';

const LINE_CHARACTERS = 100;
/** An excerpt of one line may wrap. */
const LONE_LINE_CHARACTERS = 240;
const CASE_LINES = 8;

interface ExcerptView {
  readonly lineLimit: number;
  /** The line to keep in view and mark. */
  readonly markedLine?: number;
  /** The character of that line to keep in view, from 0. */
  readonly markedColumn?: number;
}

export function excerptBlock(title: string, excerpt: Excerpt | null, view: ExcerptView): string[] {
  if (excerpt === null) return [];
  const { lineLimit, markedLine, markedColumn = 0 } = view;
  const lines = linesOf(excerpt.text);
  if (lines.length === 0) return [`${INDENT}${paint.bold(title)} ${paint.dim('(empty)')}`];
  const wantedStart = (markedLine ?? 0) - excerpt.firstLine - (lineLimit >> 1);
  const start = Math.max(0, Math.min(wantedStart, lines.length - lineLimit));
  const shown = lines.slice(start, start + lineLimit).map(printable);
  const width = lines.length === 1 ? LONE_LINE_CHARACTERS : LINE_CHARACTERS;
  const isWhole =
    excerpt.isWhole && shown.length === lines.length && shown.every((line) => line.length <= width);
  const numberWidth = Math.max(2, String(excerpt.firstLine + start + shown.length).length);
  return [
    INDENT + paint.bold(title) + (isWhole ? '' : paint.dim(` (part of ${formatSize(excerpt.totalBytes)})`)),
    ...shown.map((line, offset) => {
      const lineNumber = excerpt.firstLine + start + offset;
      const margin = String(lineNumber).padStart(numberWidth);
      const gutter = lineNumber === markedLine ? paint.red(`${margin} >`) : paint.dim(`${margin} │`);
      const isFarIn = lineNumber === markedLine && markedColumn > width - 20;
      return `${INDENT}${gutter} ${clip(isFarIn ? `…${line.slice(markedColumn - width / 2)}` : line, width)}`;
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

/** Where the wrong value stands in its line. An earlier difference of text may be within the tolerance. */
function wrongColumn({ expected, actual }: FailureDetail, difference: Difference): number {
  const [left = '', right = ''] = [expected, actual].map((excerpt) =>
    printable((excerpt && linesOf(excerpt.text)[difference.line - excerpt.firstLine]) ?? ''),
  );
  let column = 0;
  while (column < right.length && left[column] === right[column]) column += 1;
  const value = difference.actual ?? '';
  return Math.max(column, right.indexOf(value, column - value.length));
}

export function detailLines(
  detail: FailureDetail,
  difference: Difference | undefined,
  lineLimit: number,
): string[] {
  const view = {
    lineLimit,
    markedLine: difference?.line,
    markedColumn: difference && wrongColumn(detail, difference),
  };
  return [
    ...excerptBlock('Input', detail.input, { lineLimit }),
    ...excerptBlock('Expected', detail.expected, view),
    ...excerptBlock('Output', detail.actual, view),
    ...logBlock('Transcript', detail.transcript, 2 * lineLimit),
    ...logBlock('Stderr', detail.stderr, lineLimit),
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
  return [
    caseLine(result, name),
    ...indented(result.message),
    ...(result.detail ? detailLines(result.detail, result.difference, CASE_LINES) : []),
  ];
}
