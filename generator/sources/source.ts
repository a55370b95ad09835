import type { EdgeList, EdgeRule } from '../edges.ts';
import type { Choice } from '../record.ts';
import type { Integers } from '../whole.ts';

export type Edge = readonly [from: number, to: number];

/** The size of a graph to draw. Such a graph must exist. */
export interface GraphSize {
  readonly vertexCount: number;
  readonly edgeCount: number;
  readonly connected: boolean;
  /** Defaults to `simple`. */
  readonly rule?: EdgeRule;
}

/** Decides the values behind a `Draw`. Bounds are inclusive and never cross. */
export interface DrawSource {
  /** The entry from which a replay took its latest value. */
  readonly replayed?: Choice;
  integer(min: number, max: number): number;
  bigInteger(min: bigint, max: bigint): bigint;
  size(min: number, max: number): number;
  /** From 0 to `count` - 1. */
  option(count: number): number;
  seed(): number;
  permutation(length: number): number[];
  /**
   * Returns a function that gives the next edge. It is called once at the start of each item of the edge
   * list.
   */
  edges(graphSize: GraphSize): () => Edge;
  openList(length: number): void;
  nextItem(): void;
  closeList(): void;
  /** A source that has these gives a whole list in one call, with the values that it would give item by item. */
  integers?(length: number, min: number, max: number): Integers;
  edgeList?(graphSize: GraphSize): EdgeList;
}

export const LARGEST_SEED = 2 ** 31 - 1;
