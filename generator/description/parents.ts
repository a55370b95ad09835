import type { EdgeList } from '../edges.ts';

/** For each vertex of a tree, its neighbour on the way to vertex 0. */
function rootTree(edges: EdgeList): Int32Array {
  // Each vertex keeps the exclusive or of its neighbours, which for a leaf is its parent.
  const above = new Int32Array(edges.length + 1);
  const degrees = new Int32Array(edges.length + 1);
  const toggle = (vertex: number, neighbour: number, change: number): void => {
    above[vertex] = (above[vertex] as number) ^ neighbour;
    degrees[vertex] = (degrees[vertex] as number) + change;
  };
  for (let index = 0; index < edges.length; index++) {
    toggle(edges.from(index), edges.to(index), 1);
    toggle(edges.to(index), edges.from(index), 1);
  }

  // Pluck the leaves until only vertex 0 is left.
  for (let vertex = 1; vertex <= edges.length; vertex++) {
    for (let leaf = vertex; leaf !== 0 && degrees[leaf] === 1; leaf = above[leaf] as number) {
      degrees[leaf] = 0;
      toggle(above[leaf] as number, leaf, -1);
    }
  }
  return above;
}

/**
 * Turns a tree's edges into the parents of all vertices but the first, renumbered so that each parent comes before its
 * child. A tree that is already numbered that way keeps its numbers, so an input can be read back into the
 * same draws.
 */
export function listParents(edges: EdgeList, firstLabel: number): Int32Array {
  const above = rootTree(edges);
  const parents = new Int32Array(edges.length);
  const labels = new Int32Array(edges.length + 1);
  labels[0] = 1;

  // Number the vertices in order, giving a vertex's ancestors their numbers first.
  const unlabelled: number[] = [];
  let labelCount = 1;
  for (let vertex = 1; vertex <= edges.length; vertex++) {
    for (let at = vertex; labels[at] === 0; at = above[at] as number) unlabelled.push(at);
    for (let at = unlabelled.pop(); at !== undefined; at = unlabelled.pop()) {
      parents[labelCount - 1] = (labels[above[at] as number] as number) - 1 + firstLabel;
      labels[at] = ++labelCount;
    }
  }
  return parents;
}
