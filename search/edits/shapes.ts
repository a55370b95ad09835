// Edits that move, drop or repeat lines and tokens, and mend the number that counts them.
import { ascending } from '../../generator/random.ts';
import type { Draw } from '../../model/draw.ts';
import { type Edit, type Grid, listPlaces, type Place, readToken, writeToken } from './grid.ts';

/** Lines of this many tokens or fewer may be headings, which hold counts. */
const WIDEST_HEADING = 8;

/** The places above `row` that hold `count`, or one more: a tree has one edge fewer than it has vertices. */
function listCountPlaces(grid: Grid, row: number, count: number): Place[] {
  const headings = grid.slice(0, row).map((tokens) => (tokens.length > WIDEST_HEADING ? [] : tokens));
  const exact = listPlaces(headings, (token) => token === String(count));
  return exact.length > 0 ? exact : listPlaces(headings, (token) => token === String(count + 1));
}

function mendCount(grid: Grid, draw: Draw, row: number, oldCount: number, newCount: number): void {
  const places = listCountPlaces(grid, row, oldCount);
  if (places.length === 0) return;
  const place = draw.pick([places[0], places.at(-1), draw.pick(places)]) as Place;
  writeToken(grid, place, Number(readToken(grid, place)) + newCount - oldCount);
}

/** The positions to keep of a list: all but one, the first few, or all with one of them twice. */
function drawKept(draw: Draw, length: number): number[] {
  const all = ascending(length);
  const position = draw.integer(0, length - 1);
  return draw.pick([
    all.toSpliced(position, 1),
    all.slice(0, draw.integer(1, Math.min(length, 6))),
    all.toSpliced(position, 0, position),
  ]);
}

function keep<Item>(items: readonly Item[], positions: readonly number[]): Item[] {
  return positions.map((position) => items[position] as Item);
}

/** Resizes a block of lines of one width. */
const resizeLines: Edit = (grid, draw) => {
  if (grid.length < 2) return;
  let start = draw.integer(1, grid.length - 1);
  let end = start + 1;
  const width = grid[start]?.length;
  while (start > 1 && grid[start - 1]?.length === width) start--;
  while (grid[end]?.length === width) end++;

  const block = grid.slice(start, end);
  const resized = keep(block, drawKept(draw, block.length)).map((tokens) => [...tokens]);
  grid.splice(start, block.length, ...resized);
  mendCount(grid, draw, start, block.length, resized.length);
};

/** Resizes a list or a word, and perhaps each later line of the same length, as in a matrix. */
const resizeColumns: Edit = (grid, draw) => {
  const chosenRow = draw.integer(0, grid.length - 1);
  const isWord = grid[chosenRow]?.length === 1;
  const split = (tokens: readonly string[] = []): readonly string[] =>
    isWord && tokens.length === 1 ? [...(tokens[0] ?? '')] : tokens;
  const { length } = split(grid[chosenRow]);
  if (length === 0) return;

  const kept = drawKept(draw, length);
  const [first, last] = draw.boolean() ? [chosenRow, chosenRow] : [Math.min(1, chosenRow), grid.length - 1];
  for (let row = first; row <= last; row++) {
    const parts = split(grid[row]);
    if (parts.length !== length || isWord !== (grid[row]?.length === 1)) continue;
    grid[row] = isWord ? [keep(parts, kept).join('')] : keep(parts, kept);
  }
  mendCount(grid, draw, chosenRow, length, kept.length);
};

function swapTwo<Item>(items: Item[], draw: Draw, first: number): void {
  if (items.length < first + 2) return;
  const [left, right] = [draw.integer(first, items.length - 1), draw.integer(first, items.length - 1)];
  [items[left], items[right]] = [items[right] as Item, items[left] as Item];
}

const swapLines: Edit = (grid, draw) => swapTwo(grid, draw, 1);
const swapTokens: Edit = (grid, draw) => swapTwo(draw.pick(grid), draw, 0);

/** Over a line of the same width, from this input or from another test. */
const copyLine: Edit = (grid, draw, { grids }) => {
  const row = draw.integer(0, grid.length - 1);
  const donors = draw.pick([grid, draw.pick(grids)]).filter(({ length }) => length === grid[row]?.length);
  if (donors.length > 0) grid[row] = [...draw.pick(donors)];
};

export const SHAPE_EDITS: readonly Edit[] = [resizeLines, resizeColumns, swapLines, swapTokens, copyLine];
