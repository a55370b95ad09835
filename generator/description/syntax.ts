// The parsed form of an input description, such as `n:1..100; a[n]:-9..9`. parse.ts builds it, check.ts makes
// sure that some input satisfies it, generate.ts draws inputs from it, and read.ts checks inputs against it.

import type { EdgeRule } from '../edges.ts';

export type Operator = '+' | '-' | '*' | '/' | '^' | 'min' | 'max';

/** An expression over integers. A decimal is scaled to an integer: 1.25 with 2 places is 125. */
export type Expression =
  | { readonly kind: 'constant'; readonly value: bigint }
  /** Each variable has a slot of its own, whatever its name. */
  | { readonly kind: 'variable'; readonly slot: number }
  | {
      readonly kind: 'operation';
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
    };

export interface Term {
  readonly expression: Expression;
  /** Decimal places. */
  readonly places: number;
  /** As it was written. */
  readonly text: string;
}

/** Both ends have the same number of places. If a single value was written, they are the same object. */
export interface Range {
  readonly min: Term;
  readonly max: Term;
}

interface Field {
  readonly name: string;
  /** Where it starts in the description's text. */
  readonly offset: number;
}

export interface NumberItem extends Field {
  readonly kind: 'number';
  readonly slot: number;
  readonly range: Range;
  /** Set on a hidden number, which is not printed. It holds the length of this word, which comes next. */
  readonly measures?: WordItem;
}

export interface ListItem extends Field {
  readonly kind: 'list';
  readonly length: Range;
  readonly range: Range;
  readonly isDistinct: boolean;
  readonly isSorted: boolean;
}

export interface WordItem extends Field {
  readonly kind: 'word';
  readonly length: Range;
  readonly alphabet: readonly string[];
}

export interface PermutationItem extends Field {
  readonly kind: 'permutation';
  readonly length: Range;
  /** The lowest value: 0 or 1. */
  readonly firstLabel: number;
}

export interface GraphItem extends Field {
  readonly kind: 'graph';
  readonly vertices: Term;
  /** Null for a tree. */
  readonly edges: Term | null;
  /** The lowest vertex: 0 or 1. */
  readonly firstLabel: number;
  readonly rule: EdgeRule;
  /** The edges are directed, and form no cycle. */
  readonly isAcyclic: boolean;
  /** Whatever the directions of the edges. */
  readonly connected: boolean;
  /** A tree that is written as one line of parents. */
  readonly isParentList: boolean;
  /** The items, such as a weight, that follow the two vertices on each edge's line. */
  readonly extras: readonly Item[];
}

export interface Sum extends Field {
  readonly limit: Term;
  /** The slot that holds how much the current repetition may add to the sum. */
  readonly allowanceSlot: number;
  /**
   * Set only if this sum is an inner block's part of an outer block's sum. The slot holds the inner total.
   */
  readonly totalSlot?: number;
}

export interface BlockItem extends Field {
  readonly kind: 'block';
  readonly count: Term;
  readonly alternatives: readonly (readonly Item[])[];
  readonly sums: readonly Sum[];
}

/**
 * Says how much one repetition of a block adds to a sum. It comes last in the repetition and prints nothing.
 */
export interface ShareItem extends Field {
  readonly kind: 'share';
  readonly term: Term;
  readonly allowanceSlot: number;
}

export type Item =
  | NumberItem
  | ListItem
  | WordItem
  | PermutationItem
  | GraphItem
  | BlockItem
  | ShareItem
  | (Field & { readonly kind: 'literal' | 'line-end' });

export interface Description {
  readonly text: string;
  /** Where the text came from, for messages. */
  readonly origin: string;
  readonly items: readonly Item[];
}

export const DESCRIPTION_LIMITS = {
  characters: 10_000,
  items: 200,
  /** How deep blocks, or brackets, may nest. */
  depth: 8,
  /** The most numbers and characters in one input. */
  values: 20_000_000,
  magnitude: 10n ** 38n,
} as const;

export function isFixed(range: Range): boolean {
  return range.min === range.max;
}

/** The sums that the user wrote, without those added for inner blocks. */
export function writtenSums({ sums }: BlockItem): Sum[] {
  return sums.filter(({ totalSlot }) => totalSlot === undefined);
}

function childSequences(item: Item): readonly (readonly Item[])[] {
  if (item.kind === 'block') return item.alternatives;
  return item.kind === 'graph' ? [item.extras] : [];
}

/** The items, and all that lie inside them. */
export function allItems(items: readonly Item[]): Item[] {
  return items.flatMap((item) => [item, ...childSequences(item).flatMap(allItems)]);
}

/** The terms that decide how many values an item has. */
export function listLengthTerms(item: Item): Term[] {
  if (item.kind === 'block') return [item.count];
  if (item.kind === 'graph') return item.edges === null ? [item.vertices] : [item.vertices, item.edges];
  return 'length' in item ? [item.length.min, item.length.max] : [];
}

export function listSlots(expression: Expression): number[] {
  if (expression.kind === 'operation') return [...listSlots(expression.left), ...listSlots(expression.right)];
  return expression.kind === 'variable' ? [expression.slot] : [];
}

function slotsReadBy(item: Item): number[] {
  const terms = listLengthTerms(item);
  if ('range' in item) terms.push(item.range.min, item.range.max);
  if (item.kind === 'block') terms.push(...item.sums.map(({ limit }) => limit));
  const slots = terms.flatMap(({ expression }) => listSlots(expression));
  return item.kind === 'share' ? [...listSlots(item.term.expression), item.allowanceSlot] : slots;
}

/** The slots that these items read but that earlier items must fill. */
export function listOuterSlots(items: readonly Item[]): number[] {
  const all = allItems(items);
  const slots = new Set(all.flatMap(slotsReadBy));
  for (const item of all) {
    if (item.kind === 'number') slots.delete(item.slot);
    if (item.kind !== 'block') continue;
    for (const { allowanceSlot, totalSlot = allowanceSlot } of item.sums) {
      slots.delete(allowanceSlot);
      slots.delete(totalSlot);
    }
  }
  return [...slots];
}
