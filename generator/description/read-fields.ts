import { END, ITEM } from '../record.ts';
import type { Whole } from '../whole.ts';
import { Bounds } from './bounds.ts';
import { findImbalance, HIGHEST_ROLL } from './brackets.ts';
import { formatRange } from './check.ts';
import { quoteToken } from './cursor.ts';
import { boundRange, formatNumber } from './evaluate.ts';
import { createItemChecker, finishList } from './read-rules.ts';
import { LIST, type Reading } from './reading.ts';
import {
  hasRules,
  isFixed,
  type ListItem,
  listFirstLetters,
  type PermutationItem,
  type WordItem,
} from './syntax.ts';

function checkLength(
  reading: Reading,
  { name, length }: Pick<ListItem, 'name' | 'length'>,
  found: number,
): void {
  const span = boundRange(length, reading.variables);
  if (found < span.low || found > span.high) {
    const wanted = span.low === span.high ? span.low : `${span.low}..${span.high}`;
    const source = formatRange(length) === String(wanted) ? '' : `${formatRange(length)} = `;
    throw reading.mismatch(`${name} has length ${found}, not ${source}${wanted}`, isFixed(length));
  }

  if (isFixed(length)) return;
  reading.checkBounds(`the length of ${name}`, found, length, new Bounds().moveTo(span));
  reading.note(found);
}

function takeLetters(
  { cursor, variables }: Reading,
  { name, alphabet, length }: WordItem,
  isEmpty: boolean,
): string[] {
  cursor.openLine();
  if (!alphabet.includes(' ')) return isEmpty ? [] : [...cursor.token(name)];

  // Spaces that start a row of a maze are its letters, though loose whitespace would pass over them.
  const { low, high } = boundRange(length, variables);
  const line = cursor.takeLineIf((text): boolean => {
    const letters = text.startsWith(' ') ? [...text] : [];
    const hasLength = letters.length > 0 && letters.length >= low && letters.length <= high;
    return hasLength && letters.every((letter) => alphabet.includes(letter));
  });
  return [...(line ?? (isEmpty ? '' : cursor.token(name, true)))];
}

/** Returns the length of the next word, without moving past it. */
export function measureWord(reading: Reading, item: WordItem, isEmpty: boolean): number {
  const { offset, line } = reading.cursor;
  const { length } = takeLetters(reading, item, isEmpty);
  Object.assign(reading.cursor, { offset, line });
  return length;
}

export function readWord(reading: Reading, item: WordItem, isEmpty: boolean): void {
  const letters = takeLetters(reading, item, isEmpty);
  const options = letters.map((letter) => item.alphabet.indexOf(letter));
  const invalid = letters[options.indexOf(-1)];
  if (invalid !== undefined)
    throw reading.mismatch(`${item.name} holds ${quoteToken(invalid)}, which is not among its characters`);

  checkLength(reading, item, letters.length);
  if (item.isNumeral && letters.length > 1) {
    options[0] = listFirstLetters(item, letters.length).indexOf(letters[0] as string);
    if (options[0] < 0) throw reading.mismatch(`${item.name} has a leading zero`);
  }

  reading.words[item.slot] = options;
  if (item.isBalanced) checkBalanced(reading, item, options);
  else reading.noteList(options);
}

function checkBalanced(reading: Reading, item: WordItem, options: readonly number[]): void {
  const imbalance = findImbalance(options);
  if (imbalance !== null) throw reading.mismatch(`${item.name} must be balanced, but ${imbalance}`);
  if (reading.record === null) return;

  reading.record.push(LIST);
  for (const option of options) {
    reading.record.push(ITEM);
    reading.note((option % 2) * HIGHEST_ROLL);
    if (item.alphabet.length > 2) reading.note(option >> 1);
  }
  reading.record.push(END);
}

function readNumbers(
  reading: Reading,
  item: ListItem | PermutationItem,
  places: number,
  check?: (value: Whole, index: number) => void,
): Whole[] {
  const cursor = reading.cursor;
  const length = isFixed(item.length) ? reading.count(item.length.min) : null;
  const values: Whole[] = [];
  const wanted = `a value of ${item.name}`;

  cursor.openLine();
  while (length === null ? cursor.peek() !== '' : values.length < length) {
    const value = cursor.number(wanted, places);
    check?.(value, values.length);
    values.push(value);
  }

  checkLength(reading, item, values.length);
  return values;
}

function checkDistinct(reading: Reading, name: string, values: readonly Whole[], places: number): void {
  const seen = new Set<Whole>();
  const repeated = values.find((value) => seen.size === seen.add(value).size);
  if (repeated !== undefined)
    throw reading.mismatch(`${name} must be distinct, but holds ${formatNumber(repeated, places)} twice`);
}

function readPlainItems(reading: Reading, item: ListItem): Whole[] {
  const { name, range } = item;
  const span = new Bounds().moveTo(boundRange(range, reading.variables));
  const values = readNumbers(reading, item, range.min.places, (value, index) =>
    reading.checkBounds(name, value, range, span, index),
  );
  reading.noteList(values);
  return values;
}

function readRuledItems(reading: Reading, item: ListItem): Whole[] {
  // The length is known only at the end, but is drawn before the items, so their checks come after it.
  const values = readNumbers(reading, item, item.range.min.places);
  reading.record?.push(LIST);
  values.forEach(createItemChecker(reading, item));
  reading.record?.push(END);
  return values;
}

export function readList(reading: Reading, item: ListItem): void {
  const { name, range } = item;
  const values = hasRules(item) ? readRuledItems(reading, item) : readPlainItems(reading, item);
  finishList(reading, item, values);

  if (item.isDistinct) checkDistinct(reading, name, values, range.min.places);
  const fall = item.isSorted ? values.findIndex((value, index) => value < (values[index - 1] ?? value)) : -1;
  if (fall >= 0)
    throw reading.mismatch(`${name} must be sorted, but ${name}[${fall + 1}] is below ${name}[${fall}]`);
}

export function readPermutation(reading: Reading, item: PermutationItem): void {
  const values = readNumbers(reading, item, 0);
  reading.noteList(values);
  const [first, last] = [item.firstLabel, item.firstLabel + values.length - 1];
  const invalid = values.find((value) => value < first || value > last);
  if (invalid !== undefined)
    throw reading.mismatch(`${item.name} must be a permutation of ${first}..${last}, but holds ${invalid}`);

  // A set is slow, so it is used only to name a value that is known to be repeated.
  const isPresent = new Uint8Array(values.length);
  for (const value of values) isPresent[Number(value) - first] = 1;
  if (isPresent.includes(0)) checkDistinct(reading, item.name, values, 0);
}
