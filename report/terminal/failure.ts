import type { Diagnosed } from '../../model/diagnosis.ts';
import { printable } from '../../model/printable.ts';
import type { CaseResult, Excerpt, FailureDetail } from '../../model/result.ts';
import { formatCount, formatSize } from '../../model/units.ts';
import { splitLines } from '../excerpt.ts';
import { listSubtestExcerpts, wordSubtest } from '../subtest.ts';
import { clip, firstLine, formatMemory, formatTime, pickTimeMs, printableName } from '../summary.ts';
import { causeLines } from './cause.ts';
import { INDENT, indented, measureWidth, padEnd, paint, paintVerdict } from './style.ts';

const LINE_CHARACTERS = 100;
/** An excerpt with only one line may be longer, and wrap. */
const LONE_LINE_CHARACTERS = 240;
export const CASE_LINES = 8;
/** The column of case names is as wide as the longest, within these bounds. */
const NAME_COLUMNS = { least: 16, most: 48 } as const;

/** The line that starts a crash report of a sanitizer, Java or Node, whose last lines say little. */
const CRASH_HEADLINE = /^==\d+==\s*(ERROR|WARNING): |^Exception in thread |^\w*Error( \[\w+\])?: /;

/** The line of the first difference, and how many shown characters come before it there. */
function locateFocus({ text, firstLine, focus }: Excerpt): { markedLine?: number; markedColumn?: number } {
  if (focus === undefined) return {};
  const before = text.slice(0, focus).split('\n');
  return { markedLine: firstLine + before.length - 1, markedColumn: printable(before.at(-1) ?? '').length };
}

export function excerptBlock(title: string, excerpt: Excerpt | null, lineLimit: number): string[] {
  if (excerpt === null) return [];

  const { markedLine, markedColumn = 0 } = locateFocus(excerpt);
  const lines = splitLines(excerpt.text);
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

/** The end of a log, where the cause usually is, or else the start of the crash report that ends it. */
function logBlock(title: string, log: string | null, lineLimit: number): string[] {
  const lines = splitLines(log?.trimEnd() ?? '');
  if (lines.length === 0) return [];

  const tailStart = Math.max(0, lines.length - lineLimit);
  const headline = lines.findLastIndex((line) => CRASH_HEADLINE.test(line));
  const start = headline < 0 ? tailStart : Math.min(headline, tailStart);
  const part =
    start === tailStart
      ? `last ${formatCount(lineLimit, 'line')}`
      : `${lineLimit} of ${formatCount(lines.length, 'line')}`;

  return [
    INDENT + paint.bold(title) + (lines.length > lineLimit ? paint.dim(` (${part})`) : ''),
    ...lines
      .slice(start, start + lineLimit)
      .map((line) => `${INDENT}${paint.dim('   │')} ${clip(printable(line), 2 * LINE_CHARACTERS)}`),
  ];
}

/** Whole, it is cut neither in length nor in width. */
export function stderrBlock(stderr: string, lineLimit: number, isWhole = false): string[] {
  if (!isWhole) return logBlock('Stderr', stderr, lineLimit);
  const lines = splitLines(stderr.trimEnd()).map(
    (line) => `${INDENT}${paint.dim('   │')} ${printable(line)}`,
  );
  return lines.length === 0 ? [] : [INDENT + paint.bold('Stderr'), ...lines];
}

export function detailLines(detail: FailureDetail, lineLimit: number, isVerbose = false): string[] {
  return [
    ...excerptBlock('Input', detail.input, lineLimit),
    ...excerptBlock('Expected', detail.expected, lineLimit),
    ...excerptBlock('Output', detail.actual, lineLimit),
    ...logBlock('Transcript: > to the solution, < from it', detail.transcript, 2 * lineLimit),
    ...stderrBlock(detail.stderr, lineLimit, isVerbose),
    `${INDENT}${paint.dim('Run it again:')} ${printable(detail.replay)}`,
  ];
}

export function subtestLines({ subtest }: Diagnosed, lineLimit: number = CASE_LINES): string[] {
  if (subtest === undefined) return [];
  return [
    INDENT + paint.yellow(wordSubtest(subtest)),
    ...listSubtestExcerpts(subtest).flatMap(([title, excerpt]) => excerptBlock(title, excerpt, lineLimit)),
  ];
}

export function measureNameColumn(names: readonly string[]): number {
  const widest = names.reduce((width, name) => Math.max(width, measureWidth(printableName(name))), 0);
  return Math.min(Math.max(widest, NAME_COLUMNS.least), NAME_COLUMNS.most);
}

export function caseLine(
  result: CaseResult,
  name: string = result.name,
  nameWidth: number = NAME_COLUMNS.least,
): string {
  const usage =
    formatTime(pickTimeMs(result), result.reused).padStart(7) + formatMemory(result.peakBytes).padStart(8);
  return `${paintVerdict(result.verdict, result.verdict.padEnd(3))} ${padEnd(printableName(name), nameWidth)} ${paint.dim(usage)}`;
}

export function briefFailure(result: CaseResult, nameWidth: number): string {
  return `${caseLine(result, result.name, nameWidth)}  ${clip(printable(firstLine(result.message)), LINE_CHARACTERS)}`.trimEnd();
}

export function fullFailure(
  result: CaseResult,
  name: string = result.name,
  isVerbose = false,
  nameWidth?: number,
): string[] {
  return [
    caseLine(result, name, nameWidth),
    ...indented(result.message),
    ...causeLines(result),
    ...subtestLines(result),
    ...(result.detail
      ? detailLines(result.detail, CASE_LINES, isVerbose)
      : stderrBlock(result.stderr ?? '', CASE_LINES, isVerbose)),
  ];
}
