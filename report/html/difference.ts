import { diffArrays } from 'diff';
import type { Excerpt } from '../../model/result.ts';
import { splitLines } from '../excerpt.ts';
import { type Markup, markup } from '../markup.ts';

const ROW_LIMIT = 200;
const EDIT_LIMIT = 40;

interface Line {
  readonly number: number;
  readonly text: string;
}

type Row = readonly [expected: Line | undefined, actual: Line | undefined];

function numberedLines({ text, firstLine }: Excerpt): Line[] {
  return splitLines(text).map((line, offset) => ({ number: firstLine + offset, text: line }));
}

function pairInOrder(expected: readonly Line[], actual: readonly Line[]): Row[] {
  return Array.from({ length: Math.max(expected.length, actual.length) }, (_, index) => [
    expected[index],
    actual[index],
  ]);
}

function isSame(left: Line | undefined, right: Line | undefined): boolean {
  return left?.text.trimEnd() === right?.text.trimEnd();
}

/** Pairs lines by number, as the judge does. Only a whole output with extra or missing lines is aligned by a diff. */
function pairLines(expectedExcerpt: Excerpt, actualExcerpt: Excerpt): Row[] {
  const expected = numberedLines(expectedExcerpt);
  const actual = numberedLines(actualExcerpt);
  const mayAlign = expectedExcerpt.isWhole && actualExcerpt.isWhole && expected.length !== actual.length;
  const changes = mayAlign && diffArrays(expected, actual, { comparator: isSame, maxEditLength: EDIT_LIMIT });
  if (!changes) {
    const expectedByNumber = new Map(expected.map((line) => [line.number, line]));
    const actualByNumber = new Map(actual.map((line) => [line.number, line]));
    return [...new Set([...expectedByNumber.keys(), ...actualByNumber.keys()])]
      .sort((left, right) => left - right)
      .map((number) => [expectedByNumber.get(number), actualByNumber.get(number)]);
  }

  const rows: Row[] = [];
  let removed: Line[] = [];
  for (const { count, added, removed: isRemoved } of changes) {
    if (isRemoved) removed = expected.splice(0, count);
    else if (added) rows.push(...pairInOrder(removed.splice(0), actual.splice(0, count)));
    else
      rows.push(
        ...pairInOrder(removed.splice(0), []),
        ...pairInOrder(expected.splice(0, count), actual.splice(0, count)),
      );
  }

  return [...rows, ...pairInOrder(removed, [])];
}

/** Words are at even indexes, and the separators between them at odd ones. */
function splitPieces(text: string): string[] {
  return text.trimEnd().split(/([\s[\]{},:]+)/);
}

/** Wrong words in a row share one mark, so that a long line that is all wrong costs the page one element. */
function marked(text: string, otherText: string): Markup[] {
  const otherPieces = splitPieces(otherText);
  const pieces = splitPieces(text);
  const differs = (index: number): boolean => Boolean(pieces[index]) && pieces[index] !== otherPieces[index];
  const runs: { isWrong: boolean; text: string }[] = [];
  for (const [index, piece] of pieces.entries()) {
    const isWrong = differs(index) || (index % 2 === 1 && differs(index - 1) && differs(index + 1));
    const last = runs.at(-1);
    if (last?.isWrong === isWrong) last.text += piece;
    else runs.push({ isWrong, text: piece });
  }

  return runs.map((run) => (run.isWrong ? markup`<mark>${run.text}</mark>` : markup`${run.text}`));
}

function side(line: Line | undefined, other: Line | undefined, name: 'expected' | 'actual'): Markup {
  if (line === undefined) return markup`<td class="number"></td><td class="absent"></td>`;
  if (isSame(line, other)) return markup`<td class="number">${line.number}</td><td>${line.text}</td>`;
  return markup`<td class="number">${line.number}</td><td class="${name}">${marked(line.text, other?.text ?? '')}</td>`;
}

/** The rows of a table with the answer on the left and the output on the right. */
export function differenceRows(
  expected: Excerpt,
  actual: Excerpt,
  firstWrongLine: number | undefined,
): Markup[] {
  const rows = pairLines(expected, actual);
  const wrongIndex = rows.findIndex(([left, right]) => (right ?? left)?.number === firstWrongLine);
  const start = rows.length > ROW_LIMIT ? Math.max(0, wrongIndex - 5) : 0;
  const gap = markup`<tr><td></td><td class="absent">…</td><td></td><td class="absent">…</td></tr>`;

  return [
    ...(start > 0 ? [gap] : []),
    ...rows.slice(start, start + ROW_LIMIT).map(([left, right], offset) => {
      const mark = start + offset === wrongIndex && markup` class="first-wrong"`;
      return markup`<tr${mark}>${side(left, right, 'expected')}${side(right, left, 'actual')}</tr>`;
    }),
    ...(start + ROW_LIMIT < rows.length ? [gap] : []),
  ];
}
