import { hash } from 'node:crypto';
import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { Integers } from './whole.ts';

const WORD_VALUES = 2 ** 32;

/** V8 optimises a long loop while it runs, and has to start again at a second loop in the same function. */
function countUp(length: number): Int32Array {
  const values = new Int32Array(length);
  for (let index = 0; index < length; index++) values[index] = index;
  return values;
}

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

  fill(values: Integers, min: number, max: number): void {
    for (let index = 0; index < values.length; index++) values[index] = this.integer(min, max);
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

  /** The integers from 0 to `length` - 1, in a random order. */
  permutation(length: number): Int32Array {
    const ranks = countUp(length);
    for (let last = length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      const rank = ranks[last] as number;
      ranks[last] = ranks[other] as number;
      ranks[other] = rank;
    }
    return ranks;
  }
}

/** The integers from 0 to `length` - 1. */
export function ascending(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
