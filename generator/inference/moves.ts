// The steps that might come next in some inputs, each with a cost: the plainer the step, the less it costs.
import { Span } from './column.ts';
import {
  type Count,
  computeCount,
  findListCount,
  listCounts,
  listFieldSlots,
  MOST_FIELDS,
  makeConstantCount,
  type Row,
  type Step,
} from './layout.ts';
import type { Walk } from './walk.ts';

export interface Move<Kind extends Step = Step> {
  readonly step: Kind;
  readonly cost: number;
}

/** Where the search stands: the steps so far, and a walk through each input to their end. */
export interface Progress {
  readonly steps: readonly Step[];
  readonly walks: readonly Walk[];
}

const STEP_COST = 2;
const WIDE_ROW_COST = 6;
const OPEN_COST = 14;
const MOST_COUNT_SLOTS = 10;
const MOST_INSPECTED_ROWS = 200;

function listUsedSlots(step: Step): readonly number[] {
  if (step.kind === 'row') return findListCount(step)?.slots ?? [];
  return step.kind === 'rows' ? [...step.count.slots, ...listUsedSlots(step.row)] : step.count.slots;
}

/** A count that never varies may fit by chance. Of those that tie, an unused and early one wins. */
function priceCount(count: Count, { steps, walks }: Progress): number {
  if (count.slots.length === 0) return count.cost;

  const values = new Set(walks.map((walk) => computeCount(count, walk.values)));
  const doubt = values.size > 1 ? 0 : Math.max(...values) <= 1 ? 2 : Math.min(1.5, 0.5 * walks.length);
  const isUsed = steps.flatMap(listUsedSlots).some((slot) => count.slots.includes(slot));
  // Blocks most often come after the single lines, and in the order of their counts.
  const order = ((count.slots[0] as number) + 1) * (0.001 - 0.00001 * steps.length);
  return count.cost + doubt + (isUsed ? 0.1 : 0) + order;
}

function countWords({ tokens, position }: Walk): number {
  const start = tokens.rowStarts[position] as number;
  const width = Math.min(tokens.countTokens(position), MOST_FIELDS);
  return tokens.values.subarray(start, start + width).filter(Number.isNaN).length;
}

/** The ways to read the next line of each input. */
function listRows(progress: Progress, counts: readonly Count[]): Move<Row>[] {
  const { steps, walks } = progress;
  const firstSlot = steps.length * MOST_FIELDS;
  const widths = walks.map(({ tokens, position }) => tokens.countTokens(position));
  const moves: Move<Row>[] = [];
  const add = (fieldCount: number, rest: Row['rest'], cost: number, hasWordList = false): void => {
    moves.push({ step: { kind: 'row', firstSlot, fieldCount, rest, hasWordList }, cost });
  };

  for (const width of new Set(widths)) {
    if (width > MOST_FIELDS) add(0, makeConstantCount(width), WIDE_ROW_COST);
    else if (width > 0) add(width, null, width);
  }

  const areWords = walks.every(
    (walk, index) => countWords(walk) === Math.min(widths[index] as number, MOST_FIELDS),
  );
  let mostFits = 0;
  for (const count of counts) {
    const lengths = walks.map(({ values }) => computeCount(count, values));
    const fits = lengths.filter((length, index) => length === widths[index]).length;
    if (count.cost === 0) mostFits = Math.max(mostFits, fits);
    if (fits === 0) continue;
    // Lines that always hold two numbers are most often pairs, even beside a 2.
    const cost = 1 + priceCount(count, progress) + (lengths.every((length) => length === 2) ? 0.7 : 0);
    add(0, count, cost, areWords);
  }

  for (let fieldCount = 1; fieldCount <= 3; fieldCount++) {
    for (let slot = firstSlot; slot < firstSlot + fieldCount; slot++)
      add(fieldCount, listCounts([slot])[0] as Count, fieldCount + 2.5);
    for (const count of counts) {
      const fits = walks.some(
        ({ values }, index) => computeCount(count, values) + fieldCount === widths[index],
      );
      if (count.cost === 0 && fits) add(fieldCount, count, fieldCount + 4 + priceCount(count, progress));
    }
  }

  // Where a count fits half of the inputs, the others are more likely broken than the line is free.
  const mayVary =
    new Set(widths).size > 1 || widths.some((width) => width > MOST_FIELDS) || walks.length === 1;
  if (2 * mostFits < walks.length && mayVary) {
    if (walks.every((walk) => countWords(walk) > 0)) add(0, 'text', OPEN_COST);
    else add(0, 'open-list', OPEN_COST);
  }
  return moves;
}

/** Queries cost little where a few first tokens keep coming back, as the names of operations do. */
function priceQueries(count: Count, walks: readonly Walk[]): number {
  const keys = new Set<number | string>();
  const widths = new Set<number>();
  let rowCount = 0;
  for (const { tokens, position, values } of walks) {
    const end = Math.min(
      tokens.rowCount,
      position + Math.min(MOST_INSPECTED_ROWS, computeCount(count, values)),
    );
    for (let row = position; row < end; row++, rowCount++) {
      keys.add(tokens.readKey(tokens.rowStarts[row] as number));
      widths.add(tokens.countTokens(row));
    }
  }

  const areWords = [...keys].every((key) => typeof key === 'string');
  const areCodes = [...keys].every((key) => typeof key === 'number' && key >= 0 && key <= keys.size);
  if (widths.size > 1) return areWords || (areCodes && keys.size === 2) ? 3 : areCodes ? 5 : 11;

  const [width = 0] = widths;
  const isLikely = areWords
    ? width >= 2 && rowCount >= 2 * keys.size
    : areCodes && width >= 3 && count.cost === 0 && rowCount >= 3 * keys.size ** 2 - 6;
  return isLikely && keys.size >= 2 && keys.size <= 5 ? width - 0.5 : Math.max(7, width + 1);
}

/** How many rows in a run have the width of the next one, if all inputs agree. */
function findConstantCounts(walks: readonly Walk[]): Count[] {
  const lengths = walks.map(({ tokens, position }): number => {
    let end = position;
    while (end < tokens.rowCount && tokens.countTokens(end) === tokens.countTokens(position)) end++;
    return end - position;
  });
  const [length = 0] = lengths;
  return length >= 3 && lengths.every((other) => other === length) ? [makeConstantCount(length)] : [];
}

/**
 * How surely the rows are edges, as after `n m` or the `n` of a tree. It is `possible` if each starts with two values
 * up to n, and `likely` if those are vertices that seldom repeat within a row, as a matrix's would.
 */
function rateEdges(
  { slots: [slot = 0], pattern }: Count,
  walks: readonly Walk[],
): 'no' | 'possible' | 'likely' {
  const isTree = pattern === 'A-1';
  if (!isTree && (pattern !== 'A' || slot % MOST_FIELDS === 0)) return 'no';

  let rowCount = 0;
  let loopCount = 0;
  const ends = new Span();
  for (const { tokens, position, values } of walks) {
    const vertexCount = values[isTree ? slot : slot - 1] as number;
    const edgeCount = Math.min(MOST_INSPECTED_ROWS, (values[slot] as number) - Number(isTree));
    for (const start of tokens.rowStarts.subarray(position, position + edgeCount)) {
      const [from = Number.NaN, to = Number.NaN] = tokens.values.subarray(start, start + 2);
      if (!(Math.max(from, to) <= vertexCount)) return 'no';
      ends.add(from);
      ends.add(to);
      rowCount++;
      if (from === to) loopCount++;
    }
  }
  return ends.min >= 0 && ends.max >= 2 && 4 * loopCount <= rowCount ? 'likely' : 'possible';
}

/** What a block of such rows costs beyond the row and its count. It settles what small samples leave open. */
function biasRows(count: Count, row: Row, walks: readonly Walk[]): number {
  if (row.fieldCount >= 2 && row.rest === null) {
    const edges = rateEdges(count, walks);
    // Weighted edges must cost less than a matrix whose width only happens to equal a count.
    if (edges === 'likely' && row.fieldCount <= 4) return row.fieldCount === 2 ? -0.05 : 1.4 - row.fieldCount;
    return edges === 'no' ? 0 : -0.05;
  }

  const length = findListCount(row);
  // Two or three lone tokens for each of t are most often tests, such as a length and then a word.
  if (length === null)
    return row.fieldCount === 1 && count.slots[0] === 0 && /^\d\*A$/.test(count.pattern) ? 4 : 0;
  // In `n m` and a square sample, the rows are more likely n by m than n by n.
  const isSquare = length.slots.some((slot) => count.slots.includes(slot));
  // Three numbers in every row of every input are more likely three fields than a list of m or n-1.
  const areTriples = walks.every(({ values }) => computeCount(length, values) === 3);
  const isFarFetched = length.cost > 0 || (isSquare && (count.slots[0] as number) % MOST_FIELDS > 0);
  return areTriples && isFarFetched ? 2 : isSquare ? 0.2 : 0;
}

/** Not all of these fit; the caller tries them. */
export function listMoves(progress: Progress): Move[] {
  const { steps, walks } = progress;
  const slots = steps
    .flatMap((step) => (step.kind === 'row' ? listFieldSlots(step) : []))
    .filter((slot) => walks.every(({ values }) => Number.isInteger(values[slot])));
  const counts = listCounts(slots.slice(-MOST_COUNT_SLOTS)).filter((count) =>
    walks.every(({ values }) => computeCount(count, values) >= 0),
  );
  const rows = listRows(progress, counts);

  const isMixed = new Set(walks.map((walk) => countWords(walk) > 0)).size > 1;
  const moves: Move[] = rows.map(({ step, cost }) => ({ step, cost: STEP_COST + cost + (isMixed ? 2 : 0) }));

  for (const count of [...counts, ...findConstantCounts(walks)]) {
    const lengths = walks.map(({ values }) => computeCount(count, values));
    const isTooLong = walks.some(
      ({ tokens, position }, index) => position + (lengths[index] as number) > tokens.rowCount,
    );
    // Two steps say more than one block of n+m or n+1 rows.
    if (isTooLong || count.pattern.includes('+') || lengths.every((length) => length === 0)) continue;

    const base = STEP_COST + 0.5 + priceCount(count, progress);
    for (const { step: row, cost } of rows)
      moves.push({ step: { kind: 'rows', count, row }, cost: base + cost + biasRows(count, row, walks) });
    if (count.cost > 0) continue;
    const step: Step = { kind: 'queries', count, firstSlot: steps.length * MOST_FIELDS };
    moves.push({ step, cost: base + priceQueries(count, walks) });
  }
  return moves;
}
