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

/** The slot of `i` in a condition such as `b[i]>=a[i]`. It counts from 1. */
export const INDEX_SLOT = 0;

/** A condition, solved for the last value that it names: `coefficient * value`, compared with `bound`. */
export interface Condition {
  /** As it was written. */
  readonly text: string;
  readonly comparator: '<=' | '=' | '!=';
  readonly coefficient: Term;
  readonly bound: Term;
  /** The values that it names, for a message. */
  readonly named: readonly Term[];
}

/** What a value has to do with a collection: `add(S,x)`, `addNew(S,x)`, `x:in(S)` or `x:take(S)`. */
interface CollectionUse {
  readonly action: 'add' | 'addNew' | 'in' | 'take';
  readonly name: string;
  readonly slot: number;
}

/** What a number, or each item of a list, may be. */
export interface Values extends Field {
  /** For a list, it holds the item that is being drawn or read. */
  readonly slot: number;
  readonly range: Range;
  /** For a set such as `{-1,1..n}`. The range then spans all its parts. */
  readonly parts?: readonly Range[];
  readonly conditions?: readonly Condition[];
  readonly collection?: CollectionUse;
}

export interface NumberItem extends Values {
  readonly kind: 'number';
  /** Set on a hidden number, which is not printed. It holds the length of this word, which comes next. */
  readonly measures?: WordItem;
}

export interface ListItem extends Values {
  readonly kind: 'list';
  readonly length: Range;
  /** Conditions on the sum of its items. */
  readonly sumConditions?: readonly Condition[];
  readonly isDistinct: boolean;
  readonly isSorted: boolean;
}

export interface WordItem extends Field {
  readonly kind: 'word';
  readonly length: Range;
  /** It holds the length, if a hidden number comes before the word. */
  readonly slot: number;
  readonly alphabet: readonly string[];
  /** The alphabet is pairs of an opening and a closing bracket, and the word is balanced. */
  readonly isBalanced?: boolean;
  /** It has no leading zero. */
  readonly isNumeral?: boolean;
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
  /** The slots of the fields in which no two repetitions may all agree. */
  readonly keySlots?: readonly number[];
  /** The repetitions share one line, as the words of a list do. */
  readonly isInline?: boolean;
}

/** Where a collection starts, empty. It prints nothing. */
export interface CollectionItem extends Field {
  readonly kind: 'collection';
  readonly slot: number;
}

/**
 * Says how much one repetition of a block adds to a sum. It comes last in the repetition and prints nothing.
 */
interface ShareItem extends Field {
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
  | CollectionItem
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

/** Whether its value is one that a collection holds. */
export function isFromCollection({ collection }: Values): boolean {
  return collection?.action === 'in' || collection?.action === 'take';
}

/** Whether more than its range decides what a value may be. */
export function hasRules({ parts, conditions }: Values): boolean {
  return parts !== undefined || conditions !== undefined;
}

/** The conditions on its values and on their sum. */
export function listConditions(item: Item): Condition[] {
  if (!('range' in item)) return [];
  return [...(item.conditions ?? []), ...((item.kind === 'list' && item.sumConditions) || [])];
}

/** The characters that a word of this length may start with. */
export function listFirstLetters({ alphabet, isNumeral }: WordItem, length: number): readonly string[] {
  return isNumeral && length > 1 ? alphabet.filter((letter) => letter !== '0') : alphabet;
}

/** The sums that the user wrote, without those added for inner blocks. */
export function listWrittenSums({ sums }: BlockItem): Sum[] {
  return sums.filter(({ totalSlot }) => totalSlot === undefined);
}

/** The runs of items that lie directly inside an item. */
export function listChildSequences(item: Item): readonly (readonly Item[])[] {
  if (item.kind === 'block') return item.alternatives;
  return item.kind === 'graph' ? [item.extras] : [];
}

/** The items, and all that lie inside them. */
export function allItems(items: readonly Item[]): Item[] {
  return items.flatMap((item) => [item, ...listChildSequences(item).flatMap(allItems)]);
}

/** The terms that decide how many values an item has. */
function listLengthTerms(item: Item): Term[] {
  if (item.kind === 'block') return [item.count];
  if (item.kind === 'graph') return item.edges === null ? [item.vertices] : [item.vertices, item.edges];
  return 'length' in item ? [item.length.min, item.length.max] : [];
}

export function listSlots(expression: Expression): number[] {
  if (expression.kind === 'operation') return [...listSlots(expression.left), ...listSlots(expression.right)];
  return expression.kind === 'variable' ? [expression.slot] : [];
}

function listTermSlots(terms: readonly Term[]): number[] {
  return terms.flatMap(({ expression }) => listSlots(expression));
}

export function isConstant({ expression }: Term): boolean {
  return listSlots(expression).length === 0;
}

/** The slots on which the length of one of these items, or of one inside them, depends. */
export function listSizeSlots(items: readonly Item[]): number[] {
  return listTermSlots(allItems(items).flatMap(listLengthTerms));
}

/** The slots that the conditions on a value name. */
export function listNamedSlots({ conditions = [] }: Values): number[] {
  return listTermSlots(conditions.flatMap(({ named }) => named));
}

function listReadSlots(item: Item): number[] {
  const terms = listLengthTerms(item);
  if ('range' in item) {
    for (const { min, max } of [item.range, ...(item.parts ?? [])]) terms.push(min, max);
    const conditions = listConditions(item);
    for (const { coefficient, bound } of conditions) terms.push(coefficient, bound);
  }
  if (item.kind === 'block') terms.push(...item.sums.map(({ limit }) => limit));
  const slots = listTermSlots(terms);
  return item.kind === 'share' ? [...listSlots(item.term.expression), item.allowanceSlot] : slots;
}

/** The slots that these items read but that earlier items must fill. */
export function listOuterSlots(items: readonly Item[]): number[] {
  const all = allItems(items);
  const slots = new Set(all.flatMap(listReadSlots));
  for (const item of all) {
    if ('range' in item) slots.delete(item.slot);
    if (item.kind === 'list') slots.delete(INDEX_SLOT);
    if (item.kind !== 'block') continue;
    for (const { allowanceSlot, totalSlot = allowanceSlot } of item.sums) {
      slots.delete(allowanceSlot);
      slots.delete(totalSlot);
    }
  }
  return [...slots];
}

/** The slots that one of these items, or one inside them, reads and an earlier item fills. */
export function listUsedSlots(items: readonly Item[]): number[] {
  return allItems(items).flatMap((item) => listOuterSlots([item]));
}
