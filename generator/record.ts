import type { EdgeRule } from './edges.ts';
import type { Whole } from './whole.ts';

/** One drawn value. An `option` is a pick or a boolean; a `rank` is an item of a permutation. */
export interface Choice {
  readonly kind: 'integer' | 'size' | 'option' | 'rank' | 'seed';
  readonly value: Whole;
  readonly min: Whole;
  readonly max: Whole;
}

export interface ListStart {
  readonly kind: 'list';
  readonly length: number;
  /** Where in the record its size was drawn, if it was. */
  readonly sizeAt: number | null;
  /** For a list of edges, where the number of vertices was drawn. Each item starts with its two ends. */
  readonly verticesAt: number | null;
  readonly rule?: EdgeRule;
}

export type Entry = Choice | ListStart | { readonly kind: 'item' } | { readonly kind: 'end' };

/** A generator's draws in order. A list is its start, then an `item` before the draws of each item, then `end`. */
export type DrawRecord = readonly Entry[];

export const ITEM: Entry = { kind: 'item' };
export const END: Entry = { kind: 'end' };

/**
 * A run of items that the shrinker deleted by lowering a size. A replay drops them from each list that got
 * shorter.
 */
export interface Cut {
  /** The size before the cut. */
  readonly length: number;
  /** The index of the first deleted item, from 0. */
  readonly start: number;
  readonly count: number;
  /**
   * If set, each value whose upper bound fell with the size is taken for an index, and is renumbered to
   * follow its item. An index of a deleted item becomes the one that this map gives, or else that of the item
   * after the cut. Keys and values are indexes from 0, as they were before the cut.
   */
  readonly replacements: ReadonlyMap<number, number> | null;
}

export function isChoice(entry: Entry | undefined): entry is Choice {
  return entry !== undefined && 'value' in entry;
}

/** The position of the `item` or `end` that closes the item in which `from` lies, or the record's length. */
export function findItemEnd(record: DrawRecord, from: number): number {
  let depth = 0;
  for (let at = from; at < record.length; at++) {
    const { kind } = record[at] as Entry;
    if (kind === 'list') depth++;
    else if (depth === 0 && (kind === 'item' || kind === 'end')) return at;
    else if (kind === 'end') depth--;
  }
  return record.length;
}

/** Returns the index, from 0, that the item at `position` has after the cut. */
export function renumberPosition({ start, count, replacements }: Cut, position: number): number {
  const replacement = replacements?.get(position) ?? position;
  return replacement < start ? replacement : Math.max(start, replacement - count);
}

/** How far the largest size of an input lies above its least. */
export function measureReach(record: DrawRecord): number {
  let reach = 0;
  for (const entry of record)
    if (entry.kind === 'size') reach = Math.max(reach, Number(entry.value) - Number(entry.min));
  return reach;
}
