import type { Scanner } from './scanner.ts';
import { type BlockItem, hasRules, type Item, isFromCollection, listOuterSlots } from './syntax.ts';

const FORM = 'Write it like m*(x:1..9 y:1..9) distinct, or m*(x:1..9 y:1..9 w:1..9) distinct(x,y).';

/** Its slot, if the field can be changed freely to make a row distinct. */
function findKeySlot(item: Item, readSlots: readonly number[]): number | null {
  if (item.kind === 'word') return item.isBalanced || item.isNumeral ? null : item.slot;
  if (item.kind === 'number')
    return isFromCollection(item) || item.collection?.action === 'addNew' ? null : item.slot;
  if (item.kind !== 'list') return null;
  const isPlain = !hasRules(item) && !item.isDistinct && !item.isSorted && item.sumConditions === undefined;
  return isPlain && !readSlots.includes(item.slot) ? item.slot : null;
}

/** Reads `distinct` or `distinct(x,y)`, and returns the block with that rule. */
export function parseDistinct(scanner: Scanner, block: BlockItem): BlockItem {
  const { offset } = scanner;
  const refuse = (cause: string): Error => scanner.error(cause, FORM, offset);
  const names = scanner.take(/distinct(?:\(([^\s)]*)\))?/y)?.[1]?.split(',');
  const [items = [], ...others] = block.alternatives;
  if (others.length > 0) throw refuse('a block with alternatives cannot have distinct rows');
  if (block.keySlots !== undefined) throw refuse('a block takes only one distinct');

  const fields = items.filter(({ kind }) => !['literal', 'line-end', 'share', 'collection'].includes(kind));
  const unknown = names?.find((name) => !fields.some((field) => field.name === name));
  if (unknown !== undefined) throw refuse(`the block has no field "${unknown}"`);

  const keys = fields.filter(
    (field) => names?.includes(((field.kind === 'number' && field.measures) || field).name) ?? true,
  );
  const readSlots = items.flatMap((item) => listOuterSlots([item]));
  const keySlots = keys.map((key): number => {
    const slot = findKeySlot(key, readSlots);
    if (slot === null)
      throw refuse(`${key.name} cannot keep rows distinct: only numbers, and plain lists and words, can`);
    return slot;
  });

  const keyReads = listOuterSlots(keys);
  const missing = fields.find(
    (field) => !keys.includes(field) && 'slot' in field && keyReads.includes(field.slot),
  );
  if (missing !== undefined)
    throw refuse(`${missing.name} must be named too, as a distinct field depends on it`);
  return { ...block, keySlots: [...new Set(keySlots)] };
}
