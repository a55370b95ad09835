import { EdgeList, EdgeSet } from '../edges.ts';
import { Components } from '../graphs.ts';
import { END, ITEM } from '../record.ts';
import type { InputMismatch } from './cursor.ts';
import { LIST, type Reading } from './reading.ts';
import { DESCRIPTION_LIMITS, type GraphItem, type Item } from './syntax.ts';
import { sortTopologically } from './topological-order.ts';

function readVertex(reading: Reading, vertexCount: number, firstLabel: number): number {
  const label = Number(reading.cursor.number('a vertex', 0));
  const vertex = label - firstLabel;
  if (vertex < 0 || vertex >= vertexCount)
    throw reading.mismatch(`vertex ${label} is outside ${firstLabel}..${vertexCount - 1 + firstLabel}`, true);
  reading.note(vertex);
  return vertex;
}

export function readParents(reading: Reading, { name, vertices, firstLabel }: GraphItem): void {
  const vertexCount = reading.count(vertices);
  if (vertexCount === 0) throw reading.mismatch(`${name} has no root`);

  reading.cursor.openLine();
  reading.record?.push(LIST);
  for (let child = firstLabel + 1; child < firstLabel + vertexCount; child++) {
    const parent = Number(reading.cursor.number('a parent', 0));
    if (parent < firstLabel || parent >= child)
      throw reading.mismatch(
        `the parent of vertex ${child} is ${parent}, which is outside ${firstLabel}..${child - 1}`,
        true,
      );
    reading.record?.push(ITEM);
    reading.note(parent - firstLabel);
    reading.note(child - firstLabel);
  }
  reading.record?.push(END);
}

/** Records an order of the vertices in which every edge leads forward. It is drawn before the edges, at `recordAt`. */
function checkAcyclic(reading: Reading, item: GraphItem, edges: EdgeList, recordAt: number): void {
  const vertexCount = reading.count(item.vertices);
  if (vertexCount > 2 * DESCRIPTION_LIMITS.values)
    throw reading.mismatch(`${item.name} has too many vertices`);
  const order = sortTopologically(vertexCount, edges);
  if (order.kind === 'cycle')
    throw reading.mismatch(`${item.name} has a cycle through vertex ${order.vertex + item.firstLabel}`);
  if (reading.record === null) return;

  const edgeEntries = reading.record.splice(recordAt);
  reading.noteList([...order.ranks]);
  for (const entry of edgeEntries) reading.record.push(entry);
}

/** What is wrong with an edge whose ends the earlier edges already connect. */
function explainCycle(earlier: EdgeList, from: number, to: number): string {
  if (from === to) return 'is a loop';
  for (let index = 0; index < earlier.length; index++) {
    const ends = [earlier.from(index), earlier.to(index)];
    if (ends.includes(from) && ends.includes(to)) return 'is repeated';
  }
  return 'closes a cycle';
}

export function readGraph(
  reading: Reading,
  item: GraphItem,
  readExtras: (reading: Reading, items: readonly Item[]) => void,
): void {
  const { firstLabel } = item;
  const vertexCount = reading.count(item.vertices);
  const edgeCount = item.edges === null ? vertexCount - 1 : reading.count(item.edges);
  if (edgeCount < (item.connected ? Math.max(0, vertexCount - 1) : 0))
    throw reading.mismatch(`${item.name} has too few edges to be connected`);

  // The input may claim far more edges than it holds.
  const capacity = Math.min(edgeCount, reading.cursor.remainingBytes);
  // A tree's repeated edge also closes a cycle, so it is looked for only then.
  const isTree = item.edges === null;
  const taken = isTree ? null : new EdgeSet(vertexCount, capacity, item.isAcyclic ? 'directed' : item.rule);
  const arcs = item.isAcyclic || isTree ? new EdgeList(vertexCount, capacity) : null;
  const components = new Components(item.connected ? vertexCount : 0);
  const fault = (from: number, to: number, kind: string): InputMismatch =>
    reading.mismatch(`the edge ${from + firstLabel} ${to + firstLabel} of ${item.name} ${kind}`);
  const recordAt = reading.record?.length ?? 0;
  reading.cursor.endLine();
  reading.record?.push(LIST);

  for (let index = 0; index < edgeCount; index++) {
    if (index > 0) reading.cursor.endLine();
    reading.record?.push(ITEM);
    const from = readVertex(reading, vertexCount, firstLabel);
    const to = readVertex(reading, vertexCount, firstLabel);
    if (taken?.add(from, to) === false) throw fault(from, to, from === to ? 'is a loop' : 'is repeated');
    if (item.connected && !components.join(from, to) && isTree)
      throw fault(from, to, explainCycle(arcs as EdgeList, from, to));

    arcs?.push(from, to);
    readExtras(reading, item.extras);
  }

  reading.record?.push(END);
  if (components.count > 1) throw reading.mismatch(`${item.name} is not connected`);
  if (item.isAcyclic) checkAcyclic(reading, item, arcs as EdgeList, recordAt);
  reading.cursor.endLine();
}
