import { EdgeSet } from '../graphs.ts';
import {
  type Choice,
  type Cut,
  type DrawRecord,
  type Entry,
  isChoice,
  itemEnd,
  type ListStart,
  positionAfter,
  type Whole,
} from '../record.ts';
import { withValues } from './descent.ts';

export interface CutRecord {
  readonly record: DrawRecord;
  readonly cut: Cut;
}

/** Items of the size that was drawn at `sizeAt`. */
export interface Chunk {
  readonly sizeAt: number;
  readonly start: number;
  readonly count: number;
}

/** Where each item of the list at `listAt` starts, and then where the list ends. */
function itemStarts(record: DrawRecord, listAt: number): number[] {
  const starts = [listAt + 1];
  for (let at = listAt + 1; record[at]?.kind === 'item'; starts.push(at)) at = itemEnd(record, at + 1);
  return starts;
}

function listsWhere(record: DrawRecord, matches: (list: ListStart) => boolean): number[] {
  const positions: number[] = [];
  for (let at = 0; at < record.length; at++) {
    const entry = record[at] as Entry;
    if (entry.kind === 'list' && matches(entry)) positions.push(at);
  }
  return positions;
}

function valueAt(record: DrawRecord, at: number): number {
  return Number((record[at] as Choice).value);
}

/** Merges each deleted vertex into the nearest vertex that stays, which keeps paths and connection. */
function contract(
  edges: readonly (readonly number[])[],
  isDeleted: (vertex: number) => boolean,
): Map<number, number> {
  const heirs = new Map<number, number>();
  const neighbours = new Map<number, number[]>();
  for (const [from = 0, to = 0] of edges.flatMap((edge) => [edge, edge.toReversed()])) {
    if (!isDeleted(from)) continue;
    if (isDeleted(to)) neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
    else if (!heirs.has(from)) heirs.set(from, to);
  }
  // A Map's iteration takes in what is added during it, so this is a breadth-first search.
  for (const [vertex, heir] of heirs) {
    for (const next of neighbours.get(vertex) ?? []) if (!heirs.has(next)) heirs.set(next, heir);
  }
  return heirs;
}

function cutVertices(
  record: DrawRecord,
  listsAt: readonly number[],
  plain: Cut,
  isContracted: boolean,
): CutRecord {
  const isDeleted = (vertex: number): boolean => vertex >= plain.start && vertex < plain.start + plain.count;
  const edited: (Entry | null)[] = record.slice();
  let cut: Cut | null = null;
  for (const listAt of listsAt) {
    const starts = itemStarts(record, listAt);
    const edges = starts.slice(0, -1).map((at) => [valueAt(record, at + 1), valueAt(record, at + 2)]);
    cut ??= { ...plain, heirs: isContracted ? contract(edges, isDeleted) : new Map() };
    const taken = new EdgeSet();
    let length = 0;
    for (const [index, [from = 0, to = 0]] of edges.entries()) {
      const isOrphan = (isDeleted(from) && !cut.heirs?.has(from)) || (isDeleted(to) && !cut.heirs?.has(to));
      if (!isOrphan && taken.add(positionAfter(cut, from), positionAfter(cut, to))) length++;
      else edited.fill(null, starts[index], starts[index + 1]);
    }
    const list = record[listAt] as ListStart;
    edited[listAt] = { ...list, length };
    if (list.sizeAt !== null && list.sizeAt !== list.verticesAt) {
      edited[list.sizeAt] = { ...(record[list.sizeAt] as Choice), value: length };
    }
  }
  return { record: edited.filter((entry) => entry !== null), cut: cut ?? plain };
}

/** The ways to delete a chunk, the likeliest to keep a failure first. */
export function* waysToCut(whole: DrawRecord, { sizeAt, start, count }: Chunk): Generator<CutRecord> {
  const length = valueAt(whole, sizeAt);
  const record = withValues(whole, [[sizeAt, length - count]]);
  const cut: Cut = { length, start, count, heirs: null };
  const graphsAt = listsWhere(record, ({ verticesAt }) => verticesAt === sizeAt);
  if (graphsAt.length > 0) {
    yield cutVertices(record, graphsAt, cut, true);
    yield cutVertices(record, graphsAt, cut, false);
    return;
  }
  const isPosition = (entry: Entry): boolean =>
    entry.kind === 'integer' && entry.max <= length && entry.max >= length - 2;
  if (record.some(isPosition)) yield { record, cut: { ...cut, heirs: new Map() } };
  yield { record, cut };
}

function add(left: Whole, right: Whole): Whole {
  const isExact = typeof left === 'number' && typeof right === 'number' && Number.isSafeInteger(left + right);
  return isExact ? left + right : BigInt(left) + BigInt(right);
}

/** Adds the numbers of each item in the chunk to an item beside the chunk, so that cutting it keeps their sums. */
export function pourChunk(record: DrawRecord, { sizeAt, start, count }: Chunk): DrawRecord | null {
  const sums: [at: number, value: Whole][] = [];
  for (const listAt of listsWhere(record, (list) => list.sizeAt === sizeAt && list.verticesAt === null)) {
    const starts = itemStarts(record, listAt);
    for (let index = start; index < start + count; index++) {
      const from = starts[index] as number;
      const to = starts[index >= count ? index - count : index + count];
      for (let step = 1; to !== undefined && from + step < (starts[index + 1] as number); step++) {
        const [giver, taker] = [record[from + step], record[to + step]];
        if (giver?.kind !== 'integer' || !isChoice(taker) || taker.kind !== 'integer') continue;
        sums.push([to + step, add(giver.value, taker.value)]);
      }
    }
  }
  return sums.length === 0 ? null : withValues(record, sums);
}
