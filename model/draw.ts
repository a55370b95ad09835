/**
 * A drawn length that several lists can share. Shrinking deletes item i from every list made with the same
 * size, so a matrix can lose a whole column.
 */
export interface Size {
  readonly value: number;
}

export interface GraphShape {
  readonly vertices: Size;
  readonly edges: Size;
  readonly connected: boolean;
}

/**
 * A generator's only source of randomness. Bounds are inclusive. Draws shrink toward the value nearest zero.
 */
export interface Draw {
  integer(min: number, max: number): number;
  bigInteger(min: bigint, max: bigint): bigint;
  /** Shrinks toward false. */
  boolean(): boolean;
  /** Shrinks toward the first item. */
  pick<Item>(items: readonly Item[]): Item;
  size(min: number, max: number): Size;
  list<Item>(size: Size, drawItem: (index: number) => Item): Item[];
  /** A permutation of 0 to size - 1. Shrinks toward ascending order. */
  permutation(size: Size): number[];
  /** A tree on the vertices 0 to size - 1: one item for each edge. */
  tree<Item>(vertices: Size, drawEdge: (from: number, to: number) => Item): Item[];
  /** A graph with no loops and no repeated edges. Where there is no such graph, it rejects the input. */
  graph<Item>(shape: GraphShape, drawEdge: (from: number, to: number) => Item): Item[];
  /** A seed for a program that has its own random generator. It is uniform below 2^31, even in a search. */
  seed(): number;
  /** Gives up on this input; another is drawn. */
  reject(): never;
}

/** What a generator module exports. `args` are the words of the group's `args`. */
export type GeneratorFunction = (draw: Draw, args: readonly string[]) => string;

/** What a reference module exports. It throws where the input has no single answer. */
export type ReferenceFunction = (input: string) => string;

/**
 * What a validator or guarantee module exports. It returns why the input is invalid, or nothing if it is
 * valid.
 */
export type ValidatorFunction = (input: string, args: readonly string[]) => string | undefined;
