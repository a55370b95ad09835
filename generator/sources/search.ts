import { randomEdges } from '../graphs.ts';
import { clamp } from '../record.ts';
import type { Reach } from '../search/schedule.ts';
import { drawStyle, orderlyPermutation, type Spot, type Style, TREE_SHAPES } from '../search/styles.ts';
import type { Edge, GraphOrder } from './source.ts';
import { UniformSource } from './uniform.ts';

interface OpenList {
  readonly length: number;
  /** The product of its length and the lengths of the lists around it. */
  readonly volume: number;
  index: number;
  drawsInItem: number;
}

/** Thrown through a generator whose input would be too large for the reach. */
export const TOO_LARGE = new Error('This input is too large for its place in the search.');

/** At this reach or below, an input is as small as its generator allows, however many items it has. */
const SMALL_REACH = 12;
const PALETTE_SIZE = 16;
/** The places in an item that have a style of their own. */
const PLACES = 8;

/** Draws that lean toward what breaks programs. Each place in each list keeps one style for a whole input. */
export class SearchSource extends UniformSource {
  readonly #reach: Reach;
  #itemsLeft: number;
  readonly #palette = Array.from({ length: PALETTE_SIZE }, () => this.random.fraction());
  readonly #commonStyle = drawStyle(this.random, this.#palette);
  readonly #hasOneStyle = this.random.oneIn(2);
  readonly #lists: OpenList[] = [];
  /** For the outermost list that is open, by depth and by place in the item. */
  #styles: Style[] = [];
  #lastFraction = 0;

  /** `mostItems` bounds the items of all lists together. */
  constructor(seed: string, reach: Reach, mostItems: number) {
    super(seed);
    this.#reach = reach;
    this.#itemsLeft = mostItems;
  }

  #nextStyle(): Style {
    return this.#hasOneStyle ? this.#commonStyle : drawStyle(this.random, this.#palette);
  }

  #spot(below: number, above: number): Spot {
    const list = this.#lists.at(-1);
    if (list === undefined) {
      this.#lastFraction = this.random.oneIn(4)
        ? this.random.pick(this.#palette.slice(0, 4))
        : this.random.fraction();
      return this.#nextStyle().window(this.#lastFraction, below, above, this.#reach.size);
    }
    const key = this.#lists.length * PLACES + (list.drawsInItem++ % PLACES);
    this.#styles[key] ??= this.#nextStyle();
    const { window, pattern } = this.#styles[key];
    this.#lastFraction = pattern(list.index, list.length);
    return window(this.#lastFraction, below, above, list.length);
  }

  override integer(min: number, max: number): number {
    const origin = clamp(0, min, max);
    const room = this.#reach.value ?? Number.POSITIVE_INFINITY;
    const [low, high] = [Math.max(min, origin - room), Math.min(max, origin + room)];
    const [from, step] = this.#spot(origin - low, high - origin);
    return clamp((from === 'origin' ? origin : from === 'min' ? low : high) + step, low, high) || 0;
  }

  override bigInteger(min: bigint, max: bigint): bigint {
    const origin = clamp(0n, min, max);
    const room = this.#reach.value === null ? max - min : BigInt(this.#reach.value);
    const [low, high] = [clamp(origin - room, min, max), clamp(origin + room, min, max)];
    const [from, step] = this.#spot(Number(origin - low), Number(high - origin));
    // A double has no last digits at this size, and they are where a solution that uses doubles goes wrong.
    const lastDigits = Math.abs(step) > 2 ** 40 ? Math.floor(this.#lastFraction * 2 ** 53) % 4093 : 0;
    return clamp({ origin, min: low, max: high }[from] + BigInt(step) + BigInt(lastDigits), low, high);
  }

  override option(count: number): number {
    const [from, step] = this.#spot(0, count - 1);
    return clamp((from === 'max' ? count - 1 : 0) + step, 0, count - 1) || 0;
  }

  override size(min: number, max: number): number {
    const { size } = this.#reach;
    const list = this.#lists.at(-1);
    // The tests of one file share the reach, but the first may have all of it: some bugs need one large test.
    const isAlone =
      list === undefined || (this.#lists.length === 1 && list.index === 0 && this.random.oneIn(2));
    const share = isAlone ? size : Math.ceil((4 * size) / list.volume);
    const top = Math.min(max, min + Math.min(size, Math.max(share, SMALL_REACH / 2)));
    const roll = this.random.integer(1, 8);
    if (roll <= (size > SMALL_REACH ? 4 : 2)) return top;
    return this.random.integer(min, roll === 8 ? Math.min(top, min + 1) : top);
  }

  override permutation(length: number): number[] {
    this.#requireRoom(length);
    return this.random.oneIn(3) ? orderlyPermutation(this.random, length) : super.permutation(length);
  }

  override edges(order: GraphOrder): () => Edge {
    this.#requireRoom(order.edgeCount);
    const parentOf = this.random.pick(Object.values(TREE_SHAPES));
    const connected = order.connected || (order.edgeCount >= order.vertexCount - 1 && this.random.oneIn(3));
    return randomEdges(this.random, { ...order, connected }, { parentOf, isShuffled: !this.random.oneIn(4) });
  }

  /** Sizes that multiply, like a matrix's, would make an input far dearer than its reach is meant to. */
  #requireRoom(length: number): void {
    if (this.#reach.size > SMALL_REACH && length > this.#itemsLeft) throw TOO_LARGE;
  }

  override openList(length: number): void {
    this.#requireRoom(length);
    this.#itemsLeft -= length;
    if (this.#lists.length === 0) this.#styles = [];
    this.#lists.push({
      length,
      volume: length * (this.#lists.at(-1)?.volume ?? 1),
      index: -1,
      drawsInItem: 0,
    });
  }

  override nextItem(): void {
    const list = this.#lists.at(-1) as OpenList;
    list.index++;
    list.drawsInItem = 0;
  }

  override closeList(): void {
    this.#lists.pop();
  }
}
