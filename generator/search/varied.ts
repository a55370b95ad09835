// The cases of a group with `shapes: varied`. Their bytes are fixed, like those of every generated case, and
// test/generator/varied.test.ts holds their hashes. So this list never changes, and spells out its own shapes: the
// search can gain and tune those in shapes.ts freely. A new list needs a new word in place of `varied`.

import type { Shape } from './shapes.ts';

export interface VariedShape {
  readonly shape: Shape;
  /** How far a size may lie above its least. By default it is at its upper bound. */
  readonly size?: number;
}

/** The bounds come first, so that a group of few cases has them. */
export const VARIED_SHAPES: readonly VariedShape[] = [
  { shape: { name: 'random' } },
  { shape: { name: 'least', values: 'minimum', single: 0 }, size: 0 },
  { shape: { name: 'maximum', values: 'maximum', single: 1, tree: 'path', isInOrder: true } },
  { shape: { name: 'small' }, size: 4 },
  { shape: { name: 'sorted', values: 'sorted', single: 0.5, tree: 'star', isInOrder: true } },
  { shape: { name: 'minimum', values: 'minimum', single: 0, tree: 'caterpillar' } },
  { shape: { name: 'reversed', values: 'reversed', single: 1, tree: 'broom', isInOrder: true } },
  { shape: { name: 'many-tests', tests: 'many', tree: 'binary' } },
  { shape: { name: 'long-ranges', values: 'near-maximum', ranges: 'long', tree: 'path', graph: 'sparse' } },
  { shape: { name: 'equal', values: 'equal', tree: 'binary', isInOrder: true } },
  { shape: { name: 'alternating', values: 'alternating', tree: 'caterpillar', isInOrder: true } },
  { shape: { name: 'distinct', values: 'distinct', graph: 'dense' } },
  { shape: { name: 'least-with-maximum', values: 'maximum', single: 1 }, size: 0 },
  { shape: { name: 'last-differs', values: 'last-differs', tree: 'star', graph: 'sparse' } },
  { shape: { name: 'mountain', values: 'mountain', queries: 'in-turn' } },
  { shape: { name: 'first-size-least', firstSize: 'least' } },
  { shape: { name: 'later-sizes-least', laterSizes: 'least', tests: 'many' } },
  { shape: { name: 'first-query-only', queries: 0 } },
  { shape: { name: 'second-query-only', queries: 1 } },
  { shape: { name: 'shortest-ranges', ranges: 'shortest' } },
];
