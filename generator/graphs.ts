import { countMostEdges, EdgeList, EdgeSet } from './edges.ts';
import type { Random } from './random.ts';
import type { Edge, GraphSize } from './sources/source.ts';

/** Chooses the parent of a vertex among the earlier vertices. It is never asked about vertex 0. */
export type ParentRule = (vertex: number, vertexCount: number, random: Random) => number;

export interface GraphStyle {
  /** Shapes the spanning tree of a connected graph. */
  readonly chooseParent: ParentRule;
  /** Whether labels, the order of the edges and their directions are random. */
  readonly isShuffled: boolean;
}

/** Aldous's rule: with shuffled labels, every labelled tree is equally likely. */
export const uniformParent: ParentRule = (vertex, vertexCount, random): number =>
  Math.min(vertex - 1, random.integer(0, vertexCount - 1));

export function graphExists({ vertexCount, edgeCount, connected, rule }: GraphSize): boolean {
  return edgeCount <= countMostEdges(vertexCount, rule) && (!connected || edgeCount >= vertexCount - 1);
}

/** A union-find of the vertices that are connected so far. */
export class Components {
  readonly #parents: Int32Array;
  count: number;

  constructor(vertexCount: number) {
    this.#parents = new Int32Array(vertexCount);
    for (let vertex = 0; vertex < vertexCount; vertex++) this.#parents[vertex] = vertex;
    this.count = vertexCount;
  }

  /** Returns the lowest vertex of this vertex's component. */
  findRoot(vertex: number): number {
    const parents = this.#parents;
    let at = vertex;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at] as number] as number;
      at = parents[at] as number;
    }
    return at;
  }

  /** Returns false if they were already connected. */
  join(from: number, to: number): boolean {
    const fromRoot = this.findRoot(from);
    const toRoot = this.findRoot(to);
    if (fromRoot === toRoot) return false;
    this.#parents[Math.max(fromRoot, toRoot)] = Math.min(fromRoot, toRoot);
    this.count--;
    return true;
  }
}

function addRandomEdges(random: Random, { vertexCount, edgeCount, rule }: GraphSize, edges: EdgeList): void {
  const taken = new EdgeSet(vertexCount, edgeCount, rule);
  for (let index = 0; index < edges.length; index++) taken.add(edges.from(index), edges.to(index));
  const offer = (from: number, to: number): void => {
    if (taken.add(from, to)) edges.push(from, to);
  };

  const mostEdges = countMostEdges(vertexCount, rule);
  if (2 * edgeCount <= mostEdges) {
    while (edges.length < edgeCount)
      offer(random.integer(0, vertexCount - 1), random.integer(0, vertexCount - 1));
    return;
  }

  // In a dense graph, random guesses would seldom hit the last free pairs, so shuffle all the pairs instead.
  const pairs = new EdgeList(vertexCount, mostEdges);
  for (let to = 1; to < vertexCount; to++) for (let from = 0; from < to; from++) pairs.push(from, to);
  if (rule === 'directed')
    for (let index = 0; index < mostEdges / 2; index++) pairs.push(pairs.to(index), pairs.from(index));
  pairs.shuffle(random);
  for (let index = 0; edges.length < edgeCount; index++) offer(pairs.from(index), pairs.to(index));
}

function addSpanningTree(
  random: Random,
  vertexCount: number,
  chooseParent: ParentRule,
  edges: EdgeList,
): void {
  for (let vertex = 1; vertex < vertexCount; vertex++)
    edges.push(chooseParent(vertex, vertexCount, random), vertex);
}

/** Draws all of a random graph but which end of an undirected edge comes first. */
export function drawEdgeList(random: Random, graphSize: GraphSize, style: GraphStyle): EdgeList {
  const { vertexCount, edgeCount, connected } = graphSize;
  const edges = new EdgeList(vertexCount, edgeCount);
  if (connected) addSpanningTree(random, vertexCount, style.chooseParent, edges);
  if (graphSize.rule === 'directed' && style.isShuffled) edges.turnAll(random);
  if (edges.length < edgeCount) addRandomEdges(random, graphSize, edges);

  // Without a spanning tree the labels are random already, and there may be far more vertices than edges.
  if (style.isShuffled && connected) edges.relabel(random.permutation(vertexCount));
  if (style.isShuffled) edges.shuffle(random);
  return edges;
}

/** Draws a random graph, and returns a function that gives its next edge on each call. */
export function drawEdges(random: Random, graphSize: GraphSize, style: GraphStyle): () => Edge {
  const edges = drawEdgeList(random, graphSize, style);
  let next = 0;
  return (): Edge => {
    if (style.isShuffled && graphSize.rule !== 'directed') edges.turn(next, random);
    return [edges.from(next), edges.to(next++)];
  };
}

/**
 * Returns a function that turns any pairs of vertices, one at a time, into the edges of a graph of this size.
 * The edges of a graph that is already valid are left as they are.
 */
export function createEdgeRepairer({
  vertexCount,
  edgeCount,
  connected,
  rule,
}: GraphSize): (edge: Edge) => Edge {
  const taken = new EdgeSet(vertexCount, edgeCount, rule);
  const components = new Components(connected ? vertexCount : 0);
  let edgesLeft = edgeCount;
  let firstApart = 0;
  let free: Edge = [0, 1];

  /** Changes the edge, if needed, so that it joins two components. */
  function bridge([from, to]: Edge): Edge {
    if (components.findRoot(from) !== components.findRoot(to)) return [from, to];
    if (components.findRoot(from) !== 0) return [0, to];
    while (components.findRoot(firstApart) === 0) firstApart++;
    return [from, firstApart];
  }

  function firstFree(): Edge {
    while (!taken.add(...free)) {
      const [low, high] = free;
      if (taken.add(high, low)) return [high, low];
      free = low + 1 < high ? [low + 1, high] : [0, high + 1];
    }
    return free;
  }

  return (wanted: Edge): Edge => {
    // Once there are only just enough edges left to connect the graph, each must join two components.
    const mustBridge = edgesLeft-- < components.count;
    const tried = mustBridge ? bridge(wanted) : wanted;
    const edge = taken.add(...tried) ? tried : firstFree();
    if (connected) components.join(...edge);
    return edge;
  };
}
