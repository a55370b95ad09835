import type { Edge } from '../sources/source.ts';

/**
 * The parents of a tree's vertices from the second on, numbered from 1 so that each parent comes before its child.
 * A tree that is already so numbered keeps its numbers, which lets an input be read back into edges.
 */
export function parentsOf(edges: readonly Edge[]): number[] {
  const neighbours = Array.from({ length: edges.length + 1 }, (): number[] => []);
  for (const [from, to] of edges) {
    neighbours[from]?.push(to);
    neighbours[to]?.push(from);
  }
  const above = new Map([[0, 0]]);
  for (const vertex of above.keys())
    for (const next of neighbours[vertex] ?? []) if (!above.has(next)) above.set(next, vertex);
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
