import { sortTopologically } from '../description/topological-order.ts';
import { EdgeList, type EdgeRule, EdgeSet } from '../edges.ts';
import { Components } from '../graphs.ts';
import type { Rows } from './layout.ts';

/** A graph on more vertices than this is not worth the memory to check. */
const MOST_VERTICES = 5_000_000;

function keepsRule(edges: EdgeList, vertexCount: number, rule: EdgeRule): boolean {
  const taken = new EdgeSet(vertexCount, edges.length, rule);
  for (let index = 0; index < edges.length; index++)
    if (!taken.add(edges.from(index), edges.to(index))) return false;
  return true;
}

/** Rows that have so far always been the edges of a graph whose number of vertices is at `slot`. */
export class GraphEvidence {
  /** The strictest rule that every graph has kept. */
  rule: EdgeRule = 'simple';
  isConnected = true;
  isAcyclic = true;
  /** How many edges the graphs had beyond those of a tree. Each was a chance to close a cycle. */
  spareEdgeCount = 0;

  constructor(
    readonly slot: number,
    readonly firstVertex: number,
  ) {}

  /** `values` start with the first of the rows. False if they are no such graph. */
  noteEdges(values: Float64Array, rows: Rows, edgeCount: number, vertexCount: number): boolean {
    if (!(Number.isInteger(vertexCount) && vertexCount >= 1 && vertexCount <= MOST_VERTICES)) return false;

    // Rows that the vertices count are only taken for a tree, where a repeated edge leaves a vertex cut off.
    const mustBeTree = rows.count.slots.includes(this.slot);
    if (mustBeTree && edgeCount !== vertexCount - 1) return false;

    const edges = mustBeTree ? null : new EdgeList(vertexCount, edgeCount);
    const components = this.isConnected && edgeCount >= vertexCount - 1 ? new Components(vertexCount) : null;
    for (let index = 0, token = 0; index < edgeCount; index++, token += rows.row.fieldCount) {
      const from = (values[token] as number) - this.firstVertex;
      const to = (values[token + 1] as number) - this.firstVertex;
      const areVertices = Number.isInteger(from) && Number.isInteger(to) && Math.min(from, to) >= 0;
      if (!areVertices || Math.max(from, to) >= vertexCount) return false;
      edges?.push(from, to);
      components?.join(from, to);
    }
    this.isConnected = components?.count === 1;
    if (edges === null) return this.isConnected;

    if (this.rule === 'simple' && !keepsRule(edges, vertexCount, 'simple')) this.rule = 'directed';
    if (this.rule === 'directed' && !keepsRule(edges, vertexCount, 'directed')) this.rule = 'multi';
    this.isAcyclic &&= this.rule === 'simple' && sortTopologically(vertexCount, edges).kind === 'order';
    this.spareEdgeCount += Math.max(0, edgeCount - vertexCount + 1);
    // Plain rows of two indices say as much as a multigraph that need not be connected.
    return this.rule !== 'multi' || this.isConnected;
  }
}
