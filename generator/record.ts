/** An integer: a bigint only where its generator asked for one. */
export type Whole = number | bigint;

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
}

export type Entry = Choice | ListStart | { readonly kind: 'item' } | { readonly kind: 'end' };

/** A generator's draws in order. A list is its start, then an `item` before the draws of each item, then `end`. */
export type DrawRecord = readonly Entry[];

export const ITEM: Entry = { kind: 'item' };
export const END: Entry = { kind: 'end' };

/** Items that were deleted by lowering a size. A replay drops them from every list that has become shorter. */
export interface Cut {
  /** The size before the cut. */
  readonly length: number;
  /** From 0. */
  readonly start: number;
  readonly count: number;
  /**
   * If set, a value whose upper bound fell with the size is a position, and follows its item.
   * One that named a deleted item moves to the heir given here, else to the item after the cut.
   * Both sides are numbered from 0, as before the cut.
   */
  readonly heirs: ReadonlyMap<number, number> | null;
}

export function isChoice(entry: Entry | undefined): entry is Choice {
  return entry !== undefined && 'value' in entry;
}

export function clamp<Value extends Whole>(value: Value, min: Value, max: Value): Value {
  if (value < min) return min;
  return value > max ? max : value;
}

/** The position of the `item` or `end` that closes the item in which `from` lies, or the record's length. */
export function itemEnd(record: DrawRecord, from: number): number {
  let depth = 0;
  for (let at = from; at < record.length; at++) {
    const { kind } = record[at] as Entry;
    if (kind === 'list') depth++;
    else if (depth === 0 && (kind === 'item' || kind === 'end')) return at;
    else if (kind === 'end') depth--;
  }
  return record.length;
}

/** Where the item at `position`, from 0, stands after the cut. */
export function positionAfter({ start, count, heirs }: Cut, position: number): number {
  const heir = heirs?.get(position) ?? position;
  return heir < start ? heir : Math.max(start, heir - count);
}
