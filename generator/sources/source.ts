import type { Choice } from '../record.ts';

export type Edge = readonly [from: number, to: number];

/** A simple graph that exists. */
export interface GraphOrder {
  readonly vertexCount: number;
  readonly edgeCount: number;
  readonly connected: boolean;
}

/** Decides the values behind a `Draw`. Bounds are inclusive and never cross. */
export interface Source {
  /** The entry from which a replay took its latest value. */
  readonly replayed?: Choice;
  integer(min: number, max: number): number;
  bigInteger(min: bigint, max: bigint): bigint;
  size(min: number, max: number): number;
  /** From 0 to `count` - 1. */
  option(count: number): number;
  seed(): number;
  permutation(length: number): number[];
  /** The result is called once at the start of each item of the list of edges. */
  edges(order: GraphOrder): () => Edge;
  openList(length: number): void;
  nextItem(): void;
  closeList(): void;
}

export const LARGEST_SEED = 2 ** 31 - 1;
