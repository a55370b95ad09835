import type { Interval, Variables } from './evaluate.ts';
import { allowAverageShares, shareOf, spanOf } from './obstacle.ts';
import { type BlockItem, type Item, type NumberItem, outerSlots, type Sum } from './syntax.ts';
import { WitnessSearch } from './witness.ts';

/** An answer, with the variables that it depends on and the values that they had. */
interface Remembered<Answer> {
  readonly slots: readonly number[];
  values: readonly (bigint | undefined)[] | null;
  answer?: Answer;
}

/**
 * Keeps a draw from making a later item impossible. Drawing the whole input again would not do:
 * one of 100,000 queries would always go wrong.
 */
export class Lookahead {
  readonly #variables: Variables;
  readonly #remembered = new Map<object, Remembered<unknown>>();

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  #recall<Answer>(key: object, itemsOf: () => readonly Item[], work: () => Answer): Answer {
    const memory = this.#remembered.get(key) ?? { slots: outerSlots(itemsOf()), values: null };
    const { slots, values } = memory;
    if (values === null || slots.some((slot, index) => this.#variables[slot]?.low !== values[index])) {
      memory.answer = work();
      memory.values = slots.map((slot) => this.#variables[slot]?.low);
      this.#remembered.set(key, memory);
    }
    return memory.answer as Answer;
  }

  /** From the lowest to the highest value of the number at `index` that lets the rest be drawn. Null if none does. */
  spanAt(items: readonly Item[], index: number): Interval | null {
    const item = items[index] as NumberItem;
    const endOf = (end: keyof Interval): bigint | null => {
      const search = new WitnessSearch(this.#variables, end);
      if (search.find(items, index) !== null) return (this.#variables[item.slot] as Interval).low;
      return search.hasGivenUp ? spanOf(item.range, this.#variables)[end] : null;
    };
    return this.#recall(
      item,
      () => items.slice(index),
      (): Interval | null => {
        const [low, high] = [endOf('low'), endOf('high')];
        return low === null || high === null ? null : { low, high };
      },
    );
  }

  isPossible(items: readonly Item[]): boolean {
    return this.#recall(
      items,
      () => items,
      () => new WitnessSearch(this.#variables, 'low').find(items, 0) !== null,
    );
  }

  /** What a smallest repetition adds to the sum, which must be kept back for each that is still to come. */
  smallestShare(block: BlockItem, sum: Sum, count: bigint): bigint {
    const shareIn = (items: readonly Item[]): bigint[] => {
      allowAverageShares(block, count, this.#variables);
      if (new WitnessSearch(this.#variables, 'low').find(items, 0) === null) return [];
      return [shareOf(items, sum, this.#variables)];
    };
    const [smallest = 0n] = block.alternatives.flatMap(shareIn).sort((left, right) => Number(left - right));
    return smallest;
  }
}
