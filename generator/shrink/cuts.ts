import { EdgeSet } from '../edges.ts';
import {
  type Choice,
  type Cut,
  type DrawRecord,
  type Entry,
  findItemEnd,
  isChoice,
  type ListStart,
  renumberPosition,
} from '../record.ts';
import { addWholes, type Whole } from '../whole.ts';
import { withValues } from './descent.ts';

export interface CutRecord {
  readonly record: DrawRecord;
  readonly cut: Cut;
}

/** A run of items in the lists whose size was drawn at position `sizeAt` of the record. */
export interface Chunk {
  readonly sizeAt: number;
  readonly start: number;
  readonly count: number;
}

/** Where each item of the list at `listAt` starts, and then where the list ends. */
function findItemStarts(record: DrawRecord, listAt: number): number[] {
  const starts = [listAt + 1];
  for (let at = listAt + 1; record[at]?.kind === 'item'; starts.push(at)) at = findItemEnd(record, at + 1);
  return starts;
}

function findLists(record: DrawRecord, matches: (list: ListStart) => boolean): number[] {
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

/** Maps each deleted vertex to the nearest one that stays. Merging it into that keeps the graph connected. */
function contract(
  edges: readonly (readonly number[])[],
  isDeleted: (vertex: number) => boolean,
): Map<number, number> {
  const replacements = new Map<number, number>();
  const neighbours = new Map<number, number[]>();
  for (const [from = 0, to = 0] of edges.flatMap((edge) => [edge, edge.toReversed()])) {
    if (!isDeleted(from)) continue;
    if (isDeleted(to)) neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
    else if (!replacements.has(from)) replacements.set(from, to);
  }

  // A Map's iteration takes in what is added during it, so this is a breadth-first search.
  for (const [vertex, replacement] of replacements) {
    for (const next of neighbours.get(vertex) ?? [])
      if (!replacements.has(next)) replacements.set(next, replacement);
  }
  return replacements;
}

/** Deletes vertices from graphs. Their edges are dropped, or, if `isContracted`, moved to a neighbour. */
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
    const starts = findItemStarts(record, listAt);
    const edges = starts.slice(0, -1).map((at) => [valueAt(record, at + 1), valueAt(record, at + 2)]);
    cut ??= { ...plain, replacements: isContracted ? contract(edges, isDeleted) : new Map() };

    const list = record[listAt] as ListStart;
    const taken = new EdgeSet(Number.MAX_SAFE_INTEGER, edges.length, list.rule);
    let length = 0;
    for (const [index, [from = 0, to = 0]] of edges.entries()) {
      const isOrphan =
        (isDeleted(from) && !cut.replacements?.has(from)) || (isDeleted(to) && !cut.replacements?.has(to));
      if (!isOrphan && taken.add(renumberPosition(cut, from), renumberPosition(cut, to))) length++;
      else edited.fill(null, starts[index], starts[index + 1]);
    }

    edited[listAt] = { ...list, length };
    if (list.sizeAt !== null && list.sizeAt !== list.verticesAt) {
      edited[list.sizeAt] = { ...(record[list.sizeAt] as Choice), value: length };
    }
  }
  return { record: edited.filter((entry) => entry !== null), cut: cut ?? plain };
}

/** Yields the ways to delete a chunk, starting with the one most likely to keep the input failing. */
export function* listCuts(whole: DrawRecord, { sizeAt, start, count }: Chunk): Generator<CutRecord> {
  const length = valueAt(whole, sizeAt);
  const record = withValues(whole, [[sizeAt, length - count]]);
  const cut: Cut = { length, start, count, replacements: null };

  const graphsAt = findLists(record, ({ verticesAt }) => verticesAt === sizeAt);
  if (graphsAt.length > 0) {
    yield cutVertices(record, graphsAt, cut, true);
    yield cutVertices(record, graphsAt, cut, false);
    return;
  }

  // A number whose upper bound is about the size may be an index into the list, so first try renumbering
  // those.
  const isPosition = (entry: Entry): boolean =>
    entry.kind === 'integer' && entry.max <= length && entry.max >= length - 2;
  if (record.some(isPosition)) yield { record, cut: { ...cut, replacements: new Map() } };
  yield { record, cut };
}

/** Adds the numbers of each item in the chunk to an item beside the chunk, so that cutting it keeps their sums. */
export function mergeChunk(record: DrawRecord, { sizeAt, start, count }: Chunk): DrawRecord | null {
  const sums: [at: number, value: Whole][] = [];
  for (const listAt of findLists(record, (list) => list.sizeAt === sizeAt && list.verticesAt === null)) {
    const starts = findItemStarts(record, listAt);
    for (let index = start; index < start + count; index++) {
      const from = starts[index] as number;
      const to = starts[index >= count ? index - count : index + count];
      for (let step = 1; to !== undefined && from + step < (starts[index + 1] as number); step++) {
        const [source, target] = [record[from + step], record[to + step]];
        if (source?.kind !== 'integer' || !isChoice(target) || target.kind !== 'integer') continue;
        sums.push([to + step, addWholes(source.value, target.value)]);
      }
    }
  }
  return sums.length === 0 ? null : withValues(record, sums);
}
