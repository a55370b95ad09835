// Checks what more than a range says of a value, and records the draws from which rule-drawer.ts makes it.
import { ITEM } from '../record.ts';
import type { Whole } from '../whole.ts';
import { Bounds } from './bounds.ts';
import { formatRange } from './check.ts';
import { boundRange, boundTerm, formatNumber, point } from './evaluate.ts';
import { addUp } from './list-sum.ts';
import type { Reading } from './reading.ts';
import { hasSpareDraw } from './rule-drawer.ts';
import { applyConditions, holdsValue } from './spans.ts';
import {
  type BlockItem,
  type Condition,
  INDEX_SLOT,
  isFromCollection,
  type ListItem,
  listNamedSlots,
  type Values,
} from './syntax.ts';

function findBroken(
  reading: Reading,
  conditions: readonly Condition[],
  value: bigint,
): Condition | undefined {
  return conditions.find(
    (condition) => applyConditions([point(value)], [condition], reading.variables).length === 0,
  );
}

function nameValue({ name, range }: Values, value: bigint, index?: number): string {
  return `${name}${index === undefined ? '' : `[${index + 1}]`} = ${formatNumber(value, range.min.places)}`;
}

/** `index` is given for an item of a list. */
function checkValue(reading: Reading, item: Values, value: bigint, index?: number): void {
  const { variables } = reading;
  const part = item.parts?.findIndex((range) => holdsValue([boundRange(range, variables)], value));
  if (part === -1)
    throw reading.mismatch(
      `${nameValue(item, value, index)} is not in {${item.parts?.map(formatRange).join()}}`,
    );
  reading.checkBounds(
    item.name,
    value,
    item.range,
    new Bounds().moveTo(boundRange(item.range, variables)),
    index,
  );

  variables[item.slot] = point(value);
  const broken = findBroken(reading, item.conditions ?? [], value);
  if (broken !== undefined) {
    const shown = broken.named.map(
      (term) => `${term.text} = ${formatNumber(boundTerm(term, variables).low, term.places)}`,
    );
    throw reading.mismatch(`${broken.text} does not hold for ${shown.join(', ')}`);
  }

  if (part !== undefined) reading.note(part);
  reading.note(value);
  if (hasSpareDraw(item)) reading.note(0);
}

function useCollection(reading: Reading, item: Values, value: bigint): void {
  const collection = item.collection && reading.collections[item.collection.slot];
  if (item.collection === undefined || collection === undefined) return;
  const { action, name } = item.collection;
  const position = collection.findPosition(value);

  if (!isFromCollection(item)) {
    if (action === 'addNew' && position !== undefined)
      throw reading.mismatch(`${nameValue(item, value)} is in ${name} already`);
    collection.add(value);
    return;
  }

  if (position === undefined)
    throw reading.mismatch(
      `${nameValue(item, value)} is not in ${name}: it was never added, or has been taken`,
    );
  reading.note(position);
  if (action === 'take') collection.removeAt(position);
}

export function checkRuledNumber(reading: Reading, item: Values, read: Whole): void {
  const value = BigInt(read);
  if (isFromCollection(item)) reading.variables[item.slot] = point(value);
  else checkValue(reading, item, value);
  useCollection(reading, item, value);
}

/** Returns a function that checks and records each item of the list in turn. */
export function createItemChecker(reading: Reading, item: ListItem): (value: Whole, index: number) => void {
  const namedLists = listNamedSlots(item).filter(
    (slot) => slot !== item.slot && reading.lists[slot] !== undefined,
  );

  return (value, index): void => {
    reading.variables[INDEX_SLOT] = point(BigInt(index + 1));
    for (const slot of namedLists) reading.variables[slot] = point(BigInt(reading.lists[slot]?.[index] ?? 0));
    reading.record?.push(ITEM);
    checkValue(reading, item, BigInt(value), index);
  };
}

/** Checks the list's sum, and adds its items to its collection. */
export function finishList(reading: Reading, item: ListItem, values: readonly Whole[]): void {
  reading.lists[item.slot] = values;
  if (item.collection !== undefined) for (const value of values) useCollection(reading, item, BigInt(value));
  if (item.sumConditions === undefined) return;

  const sum = addUp(values.map(BigInt));
  const broken = findBroken(reading, item.sumConditions, sum);
  if (broken !== undefined)
    throw reading.mismatch(
      `${broken.text} does not hold for sum(${item.name}) = ${formatNumber(sum, item.range.min.places)}`,
    );
  reading.note(sum);
}

/** `rows` holds the number of each earlier repetition of the block, by its fields. */
export function checkNewRow(reading: Reading, block: BlockItem, rows: Map<string, number>): void {
  const { keySlots = [] } = block;
  const key = keySlots
    .map((slot) => reading.words[slot] ?? reading.lists[slot] ?? reading.variables[slot]?.low)
    .join(' ');
  const earlier = rows.get(key);
  if (earlier !== undefined)
    throw reading.mismatch(
      `the rows of ${block.name} must be distinct, but row ${rows.size + 1} repeats row ${earlier}`,
    );
  rows.set(key, rows.size + 1);
}
