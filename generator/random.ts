import { hash } from 'node:crypto';
import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform random values from a seed, the same on every machine. Bounds are inclusive. */
export class Random {
  readonly #bits: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(seed: string) {
    // Similar seeds would give similar first draws unless they were hashed.
    const digest = hash('sha256', seed, 'buffer');
    this.#bits = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));
  }

  integer(min: number, max: number): number {
    return uniformInt(this.#bits, min, max);
  }

  bigInteger(min: bigint, max: bigint): bigint {
    return uniformBigInt(this.#bits, min, max);
  }

  /** At least 0 and below 1. */
  fraction(): number {
    return uniformFloat64(this.#bits);
  }

  oneIn(count: number): boolean {
    return this.integer(1, count) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)] as Item;
  }

  /** Shuffles in place. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      const item = items[last] as Item;
      items[last] = items[other] as Item;
      items[other] = item;
    }
    return items;
  }
}

/** The integers from 0 to `length` - 1. */
export function ascending(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
