import { joinGrid, splitGrid } from '../token-grid.ts';
import { deleteJsonItems, parseJson } from './json.ts';
import { type Candidate, lowerDistance, Progress, type ShrinkJudge, sweepChunks } from './progress.ts';

type TextProgress = Progress<Candidate>;
type Grid = readonly (readonly string[])[];

const PATIENCE = 16;
/** How many earlier numbers are tried as the count of what was deleted. */
const MAX_COUNTS = 3;
const MAX_RECORD_LINES = 4;

/**
 * Finds the numbers, on `row` or above it, that may be the count of what is being deleted. Nearest rows come
 * first.
 */
function findCounts(
  grid: Grid,
  row: number,
  fits: (count: number, row: number) => boolean,
): [row: number, column: number][] {
  const places: [number, number][] = [];
  for (let above = row; above >= 0 && places.length < MAX_COUNTS; above--) {
    for (const [column, token] of (grid[above] ?? []).slice(0, 8).entries()) {
      if (/^\d+$/.test(token) && fits(Number(token), above)) places.push([above, column]);
    }
  }
  return places.slice(0, MAX_COUNTS);
}

/** Offers the grid with each of these counts lowered in turn, and then as it is. */
async function offerWithCounts(
  progress: TextProgress,
  grid: Grid,
  places: readonly [number, number][],
  removed: number,
): Promise<boolean> {
  for (const [row, column] of places) {
    const tokens = grid[row] ?? [];
    const count = Number(tokens[column]) - removed;
    if (
      count >= 0 &&
      (await progress.offer({ text: joinGrid(grid.with(row, tokens.with(column, String(count)))) }))
    )
      return true;
  }
  return progress.offer({ text: joinGrid(grid) });
}

/**
 * Returns a function that gives the best input as a grid, splitting it again only when the best has changed.
 */
function watchGrid(progress: TextProgress): () => Grid {
  let seen: Candidate | null = null;
  let grid: Grid = [];
  return (): Grid => {
    if (seen !== progress.best) grid = splitGrid(progress.best.text);
    seen = progress.best;
    return grid;
  };
}

function deleteLines(progress: TextProgress, grid: () => Grid): Promise<void> {
  return sweepChunks({
    length: () => grid().length,
    largest: Math.ceil(grid().length / 2),
    patience: PATIENCE,
    change(start: number, count: number): Promise<boolean> {
      const lines = grid();
      const counts = findCounts(
        lines,
        Math.min(start - 1, 0),
        (value) => value >= count && value <= lines.length,
      );
      const nearer = findCounts(
        lines,
        start - 1,
        (value, row) => row > 0 && lines[row]?.length === 1 && row + value >= start + count - 1,
      );
      return offerWithCounts(progress, lines.toSpliced(start, count), [...counts, ...nearer], count);
    },
  });
}

/** Deletes groups of a few lines, such as one test of many, and lowers the count on the first line by one. */
async function deleteRecords(progress: TextProgress, grid: () => Grid): Promise<void> {
  if (grid()[0]?.length !== 1) return;
  for (let start = Math.min(grid().length - 2, 4 * PATIENCE); start > 0; start--) {
    for (let count = 2; count <= MAX_RECORD_LINES && start + count <= grid().length; count++) {
      await offerWithCounts(
        progress,
        grid().toSpliced(start, count),
        findCounts(grid(), 0, (value) => value > 0),
        1,
      );
    }
  }
}

/** The letters of a line that is one word, else its tokens. */
function splitParts(tokens: readonly string[]): readonly string[] {
  return tokens.length === 1 ? [...(tokens[0] ?? '')] : tokens;
}

/**
 * Deletes tokens from one line. If that fails, it deletes the same columns from every later line of that
 * width.
 */
function deleteColumns(progress: TextProgress, grid: () => Grid, row: number): Promise<void> {
  const width = (): number => splitParts(grid()[row] ?? []).length;
  const isWord = grid()[row]?.length === 1;
  return sweepChunks({
    length: width,
    largest: Math.floor(width() / 2),
    patience: PATIENCE,
    async change(start: number, count: number): Promise<boolean> {
      const [lines, length] = [grid(), width()];
      if (count >= length || isWord !== (lines[row]?.length === 1)) return false;
      const cut = (tokens: readonly string[]): string[] => {
        const parts = splitParts(tokens).toSpliced(start, count);
        return isWord ? [parts.join('')] : parts;
      };

      const counts = findCounts(lines, row - 1, (value) => value === length);
      if (await offerWithCounts(progress, lines.with(row, cut(lines[row] ?? [])), counts, count)) return true;

      const allCut = lines.map((tokens, index) =>
        index >= row && splitParts(tokens).length === length ? cut(tokens) : tokens,
      );
      return offerWithCounts(progress, allCut, counts, count);
    },
  });
}

async function lowerNumbers(progress: TextProgress): Promise<void> {
  const pattern = /(-?)(\d+)(\.\d+)?/g;
  for (let tried = 0, from = 0; tried < 8 * PATIENCE; tried++) {
    const { text } = progress.best;
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (match === null) return;

    const [whole, sign, digits = '', fraction = ''] = match;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + whole.length)];
    const offer = (value: bigint): Promise<boolean> =>
      progress.offer({ text: `${before}${value === 0n ? '' : sign}${value}${after}` });
    if (fraction !== '') await offer(BigInt(digits));
    await lowerDistance(BigInt(digits), offer);
    from = progress.best.text.length - after.length;
  }
}

/** Shrinks an input whose structure is unknown. Only the judge's validator keeps its candidates valid. */
export function shrinkText(text: string, judge: ShrinkJudge): Promise<string> {
  const isSimpler = (candidate: Candidate, best: Candidate): boolean =>
    candidate.text.length < best.text.length ||
    (candidate.text.length === best.text.length && candidate.text < best.text);
  const progress = new Progress<Candidate>({ text }, judge, isSimpler);
  const grid = watchGrid(progress);

  return progress.run(async (): Promise<void> => {
    for (let before = Number.POSITIVE_INFINITY; progress.best.text.length < before; ) {
      before = progress.best.text.length;
      if (parseJson(progress.best.text) !== null) await deleteJsonItems(progress);
      else {
        await deleteLines(progress, grid);
        await deleteRecords(progress, grid);
        for (let row = 0; row < Math.min(grid().length, 4 * PATIENCE); row++)
          await deleteColumns(progress, grid, row);
      }
      if (progress.best.text.length === before) await lowerNumbers(progress);
    }
  });
}
