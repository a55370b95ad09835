import type { Random } from './random.ts';
import { allocateIntegers, type Integers } from './whole.ts';

/**
 * Which edges a graph may have. A `simple` one has no loop and no pair of vertices twice. A `directed` one may have
 * a pair once in each direction. A `multi` one may have any edges.
 */
export type EdgeRule = 'simple' | 'directed' | 'multi';

export function countMostEdges(vertexCount: number, rule: EdgeRule | undefined): number {
  if (vertexCount <= 0) return vertexCount;
  if (rule === 'multi') return Number.POSITIVE_INFINITY;
  return (vertexCount * (vertexCount - 1)) / (rule === 'directed' ? 1 : 2);
}

/** At most `capacity` edges in order, without an object for each. */
export class EdgeList {
  readonly #ends: Integers;
  length = 0;

  constructor(vertexCount: number, capacity: number) {
    this.#ends = allocateIntegers(2 * capacity, vertexCount);
  }

  push(from: number, to: number): void {
    this.#put(this.length++, from, to);
  }

  from(index: number): number {
    return this.#ends[2 * index] as number;
  }

  to(index: number): number {
    return this.#ends[2 * index + 1] as number;
  }

  /** `side` is 0 for where the edge comes from, and 1 for where it goes. */
  vertex(index: number, side: number): number {
    return this.#ends[2 * index + side] as number;
  }

  relabel(labels: Int32Array): void {
    const ends = this.#ends;
    for (let at = 0; at < 2 * this.length; at++) ends[at] = labels[ends[at] as number] as number;
  }

  shuffle(random: Random): void {
    for (let last = this.length - 1; last > 0; last--) {
      const other = random.integer(0, last);
      const from = this.from(last);
      const to = this.to(last);
      this.#put(last, this.from(other), this.to(other));
      this.#put(other, from, to);
    }
  }

  /** Turns the edge round, half of the time. */
  turn(index: number, random: Random): void {
    // Arithmetic stands in for a condition, which the CPU would often guess wrong.
    const side = 2 - random.integer(1, 2);
    this.#put(index, this.vertex(index, side), this.vertex(index, 1 - side));
  }

  turnAll(random: Random): void {
    for (let index = 0; index < this.length; index++) this.turn(index, random);
  }

  #put(index: number, from: number, to: number): void {
    this.#ends[2 * index] = from;
    this.#ends[2 * index + 1] = to;
  }
}

/** The edges that a graph has so far. It is a hash table, since a Set takes several times as long. */
export class EdgeSet {
  /** Each place holds an edge's first end, then 1 more than its second. So a 0 there marks a free place. */
  readonly #ends: Integers;
  readonly #placeMask: number;
  readonly #rule: EdgeRule;
  #roomLeft: number;

  /** Vertices count from 0. At most `capacity` edges may be added. */
  constructor(vertexCount: number, capacity: number, rule: EdgeRule = 'simple') {
    let placeCount = 4;
    while (rule !== 'multi' && placeCount < 1.3 * capacity + 1) placeCount *= 2;

    this.#ends = allocateIntegers(2 * placeCount, vertexCount);
    this.#placeMask = placeCount - 1;
    this.#rule = rule;
    this.#roomLeft = capacity;
  }

  /** False for a loop or a repeated edge that the rule forbids. */
  add(from: number, to: number): boolean {
    if (this.#rule === 'multi') return true;
    if (from === to) return false;
    const isDirected = this.#rule === 'directed';
    const first = isDirected ? from : Math.min(from, to);
    const second = (isDirected ? to : Math.max(from, to)) + 1;
    const ends = this.#ends;

    let place = hashPair(first, second) & this.#placeMask;
    for (; ends[2 * place + 1] !== 0; place = (place + 1) & this.#placeMask)
      if (ends[2 * place] === first && ends[2 * place + 1] === second) return false;

    if (this.#roomLeft-- <= 0) throw new RangeError('The set of edges is full.');
    ends[2 * place] = first;
    ends[2 * place + 1] = second;
    return true;
  }
}

/** Multiplying by large odd numbers, and folding the high bits down, spreads out even a path's or a grid's edges. */
function hashPair(low: number, high: number): number {
  const aboveWord =
    Math.max(low, high) < 2 ** 32 ? 0 : hashPair(Math.floor(low / 2 ** 32), Math.floor(high / 2 ** 32));
  const mixed = Math.imul(Math.imul(low, 0x9e3779b1) ^ high ^ aboveWord, 0x85ebca6b);
  const folded = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return folded ^ (folded >>> 16);
}
