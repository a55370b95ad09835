import { END, ITEM } from '../record.ts';
import { Bounds } from './bounds.ts';
import { Collection } from './collection.ts';
import { InputMismatch, quoteToken } from './cursor.ts';
import { isWordEmpty } from './empty-words.ts';
import { boundRange, evaluate, point } from './evaluate.ts';
import { measureWord, readList, readPermutation, readWord } from './read-fields.ts';
import { readGraph, readParents } from './read-graph.ts';
import { checkNewRow, checkRuledNumber } from './read-rules.ts';
import { LIST, Reading } from './reading.ts';
import { type BlockItem, hasRules, type Item, listWrittenSums } from './syntax.ts';

/** Reads an input as its description says, and throws an InputMismatch where it cannot. */
export function readItems(reading: Reading, items: readonly Item[]): void {
  for (const item of items) {
    if (item.kind === 'number') {
      const value =
        item.measures === undefined
          ? reading.cursor.number(item.name, item.range.min.places)
          : measureWord(reading, item.measures, isWordEmpty(reading, items, item, readItems));
      if (hasRules(item) || item.collection !== undefined) {
        checkRuledNumber(reading, item, value);
        continue;
      }

      const bounds = reading.bounds.move(item.slot, boundRange(item.range, reading.variables));
      reading.checkBounds(item.name, value, item.range, bounds);
      reading.variables[item.slot] = point(BigInt(value));
      reading.note(value);
    } else if (item.kind === 'line-end') reading.cursor.endLine();
    else if (item.kind === 'word') readWord(reading, item, isWordEmpty(reading, items, item, readItems));
    else if (item.kind === 'list') readList(reading, item);
    else if (item.kind === 'permutation') readPermutation(reading, item);
    else if (item.kind === 'graph') (item.isParentList ? readParents : readGraph)(reading, item, readItems);
    else if (item.kind === 'block') readBlock(reading, item);
    else if (item.kind === 'literal') readLiteral(reading, item.name);
    else if (item.kind === 'collection') reading.collections[item.slot] = new Collection();
  }
}

function readLiteral(reading: Reading, literal: string): void {
  const token = reading.cursor.token(literal);
  if (token !== literal)
    throw reading.mismatch(`expected ${quoteToken(literal)}, found ${quoteToken(token)}`, true);
}

/**
 * Tries every alternative and picks the one that reads furthest, preferring those that end at a line's end.
 */
function tryAlternatives(reading: Reading, { alternatives }: BlockItem): number {
  const cursor = reading.cursor;
  const { offset, line } = cursor;
  const trial = new Reading(cursor, null);
  trial.variables.push(...reading.variables);

  const trials = alternatives.map((items, index) => {
    try {
      readItems(trial, items);
      cursor.endLine();
      return { index, rank: cursor.isBetweenLines ? 2 : 1, end: cursor.offset };
    } catch (error) {
      if (error instanceof InputMismatch) return { index, rank: 0, end: error.offset };
      throw error;
    } finally {
      Object.assign(cursor, { offset, line });
    }
  });

  const { index = 0 } = trials.sort((left, right) => right.rank - left.rank || right.end - left.end)[0] ?? {};
  return index;
}

/** Where each alternative starts with a literal, and just one of those comes next, its index. Otherwise null. */
function findByLiteral({ cursor }: Reading, { alternatives }: BlockItem): number | null {
  const token = cursor.peekToken();
  let found: number | null = null;
  for (let index = 0; index < alternatives.length; index++) {
    const first = alternatives[index]?.[0];
    if (first?.kind !== 'literal') return null;
    if (first.name !== token) continue;
    if (found !== null) return null;
    found = index;
  }
  return found;
}

function chooseAlternative(reading: Reading, block: BlockItem): readonly Item[] {
  const { alternatives } = block;
  if (alternatives.length === 1) return alternatives[0] as readonly Item[];

  const index = findByLiteral(reading, block) ?? tryAlternatives(reading, block);
  reading.note(index);
  return alternatives[index] as readonly Item[];
}

function readBlock(reading: Reading, block: BlockItem): void {
  const count = reading.count(block.count);
  const totals = reading.totals;
  const rows = block.keySlots && new Map<string, number>();
  for (const { allowanceSlot } of block.sums) totals[allowanceSlot] = 0n;
  // The generator draws here whether to cap each repetition's share. Record "no", which allows every input.
  if (block.sums.length > 0) reading.note(0);

  if (block.isInline) reading.cursor.openLine();
  reading.record?.push(LIST);
  for (let index = 0; index < count; index++) {
    reading.record?.push(ITEM);
    const items = chooseAlternative(reading, block);
    readItems(reading, items);
    if (rows !== undefined) checkNewRow(reading, block, rows);
    for (const item of items) {
      if (item.kind === 'share')
        totals[item.allowanceSlot] =
          (totals[item.allowanceSlot] ?? 0n) + evaluate(item.term, reading.variables);
    }
    if (index === count - 1) checkSums(reading, block);
    if (!block.isInline) reading.cursor.endLine();
  }

  reading.record?.push(END);
  for (const { allowanceSlot, totalSlot } of block.sums)
    if (totalSlot !== undefined) reading.variables[totalSlot] = point(totals[allowanceSlot] ?? 0n);
}

function checkSums(reading: Reading, block: BlockItem): void {
  for (const { name, limit, allowanceSlot } of listWrittenSums(block)) {
    const total = reading.totals[allowanceSlot] ?? 0n;
    const span = { low: total - 1n, high: evaluate(limit, reading.variables) };
    reading.checkBounds(name, total, { min: limit, max: limit }, new Bounds().moveTo(span));
  }
}
