import { asBuffer, dropBom } from '../../model/bytes.ts';
import { type Content, countNewlines, readContent } from '../../model/content.ts';
import type { DrawRecord, Entry } from '../record.ts';
import { Cursor, InputMismatch, type Whitespace } from './cursor.ts';
import { readItems } from './read.ts';
import { nameBound, Reading } from './reading.ts';
import {
  allItems,
  type Description,
  type Item,
  isFixed,
  isFromCollection,
  listNamedSlots,
  listWrittenSums,
} from './syntax.ts';

/** `message` names the line and the broken bound. */
export interface Invalid {
  readonly kind: 'invalid';
  readonly line: number;
  readonly message: string;
  readonly isMalformed: boolean;
}

/** `reached` lists those of the `listBounds` that the input reaches. */
export type Validation = Invalid | { readonly kind: 'valid'; readonly reached: readonly string[] };

/** The draws that make the input are added to `record`, if there is one. */
export function validateAgainst(
  description: Description,
  input: string | Uint8Array,
  whitespace: Whitespace,
  record: Entry[] | null = null,
): Validation {
  const bytes = typeof input === 'string' ? Buffer.from(input) : asBuffer(input);
  const cursor = new Cursor(bytes, whitespace);
  const reading = new Reading(cursor, record);

  try {
    readItems(reading, description.items);
    cursor.endInput();
    return { kind: 'valid', reached: [...reading.reached] };
  } catch (error) {
    if (!(error instanceof InputMismatch)) throw error;
    const line = countNewlines(bytes, error.offset) + 1;
    return { kind: 'invalid', line, message: `line ${line}: ${error.cause}`, isMalformed: error.isMalformed };
  }
}

/** A leading BOM is left out, as it is wherever content is read as text. */
export function validateContent(
  description: Description,
  input: Content,
  whitespace: Whitespace,
): Validation {
  return validateAgainst(description, dropBom(readContent(input)), whitespace);
}

/**
 * Reads an input, with loose whitespace, into the draws from which the description's generator makes it
 * again.
 */
export function readIntoDraws(
  description: Description,
  text: string,
): Invalid | { readonly kind: 'valid'; readonly record: DrawRecord } {
  const record: Entry[] = [];
  const validation = validateAgainst(description, text, 'loose', record);
  return validation.kind === 'valid' ? { kind: 'valid', record } : validation;
}

function listConditionedSlots(item: Item): number[] {
  if (!('range' in item)) return [];
  return item.kind === 'list' && item.sumConditions !== undefined ? [item.slot] : listNamedSlots(item);
}

function listItemBounds(item: Item, conditionedSlots: readonly number[]): string[] {
  const bounds =
    item.kind === 'block' ? listWrittenSums(item).map(({ name, limit }) => nameBound(name, limit)) : [];
  if ('length' in item && !isFixed(item.length)) {
    bounds.push(
      ...[item.length.min, item.length.max].map((end) => nameBound(`the length of ${item.name}`, end)),
    );
  }
  // A condition may keep a value from the ends of its range, as `l<r` does.
  if ('range' in item && !isFromCollection(item) && !conditionedSlots.includes(item.slot))
    bounds.push(nameBound(item.name, item.range.min), nameBound(item.name, item.range.max));
  return bounds;
}

/** Every bound that an input could reach, such as `n = 200000` or `k = n`. */
export function listBounds(description: Description): string[] {
  const items = allItems(description.items);
  const conditionedSlots = items.flatMap(listConditionedSlots);
  return [...new Set(items.flatMap((item) => listItemBounds(item, conditionedSlots)))];
}
