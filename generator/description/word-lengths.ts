import { makeVariable } from './parse-term.ts';
import { type Item, isFixed, type WordItem } from './syntax.ts';

/**
 * Puts a hidden number before each chosen word whose length is a range. It holds that length, so sums and later items
 * can use it and limit it like any number.
 */
export function measureWords(items: readonly Item[], isChosen: (word: WordItem) => boolean): Item[] {
  return items.flatMap((item): Item[] => {
    if (item.kind === 'block')
      return [{ ...item, alternatives: item.alternatives.map((own) => measureWords(own, isChosen)) }];
    if (item.kind === 'graph') return [{ ...item, extras: measureWords(item.extras, isChosen) }];
    if (item.kind !== 'word' || isFixed(item.length) || !isChosen(item)) return [item];

    const { offset, slot, length: range } = item;
    const name = `the length of ${item.name}`;
    const length = makeVariable(slot, 0, name);
    return [
      { kind: 'number', name, offset, slot, range, measures: item },
      { ...item, length: { min: length, max: length } },
    ];
  });
}
