import { END, type Entry, ITEM } from '../record.ts';
import type { Whole } from '../whole.ts';
import { type Bounds, SlotBounds } from './bounds.ts';
import type { Collection } from './collection.ts';
import { type Cursor, InputMismatch } from './cursor.ts';
import { evaluate, formatNumber, type Variables } from './evaluate.ts';
import type { Range, Term } from './syntax.ts';

export const LIST: Entry = { kind: 'list', length: 0, sizeAt: null, verticesAt: null };

export function nameBound(subject: string, bound: Term): string {
  return `${subject} = ${bound.text}`;
}

/**
 * The state of reading one input: the values so far, the bounds that they reached, and the draws that make
 * them.
 */
export class Reading {
  readonly cursor: Cursor;
  readonly variables: Variables = [];
  /** The running total of each sum, indexed by its allowance slot. */
  readonly totals: bigint[] = [];
  /** By slot, the latest items of each list. */
  readonly lists: (readonly Whole[] | undefined)[] = [];
  /** By slot, the places that the latest letters of each word have in its alphabet. */
  readonly words: (readonly number[] | undefined)[] = [];
  /** By slot. A trial of an alternative has none of those that started before it, as it must not change them. */
  readonly collections: (Collection | undefined)[] = [];
  readonly bounds = new SlotBounds();
  readonly reached = new Set<string>();
  /** The values in the order in which generate.ts draws them. A replay fills in their kinds and bounds. */
  readonly record: Entry[] | null;
  readonly #reachedSubjects = new Map<Term, string>();

  constructor(cursor: Cursor, record: Entry[] | null) {
    this.cursor = cursor;
    this.record = record;
  }

  mismatch(cause: string, isMalformed = false): InputMismatch {
    return new InputMismatch(this.cursor.offset, cause, isMalformed);
  }

  note(value: Whole): void {
    this.record?.push({ kind: 'integer', value, min: value, max: value });
  }

  noteList(values: readonly Whole[]): void {
    if (this.record === null) return;
    this.record.push(LIST);
    for (const value of values) {
      this.record.push(ITEM);
      this.note(value);
    }
    this.record.push(END);
  }

  /** Throws if the value is outside `span`, and notes in `reached` if it is exactly at a bound. */
  checkBounds(subject: string, value: Whole, range: Range, span: Bounds, index?: number): void {
    const isInside =
      typeof value === 'number'
        ? value > span.min && value < span.max
        : value > span.low && value < span.high;
    if (!isInside) this.#checkEnds(subject, value, range, span, index);
  }

  #checkEnds(subject: string, value: Whole, range: Range, span: Bounds, index?: number): void {
    const low = typeof value === 'number' ? span.min : span.low;
    const high = typeof value === 'number' ? span.max : span.high;

    const { places } = range.min;
    if (value < low || value > high) {
      const [side, term, bound] =
        value < low ? (['below', range.min, span.low] as const) : (['above', range.max, span.high] as const);
      const shown = formatNumber(bound, places);
      const name = index === undefined ? subject : `${subject}[${index + 1}]`;
      const limit = term.text === shown ? shown : `${term.text} = ${shown}`;
      throw this.mismatch(`${name} = ${formatNumber(value, places)} is ${side} its bound of ${limit}`);
    }

    if (value <= low) this.#reach(subject, range.min);
    if (value >= high) this.#reach(subject, range.max);
  }

  /** In a list of zeros and ones every value is at a bound, so each name is built only once. */
  #reach(subject: string, bound: Term): void {
    if (this.#reachedSubjects.get(bound) === subject) return;
    this.#reachedSubjects.set(bound, subject);
    this.reached.add(nameBound(subject, bound));
  }

  count(term: Term): number {
    const count = evaluate(term, this.variables);
    if (count < 0n || count > Number.MAX_SAFE_INTEGER)
      throw this.mismatch(`${term.text} = ${count} cannot be a count`, true);
    return Number(count);
  }
}
