// Decides which line of the answer stands beside which line of the output, and what is marked in each.
import { diffArrays } from 'diff';
import type { TextRange } from '../../model/comparison.ts';
import type { Excerpt } from '../../model/result.ts';
import { isCutAtEnd } from './blocks.ts';

const EDIT_LIMIT = 40;
const CONTEXT_LINES = 3;
const SEPARATORS = /([\s[\]{},:]+)/;

export interface Line {
  readonly number: number;
  readonly text: string;
  /** `\n`, `\r\n` or nothing. A mark can reach into it. */
  readonly ending: string;
  /** The excerpt ends inside this line. */
  readonly isCut: boolean;
  readonly marks: readonly TextRange[];
}

/** `missing` where the text has no such line, and `left-out` where the excerpt does not hold it. */
export type Cell = Line | 'missing' | 'left-out';
export type Row = readonly [expected: Cell, actual: Cell];

export function isLine(cell: Cell): cell is Line {
  return typeof cell !== 'string';
}

export function hasMark(cell: Cell): boolean {
  return isLine(cell) && cell.marks.length > 0;
}

function readLines(excerpt: Excerpt): Line[] {
  const pieces = excerpt.text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  let offset = 0;
  const lines = pieces.map((piece, index): Line => {
    const ending = piece.endsWith('\r\n') ? '\r\n' : piece.endsWith('\n') ? '\n' : '';
    const marks = (excerpt.marks ?? [])
      .filter(({ start, end }) => start < offset + piece.length && end > offset)
      .map(({ start, end }) => ({ start: Math.max(0, start - offset), end: end - offset }));
    offset += piece.length;
    const text = piece.slice(0, piece.length - ending.length);
    return { number: excerpt.firstLine + index, text, ending, isCut: !ending && isCutAtEnd(excerpt), marks };
  });

  // The stump of a last line would look like a difference.
  return lines.filter((line, index) => !line.isCut || index === 0 || hasMark(line));
}

/** Wrong words in a row share one mark, so that a long line that is all wrong costs the page one element. */
function markWords(cell: Cell, other: Cell): Cell {
  if (!isLine(cell) || other === 'left-out') return cell;
  if (isLine(other) && cell.text === other.text) return hasMark(cell) ? { ...cell, marks: [] } : cell;

  // Words are at even indexes, and the separators between them at odd ones.
  const pieces = cell.text.trimEnd().split(SEPARATORS);
  const otherPieces = isLine(other) ? other.text.trimEnd().split(SEPARATORS) : [];
  const knownCount = Math.min(
    pieces.length - (cell.isCut ? 2 : 0),
    isLine(other) && other.isCut ? otherPieces.length - 2 : pieces.length,
  );
  const differs = (index: number): boolean =>
    index < knownCount && Boolean(pieces[index]) && pieces[index] !== otherPieces[index];

  const marks: { start: number; end: number }[] = [];
  let end = 0;
  for (const [index, piece] of pieces.entries()) {
    const start = end;
    end += piece.length;
    if (!differs(index) && !(index % 2 === 1 && differs(index - 1) && differs(index + 1))) continue;
    const last = marks.at(-1);
    if (last?.end === start) last.end = end;
    else marks.push({ start, end });
  }
  return { ...cell, marks };
}

function markByText([left, right]: Row): Row {
  return [markWords(left, right), markWords(right, left)];
}

/** For an output that is the answer with some lines added, or with some dropped. Null for any other. */
function alignLines(expected: readonly Line[], actual: readonly Line[]): Row[] | null {
  const surplus = Math.abs(expected.length - actual.length);
  if (surplus === 0 || surplus > EDIT_LIMIT) return null;
  const comparator = (left: Line, right: Line): boolean => left.text === right.text;
  const changes = diffArrays([...expected], [...actual], { comparator, maxEditLength: surplus });
  if (changes === undefined) return null;

  const [left, right] = [[...expected], [...actual]];
  const take = (lines: Line[]): Cell => lines.shift() ?? 'missing';
  const rows = changes.flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, () =>
      markByText([added ? 'missing' : take(left), removed ? 'missing' : take(right)]),
    ),
  );
  // Empty lines have no word to mark, so the comparison's marks show them better.
  return rows.some((row) => row.some(hasMark)) ? rows : null;
}

function findCell(excerpt: Excerpt, lines: readonly Line[], number: number): Cell {
  if (number < excerpt.firstLine) return 'left-out';
  return lines[number - excerpt.firstLine] ?? (isCutAtEnd(excerpt) ? 'left-out' : 'missing');
}

function findFocusLine({ text, firstLine, focus = 0 }: Excerpt): number {
  return firstLine + text.slice(0, focus).split('\n').length - 1;
}

/** Drops the rows at either end that only one excerpt holds, unless they are near a mark. */
function trimRows(rows: readonly Row[]): Row[] {
  const isWanted = (row: Row, index: number): boolean =>
    !row.includes('left-out') ||
    rows
      .slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1)
      .some((near) => near.some(hasMark));
  return rows.slice(Math.max(0, rows.findIndex(isWanted)), rows.findLastIndex(isWanted) + 1 || rows.length);
}

/**
 * The marks are the comparison's own, so nothing that it forgave is marked. Where there was no comparison, as after
 * a crash or under a checker program, words that differ are marked.
 */
export function pairLines(expected: Excerpt, actual: Excerpt): Row[] {
  const [left, right] = [readLines(expected), readLines(actual)];
  const aligned = expected.isWhole && actual.isWhole ? alignLines(left, right) : null;
  if (aligned !== null) return aligned;

  // Where line breaks do not count, a difference can be on far-apart lines of the two texts.
  const distance = findFocusLine(actual) - findFocusLine(expected);
  const shift = Math.abs(distance) > CONTEXT_LINES ? distance : 0;

  const first = Math.min(expected.firstLine + shift, actual.firstLine);
  const end = Math.max(expected.firstLine + shift + left.length, actual.firstLine + right.length);
  const rows = Array.from(
    { length: end - first },
    (_, index): Row => [
      findCell(expected, left, first + index - shift),
      findCell(actual, right, first + index),
    ],
  );
  const trimmed = trimRows(rows);
  return actual.marks === undefined ? trimmed.map(markByText) : trimmed;
}
