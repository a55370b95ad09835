import type { Variables } from './evaluate.ts';
import { Lookahead } from './lookahead.ts';
import {
  allItems,
  type Description,
  hasRules,
  INDEX_SLOT,
  type Item,
  isFixed,
  type ListItem,
  listChildSequences,
  listConditions,
  listOuterSlots,
  listSizeSlots,
  listUsedSlots,
  type NumberItem,
} from './syntax.ts';

/** A list's item as a number, then the items at the same index of the later lists whose conditions it must allow. */
export interface ListRow {
  readonly row: readonly NumberItem[];
  readonly readSlots: readonly number[];
}

/** What all the inputs of one description share. */
export interface Preparation {
  readonly description: Description;
  readonly variables: Variables;
  readonly lookahead: Lookahead;
  /** By slot, whether some length depends on the number. */
  readonly isSize: readonly boolean[];
  /** By slot, whether some later item depends on the number. */
  readonly isUsed: readonly boolean[];
  /** By slot, whether later items may rule out a value that lies between two which they allow. */
  readonly hasGaps: readonly boolean[];
  /** By slot, whether it takes a `RuleDrawer` to draw the number or list. */
  readonly isRuled: readonly boolean[];
  readonly hasCollections: boolean;
  readonly listRows: ReadonlyMap<ListItem, ListRow>;
}

function flagSlots(slots: readonly number[]): boolean[] {
  return Array.from({ length: Math.max(-1, ...slots) + 1 }, (_, slot) => slots.includes(slot));
}

function makeElement({ name, offset, slot, range, parts, conditions }: ListItem): NumberItem {
  return { kind: 'number', name, offset, slot, range, parts, conditions };
}

function makeListRow(list: ListItem, later: readonly Item[]): ListRow {
  const row = [makeElement(list)];
  for (const item of later) {
    if (item.kind !== 'list' || !isFixed(item.length) || item.length.min.text !== list.length.min.text)
      continue;
    // Slots rise through the description, so a lower one has its value already.
    const isKnown = (slot: number): boolean =>
      slot < list.slot || row.some((element) => element.slot === slot);
    if (listOuterSlots([item]).every(isKnown)) row.push(makeElement(item));
  }
  return { row, readSlots: listOuterSlots(row).filter((slot) => slot !== INDEX_SLOT) };
}

function makesGaps(item: Item): boolean {
  if (item.kind === 'word') return item.isBalanced === true;
  if (!('range' in item)) return false;
  const conditions = listConditions(item);
  return item.parts !== undefined || conditions.some(({ comparator }) => comparator !== '<=');
}

export function prepare(description: Description): Preparation {
  const items = allItems(description.items);
  const isUsed = flagSlots(listUsedSlots(description.items));
  const sequences = [description.items, ...items.flatMap(listChildSequences)];

  const gapSlots: number[] = [];
  const ruledSlots = items.flatMap((item) => (item.kind === 'block' && item.keySlots) || []);
  const listRows = new Map<ListItem, ListRow>();
  for (const sequence of sequences) {
    for (const [index, item] of sequence.entries()) {
      if (!('range' in item)) continue;
      const later = sequence.slice(index + 1);
      const hasGaps = isUsed[item.slot] && allItems(later).some(makesGaps);
      const isLinkedList = item.kind === 'list' && (isUsed[item.slot] || item.sumConditions !== undefined);
      if (hasGaps) gapSlots.push(item.slot);
      if (hasGaps || isLinkedList || hasRules(item) || item.collection !== undefined)
        ruledSlots.push(item.slot);
      if (item.kind === 'list') listRows.set(item, makeListRow(item, later));
    }
  }

  const variables: Variables = [];
  return {
    description,
    variables,
    lookahead: new Lookahead(variables),
    isSize: flagSlots(listSizeSlots(description.items)),
    isUsed,
    hasGaps: flagSlots(gapSlots),
    isRuled: flagSlots(ruledSlots),
    hasCollections: items.some(({ kind }) => kind === 'collection'),
    listRows,
  };
}
