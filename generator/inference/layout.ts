// The layout of an input, with nothing yet about its values. Each single token has a slot, by which counts name it.

export interface CountForm {
  /** `A` and `B` stand for the slots. */
  readonly pattern: string;
  readonly compute: (a: number, b: number) => number;
  /** How much less likely it is than a plain count. */
  readonly cost: number;
}

export interface Count extends CountForm {
  readonly slots: readonly number[];
}

/** One line: some single tokens, and then perhaps a list, or text with spaces in it. */
export interface Row {
  readonly kind: 'row';
  readonly firstSlot: number;
  readonly fieldCount: number;
  readonly rest: Count | 'open-list' | 'text' | null;
  /** The list holds words, not numbers. */
  readonly hasWordList?: boolean;
}

export interface Rows {
  readonly kind: 'rows';
  readonly count: Count;
  readonly row: Row;
}

/** Lines whose first token tells how many more follow. */
export interface Queries {
  readonly kind: 'queries';
  readonly count: Count;
  readonly firstSlot: number;
}

export interface Tests {
  readonly kind: 'tests';
  readonly count: Count;
  readonly steps: readonly Step[];
}

export type Step = Row | Rows | Queries | Tests;

export const MOST_FIELDS = 8;
export const MOST_STEPS = 12;
export const SLOT_COUNT: number = MOST_FIELDS * MOST_STEPS;

export const PLAIN_COUNT: CountForm = { pattern: 'A', compute: (a) => a, cost: 0 };

const FORMS_OF_ONE: readonly CountForm[] = [
  PLAIN_COUNT,
  { pattern: 'A-1', compute: (a) => a - 1, cost: 1 },
  { pattern: 'A+1', compute: (a) => a + 1, cost: 1.8 },
  { pattern: '2*A', compute: (a) => 2 * a, cost: 1.7 },
  { pattern: '3*A', compute: (a) => 3 * a, cost: 2.2 },
  { pattern: 'A-2', compute: (a) => a - 2, cost: 3.2 },
  { pattern: '2*A-1', compute: (a) => 2 * a - 1, cost: 3.2 },
  { pattern: 'A*A', compute: (a) => a * a, cost: 3 },
  { pattern: '2^A', compute: (a) => 2 ** a, cost: 3 },
  { pattern: 'A*(A-1)/2', compute: (a) => (a * (a - 1)) / 2, cost: 3.4 },
];

const FORMS_OF_TWO: readonly CountForm[] = [
  { pattern: 'A*B', compute: (a, b) => a * b, cost: 2.5 },
  { pattern: 'A+B', compute: (a, b) => a + b, cost: 3.4 },
];

/** Every count that these slots can give. */
export function listCounts(slots: readonly number[]): Count[] {
  return slots.flatMap((slot, index) => [
    ...FORMS_OF_ONE.map((form) => ({ ...form, slots: [slot] })),
    ...slots
      .slice(0, index)
      .flatMap((other) => FORMS_OF_TWO.map((form) => ({ ...form, slots: [other, slot] }))),
  ]);
}

export function makeConstantCount(value: number): Count {
  return { pattern: String(value), compute: () => value, cost: 7, slots: [] };
}

/** NaN where the values give no count. */
export function computeCount({ compute, slots }: Count, values: Float64Array): number {
  const count = compute(values[slots[0] ?? 0] as number, values[slots[1] ?? 0] as number);
  return Number.isInteger(count) && count >= 0 ? count : Number.NaN;
}

export function listFieldSlots({ firstSlot, fieldCount }: Row): number[] {
  return Array.from({ length: fieldCount }, (_, index) => firstSlot + index);
}

/** The count of a row's list, if it has one. */
export function findListCount({ rest }: Row): Count | null {
  return typeof rest === 'string' ? null : rest;
}
