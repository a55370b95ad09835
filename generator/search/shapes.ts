// The extreme shapes of a large input. A shape's draws follow from its fields and a seed alone (sources/shape.ts).
// The bytes that each field's values give are fixed, since generated cases use them (varied.ts). `SHAPES` may change.

import type { HashTable } from './collisions.ts';

/** How the values of each list run. A permutation, and the letters of a word, follow it as far as they can. */
export type ValuePattern =
  | 'random'
  | 'maximum'
  | 'minimum'
  | 'near-maximum'
  | 'equal'
  | 'last-differs'
  | 'sorted'
  | 'reversed'
  | 'alternating'
  | 'periodic'
  | 'mountain'
  | 'distinct';

export interface Shape {
  readonly name: string;
  /** By default `random`. */
  readonly values?: ValuePattern;
  /** In place of `values`, keys that collide in this table, for each list whose range has room for them. */
  readonly keys?: HashTable;
  /** Where a single number that is no size lies in its range, from 0 to 1. By default it is random. */
  readonly single?: number;
  /** The first size, and all the later ones. By default each is at its upper bound. */
  readonly firstSize?: 'least' | 'square-root';
  readonly laterSizes?: 'least';
  /** Tests that share a total are as many as can be. By default there are as few, so that one is large. */
  readonly tests?: 'many' | 'large-then-small';
  /** For two neighbours in a row that have the same bounds, such as `l r`. By default they follow `values`. */
  readonly ranges?: 'longest' | 'long' | 'shortest';
  /** The only kind of query, from 0, or all the kinds one after another. By default they are mixed. */
  readonly queries?: number | 'in-turn';
  /** A tree, or the tree that spans a graph. By default it is random. */
  readonly tree?: 'path' | 'star' | 'caterpillar' | 'broom' | 'binary';
  /** Vertices are numbered, and edges listed, from the root outward. */
  readonly isInOrder?: boolean;
  /** As few vertices as hold all the edges, or only as many edges as join all the vertices. */
  readonly graph?: 'dense' | 'sparse';
}

/** The most telling come first. Each varies several things at once, since most inputs have only some of them. */
export const SHAPES: readonly Shape[] = [
  { name: 'maximum', values: 'maximum', single: 1, tree: 'path', isInOrder: true },
  { name: 'random' },
  { name: 'sorted', values: 'sorted', single: 0.5, tree: 'star', isInOrder: true },
  { name: 'minimum', values: 'minimum', single: 0, tree: 'caterpillar' },
  { name: 'reversed', values: 'reversed', single: 1, tree: 'broom', isInOrder: true },
  { name: 'longest-ranges', values: 'maximum', single: 0.5, ranges: 'longest', tree: 'star' },
  { name: 'many-tests', tests: 'many', single: 1, tree: 'binary' },
  { name: 'path', tree: 'path', graph: 'sparse', ranges: 'long', values: 'near-maximum', single: 1 },
  { name: 'equal', values: 'equal', tree: 'binary', isInOrder: true },
  { name: 'alternating', values: 'alternating', single: 0.5, tree: 'caterpillar', isInOrder: true },
  { name: 'distinct', values: 'distinct', single: 0, tree: 'broom' },
  { name: 'dense', graph: 'dense', values: 'near-maximum', single: 0.5 },
  { name: 'star', tree: 'star', graph: 'sparse', values: 'minimum', single: 1, ranges: 'long' },
  { name: 'first-query-only', queries: 0, ranges: 'long', tree: 'path' },
  { name: 'second-query-only', queries: 1, ranges: 'long', tree: 'star' },
  { name: 'third-query-only', queries: 2, ranges: 'long', tree: 'caterpillar' },
  { name: 'fourth-query-only', queries: 3, ranges: 'long', tree: 'broom' },
  { name: 'queries-in-turn', queries: 'in-turn', values: 'sorted', single: 1, tree: 'path', isInOrder: true },
  { name: 'periodic', values: 'periodic', tree: 'caterpillar', graph: 'sparse' },
  { name: 'last-differs', values: 'last-differs', single: 0.5, tree: 'broom', graph: 'sparse' },
  { name: 'mountain', values: 'mountain', tree: 'binary', graph: 'sparse' },
  { name: 'shortest-ranges', ranges: 'shortest', single: 0 },
  { name: 'heavy-path', values: 'maximum', single: 0, tree: 'path', graph: 'sparse', isInOrder: true },
  { name: 'large-then-small', tests: 'large-then-small', values: 'near-maximum' },
  { name: 'first-size-least', firstSize: 'least', values: 'near-maximum', single: 1 },
  { name: 'later-sizes-least', laterSizes: 'least', tests: 'many', tree: 'path' },
  { name: 'square', firstSize: 'square-root', values: 'minimum', single: 1 },
];
