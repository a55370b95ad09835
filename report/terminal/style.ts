import { Chalk, type ChalkInstance, supportsColor } from 'chalk';
import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../../model/printable.ts';
import type { Verdict } from '../../model/result.ts';
import { formatCount } from '../../model/units.ts';
import type { Tone } from '../headline.ts';

export const paint: ChalkInstance = new Chalk({ level: supportsColor && !process.env.NO_COLOR ? 1 : 0 });

export const INDENT = '    ';

const TONE_COLOURS = { good: 'green', bad: 'red', unsure: 'yellow' } as const;
const VERDICT_COLOURS = {
  AC: 'green',
  WA: 'red',
  TLE: 'yellow',
  MLE: 'yellow',
  OLE: 'yellow',
  RE: 'magenta',
  CE: 'magenta',
  JE: 'cyan',
  RAN: 'blue',
} as const;

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches our own colour codes
const COLOUR_CODES = /\x1b\[\d+m/g;

export function paintTone(tone: Tone, text: string): string {
  return paint.bold[TONE_COLOURS[tone]](text);
}

export function paintVerdict(verdict: Verdict, text: string = verdict): string {
  return paint[VERDICT_COLOURS[verdict]](text);
}

export function measureWidth(text: string): number {
  let width = 0;
  for (const character of text.replace(COLOUR_CODES, ''))
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** Cuts a line to one row. Its colour codes are all kept, so that none is left switched on. */
export function clipToWidth(line: string, columnCount: number): string {
  const spaced = line.replaceAll('\t', ' ');
  if (measureWidth(spaced) <= columnCount) return spaced;

  let width = 0;
  const keepIfFitting = (piece: string): string => {
    const pieceWidth = measureWidth(piece);
    width += pieceWidth;
    return pieceWidth === 0 || width < columnCount ? piece : '';
  };
  return `${spaced.replace(new RegExp(`${COLOUR_CODES.source}|.`, 'gu'), keepIfFitting)}…`;
}

export function padEnd(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - measureWidth(text)));
}

/** Whether a line can be redrawn there. */
export function isLiveTerminal({ isTTY }: NodeJS.WriteStream): boolean {
  return isTTY && process.env.TERM !== 'dumb';
}

export function noticeLine(notice: string): string {
  return `${paint.yellow('Note:')} ${printable(notice)}`;
}

/** A message from anywhere, as indented lines. */
export function indented(message: string, lineLimit = 40): string[] {
  if (message.trim() === '') return [];

  const lines = printable(message.trimEnd()).split('\n');
  const rest = lines.length - lineLimit;
  return [
    ...lines.slice(0, lineLimit),
    ...(rest > 0 ? [paint.dim(`… ${formatCount(rest, 'more line')}`)] : []),
  ].map((line) => INDENT + line);
}

/** The first row is the heading. A column with nothing under its heading is left out. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.slice(1).some((row) => row[column])
      ? rows.reduce((width, row) => Math.max(width, measureWidth(row[column] ?? '')), 0)
      : 0,
  );
  const [heading = '', ...body] = rows.map((row) =>
    widths
      .flatMap((width, column) => (width === 0 ? [] : [padEnd(row[column] ?? '', width)]))
      .join('  ')
      .trimEnd(),
  );
  return [paint.dim(heading), ...body];
}
