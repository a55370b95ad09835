import { hash } from 'node:crypto';
import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

const WORD_VALUES = 2 ** 32;

/** Uniform random values from a seed, the same on every machine. Bounds are inclusive. */
export class Random {
  readonly #bits: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(seed: string) {
    // Similar seeds would give similar first draws unless they were hashed.
    const digest = hash('sha256', seed, 'buffer');
    this.#bits = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));
  }

  integer(min: number, max: number): number {
    if (max - min >= WORD_VALUES - 1) return uniformInt(this.#bits, min, max);

    // These are uniformInt's values. It finds them with floating-point division, which takes several times as long.
    const count = (max - min + 1) >>> 0;
    for (;;) {
      const word = (this.#bits.next() ^ (1 << 31)) >>> 0;
      const remainder = (word % count) >>> 0;
      // The last run of `count` words is cut short, and would favour the low values.
      if (word - remainder + count <= WORD_VALUES) return min + remainder;
    }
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

  /** Shuffles any `length` things, given a way to swap two of them. */
  shuffleBy(length: number, swap: (left: number, right: number) => void): void {
    for (let last = length - 1; last > 0; last--) swap(last, this.integer(0, last));
  }

  /** The integers from 0 to `length` - 1, in a random order. */
  permutation(length: number): Int32Array {
    const ranks = new Int32Array(length);
    for (let index = 0; index < length; index++) ranks[index] = index;

    this.shuffleBy(length, (left, right): void => {
      const rank = ranks[left] as number;
      ranks[left] = ranks[right] as number;
      ranks[right] = rank;
    });
    return ranks;
  }
}

/** The integers from 0 to `length` - 1. */
export function ascending(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
