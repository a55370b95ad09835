import type { Edge } from '../sources/source.ts';

/**
 * Turns a tree's edges into the parents of vertices 2 to n, renumbered so that each parent comes before its
 * child. A tree that is already numbered that way keeps its numbers, so an input can be read back into the
 * same draws.
 */
export function listParents(edges: readonly Edge[]): number[] {
  const neighbours = Array.from({ length: edges.length + 1 }, (): number[] => []);
  for (const [from, to] of edges) {
    neighbours[from]?.push(to);
    neighbours[to]?.push(from);
  }

  // Root the tree at vertex 0 by a breadth-first search.
  const above = new Map([[0, 0]]);
  for (const vertex of above.keys())
    for (const next of neighbours[vertex] ?? []) if (!above.has(next)) above.set(next, vertex);

  // Number the vertices in order, giving a vertex's ancestors their numbers first.
  const labels = new Map([[0, 1]]);
  const parents: number[] = [];
  for (let vertex = 1; vertex <= edges.length; vertex++) {
    const unlabelled: number[] = [];
    for (let at = vertex; !labels.has(at); at = above.get(at) as number) unlabelled.push(at);
    for (const at of unlabelled.reverse()) {
      parents.push(labels.get(above.get(at) as number) as number);
      labels.set(at, labels.size + 1);
    }
  }
  return parents;
}
