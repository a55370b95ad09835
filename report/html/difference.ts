import type { Difference, TextRange } from '../../model/comparison.ts';
import type { Excerpt } from '../../model/result.ts';
import { type Markup, markup } from '../markup.ts';
import { describeExtent, isCutAtEnd } from './blocks.ts';
import { type Cell, hasMark, isLine, type Line, pairLines, type Row } from './paired-lines.ts';

const ROW_LIMIT = 200;
const ROWS_BEFORE = 5;
const WHITESPACE_SIGNS: Readonly<Record<string, string>> = { ' ': '·', '\t': '→', '\n': '↵' };

function readMark({ text, ending }: Line, { start, end }: TextRange): string {
  return (text + ending).slice(start, end);
}

/** A mark that holds only whitespace is shown with signs. */
function showMark(marked: string): string {
  return marked.trim() === '' ? marked.replace(/\s/g, (space) => WHITESPACE_SIGNS[space] ?? space) : marked;
}

function markedText(line: Line): Markup {
  let done = 0;
  const parts = line.marks.map((mark) => {
    const before = line.text.slice(done, mark.start);
    done = mark.end;
    return markup`${before}<mark>${showMark(readMark(line, mark))}</mark>`;
  });
  return markup`${parts}${line.text.slice(done)}${line.isCut && '…'}`;
}

// The end tags of rows and cells are optional, and would be a third of the page.
function renderCell(cell: Cell): Markup {
  if (isLine(cell)) return markup`<td>${cell.number}<td>${markedText(cell)}`;
  return markup`<td><td class="${cell}">`;
}

function listMarked(cell: Cell): string[] {
  return isLine(cell) ? cell.marks.map((mark) => readMark(cell, mark)) : [];
}

function listNotes(rows: readonly Row[], actual: Excerpt, difference: Difference | undefined): string[] {
  const left = rows.flatMap(([cell]) => listMarked(cell));
  const right = rows.flatMap(([, cell]) => listMarked(cell));
  const markCount = Math.max(left.length, right.length);
  const isCompared = actual.marks !== undefined;
  const isPaired = rows.every((row) => !row.includes('missing'));
  return [
    !isCompared && markCount > 0 && 'Words that differ are marked. Not all of them need be wrong.',
    isCompared &&
      isPaired &&
      markCount <= (difference?.followingCount ?? 0) &&
      'Not every difference is marked.',
    [...left, ...right].some((marked) => showMark(marked) !== marked) &&
      'In a mark, · is a space, → a tab and ↵ the end of a line.',
  ].filter((note) => typeof note === 'string');
}

/** The answer on the left and the output on the right. */
export function differenceTable(
  expected: Excerpt,
  actual: Excerpt,
  difference: Difference | undefined,
): Markup {
  const allRows = pairLines(expected, actual);
  const wrongIndex = allRows.findIndex((row) => row.some(hasMark));
  const start = allRows.length > ROW_LIMIT ? Math.max(0, wrongIndex - ROWS_BEFORE) : 0;
  const rows = allRows.slice(start, start + ROW_LIMIT);
  const body = rows.map((row, offset) => {
    const className = start + offset === wrongIndex ? 'wrong first-wrong' : row.some(hasMark) && 'wrong';
    return markup`<tr${className && markup` class="${className}"`}>${row.map(renderCell)}`;
  });

  const cutRow = (words: string): Markup => markup`<tr class="cut"><td colspan="4">${words}`;
  const hasEarlier = rows[0]?.some((cell) => isLine(cell) && cell.number > 1);
  const hasLater = start + ROW_LIMIT < allRows.length || isCutAtEnd(expected) || isCutAtEnd(actual);
  const notes = listNotes(rows, actual, difference).join(' ');
  return markup`<div class="difference" tabindex="0" role="group" aria-label="Expected and output, side by side"><table>
<colgroup><col class="number"><col><col class="number"><col></colgroup>
<thead><tr><th colspan="2">Expected ${describeExtent(expected)}</th><th colspan="2">Output ${describeExtent(actual)}</th></tr></thead>
<tbody>${hasEarlier && cutRow('Earlier lines are left out')}${body}${hasLater && cutRow('The rest is left out')}</tbody></table></div>${notes && markup`<p class="aside">${notes}</p>`}`;
}
