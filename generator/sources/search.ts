import { drawEdges } from '../graphs.ts';
import type { Reach } from '../search/schedule.ts';
import { drawOrderlyPermutation, drawStyle, type Spot, type Style, TREE_SHAPES } from '../search/styles.ts';
import { clamp } from '../whole.ts';
import type { Edge, GraphSize } from './source.ts';
import { UniformSource } from './uniform.ts';

interface OpenList {
  readonly length: number;
  /** The product of its length and the lengths of the lists around it. */
  readonly volume: number;
  index: number;
  drawsInItem: number;
}

/** Thrown to abandon an input that would have too many items for its reach. */
export const TOO_LARGE = new Error('This input is too large for its place in the search.');

/**
 * At this reach or below, an input is never abandoned as too large, because its generator may allow no
 * smaller.
 */
const SMALL_REACH = 12;
const PALETTE_SIZE = 16;
/** The first this many draws of a list's item each have a style of their own. Later draws reuse those. */
const PLACES = 8;

/**
 * Draws that favour edge cases. Each field of a list's items keeps one style (see styles.ts) through the
 * list.
 */
export class SearchSource extends UniformSource {
  readonly #reach: Reach;
  #itemsLeft: number;
  readonly #palette = Array.from({ length: PALETTE_SIZE }, () => this.random.fraction());
  readonly #commonStyle = drawStyle(this.random, this.#palette);
  readonly #hasOneStyle = this.random.oneIn(2);
  readonly #lists: OpenList[] = [];
  /**
   * The styles in use within the outermost open list, indexed by depth and by the draw's place in its item.
   */
  #styles: Style[] = [];
  #lastFraction = 0;

  /** `maxItems` bounds the items of all lists together. */
  constructor(seed: string, reach: Reach, maxItems: number) {
    super(seed);
    this.#reach = reach;
    this.#itemsLeft = maxItems;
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
    // A double this large has only zeros in its low bits. Fill them in, to catch solutions that compute in
    // doubles.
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
    // The tests in one file share the reach. The first sometimes gets all of it, as some bugs need one large
    // test.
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
    return this.random.oneIn(3) ? drawOrderlyPermutation(this.random, length) : super.permutation(length);
  }

  override edges(graphSize: GraphSize): () => Edge {
    this.#requireRoom(graphSize.edgeCount);
    const chooseParent = this.random.pick(Object.values(TREE_SHAPES));
    const connected =
      graphSize.connected || (graphSize.edgeCount >= graphSize.vertexCount - 1 && this.random.oneIn(3));
    return drawEdges(
      this.random,
      { ...graphSize, connected },
      { chooseParent, isShuffled: !this.random.oneIn(4) },
    );
  }

  /**
   * Abandons an input with too many items. Sizes that multiply, like a matrix's, can far exceed the reach.
   */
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
