import type { EdgeList } from '../edges.ts';

export type TopologicalOrder =
  | { readonly kind: 'order'; readonly ranks: Int32Array }
  | { readonly kind: 'cycle'; readonly vertex: number };

const UNSEEN = -1;
const OPEN = -2;

/**
 * Ranks the vertices so that every edge leads to a higher rank, or else finds a vertex on a cycle. If all the edges
 * lead to higher vertices already, each vertex is its own rank.
 */
export function sortTopologically(vertexCount: number, edges: EdgeList): TopologicalOrder {
  // The edges into each vertex form a linked list, which ends at -1.
  const firstEdges = new Int32Array(vertexCount).fill(-1);
  const nextEdges = new Int32Array(edges.length);
  for (let edge = 0; edge < edges.length; edge++) {
    nextEdges[edge] = firstEdges[edges.to(edge)] as number;
    firstEdges[edges.to(edge)] = edge;
  }

  // A depth-first search against the edges ranks each vertex after all those that lead to it.
  const ranks = new Int32Array(vertexCount).fill(UNSEEN);
  const path: number[] = [];
  let rankCount = 0;
  for (let start = 0; start < vertexCount; start++) {
    if (ranks[start] === UNSEEN) path.push(start);
    for (let vertex = path.at(-1); vertex !== undefined; vertex = path.at(-1)) {
      const edge = firstEdges[vertex] as number;
      ranks[vertex] = edge < 0 ? rankCount++ : OPEN;
      if (edge < 0) {
        path.pop();
        continue;
      }

      firstEdges[vertex] = nextEdges[edge] as number;
      const from = edges.from(edge);
      if (ranks[from] === OPEN) return { kind: 'cycle', vertex: from };
      if (ranks[from] === UNSEEN) path.push(from);
    }
  }
  return { kind: 'order', ranks };
}
