import type { Interval } from './evaluate.ts';

// Half the range of safe integers, so that the difference of two values is exact too.
const LARGEST_PLAIN = 2 ** 52 - 1;

/**
 * An interval, with its ends as plain numbers too. Converting a bigint costs more than drawing or reading a value,
 * so an item keeps one of these through all its repetitions, and only an end that has moved is converted again.
 */
export class Bounds implements Interval {
  low = 0n;
  high = 0n;
  /** The ends, which are rounded unless `isPlain`. */
  min = 0;
  max = 0;

  get isPlain(): boolean {
    return this.min >= -LARGEST_PLAIN && this.max <= LARGEST_PLAIN;
  }

  moveTo({ low, high }: Interval): this {
    if (low !== this.low) {
      this.low = low;
      this.min = Number(low);
    }
    if (high !== this.high) {
      this.high = high;
      this.max = Number(high);
    }
    return this;
  }
}

/** The bounds of each single number, by its slot. */
export class SlotBounds {
  readonly #bySlot: (Bounds | undefined)[] = [];

  move(slot: number, span: Interval): Bounds {
    this.#bySlot[slot] ??= new Bounds();
    return this.#bySlot[slot].moveTo(span);
  }
}
