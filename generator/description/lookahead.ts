import { type Interval, point, type Variables } from './evaluate.ts';
import { allowAverageShares, boundValues, canBeDistinct, computeShare } from './obstacle.ts';
import { type BlockItem, type Item, listOuterSlots, type NumberItem, type Sum } from './syntax.ts';
import { WitnessSearch } from './witness.ts';

/** A cached answer, with the slots that it depends on and the values that they had. */
interface Remembered<Answer> {
  readonly slots: readonly number[];
  values: readonly (bigint | undefined)[] | null;
  answer?: Answer;
}

/**
 * Looks at later items, so that a draw never makes one of them impossible. Rejecting the input and drawing it
 * again would not work: among 100,000 queries, one would always go wrong.
 */
export class Lookahead {
  readonly #variables: Variables;
  readonly #remembered = new Map<object, Remembered<unknown>>();

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  #isCurrent({ slots, values }: Remembered<unknown>): boolean {
    if (values === null) return false;
    for (let index = 0; index < slots.length; index++)
      if (this.#variables[slots[index] as number]?.low !== values[index]) return false;
    return true;
  }

  /** Computes an answer again only if a variable that the items depend on has changed. */
  #recall<Answer>(key: object, listItems: () => readonly Item[], work: () => Answer): Answer {
    const memory = this.#remembered.get(key) ?? { slots: listOuterSlots(listItems()), values: null };
    if (!this.#isCurrent(memory)) {
      memory.answer = work();
      memory.values = memory.slots.map((slot) => this.#variables[slot]?.low);
      this.#remembered.set(key, memory);
    }
    return memory.answer as Answer;
  }

  /**
   * The lowest and highest values of the number at `index` with which the later items are possible, or null.
   */
  findPossibleRange(items: readonly Item[], index: number): Interval | null {
    const item = items[index] as NumberItem;
    const findEnd = (end: keyof Interval): bigint | null => {
      const search = new WitnessSearch(this.#variables, end);
      if (search.find(items, index) !== null) return (this.#variables[item.slot] as Interval).low;
      return search.hasGivenUp ? boundValues(item, this.#variables)[end] : null;
    };

    return this.#recall(
      item,
      () => items.slice(index),
      (): Interval | null => {
        const [low, high] = [findEnd('low'), findEnd('high')];
        return low === null || high === null ? null : { low, high };
      },
    );
  }

  /** The lowest value from `wanted` on, for the number at `index`, with which the later items are possible. */
  findPossibleFrom(items: readonly Item[], index: number, wanted: bigint): bigint | null {
    const item = items[index] as NumberItem;
    const min = { ...item.range.min, expression: { kind: 'constant', value: wanted } } as const;
    const rest = items.slice(index).with(0, { ...item, range: { ...item.range, min } });
    if (new WitnessSearch(this.#variables, 'low').find(rest, 0) === null) return null;
    return (this.#variables[item.slot] as Interval).low;
  }

  isPossible(items: readonly Item[]): boolean {
    return this.#recall(
      items,
      () => items,
      () => new WitnessSearch(this.#variables, 'low').find(items, 0) !== null,
    );
  }

  /**
   * The least that one repetition adds to the sum. That much must be kept back for each one still to come.
   */
  findSmallestShare(block: BlockItem, sum: Sum, count: bigint): bigint {
    const shareIn = (items: readonly Item[]): bigint[] => {
      allowAverageShares(block, count, this.#variables);
      if (new WitnessSearch(this.#variables, 'low').find(items, 0) === null) return [];
      return [computeShare(items, sum, this.#variables)];
    };

    const [smallest = 0n] = block.alternatives.flatMap(shareIn).sort((left, right) => Number(left - right));
    return block.keySlots === undefined || count < 2n
      ? smallest
      : this.#findDistinctShare(block, sum, count, smallest);
  }

  /** The smallest rows soon run out, so distinct ones need an allowance within which there are enough for all. */
  #findDistinctShare(block: BlockItem, { allowanceSlot }: Sum, count: bigint, smallest: bigint): bigint {
    allowAverageShares(block, count, this.#variables);
    let [low, high] = [smallest, (this.#variables[allowanceSlot] as Interval).high];
    while (low < high) {
      const middle = (low + high) >> 1n;
      this.#variables[allowanceSlot] = point(middle);
      if (canBeDistinct(block, count, this.#variables)) high = middle;
      else low = middle + 1n;
    }
    return low;
  }
}
