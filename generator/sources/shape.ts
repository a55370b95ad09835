import { drawEdges, type ParentRule } from '../graphs.ts';
import { KeyChooser, LARGEST_KEY } from '../search/collisions.ts';
import { layPattern, layPermutation, NEAR_END, type Place } from '../search/patterns.ts';
import type { Shape } from '../search/shapes.ts';
import { TREE_SHAPES } from '../search/styles.ts';
import { clamp } from '../whole.ts';
import { TOO_LARGE } from './search.ts';
import type { Edge, GraphSize } from './source.ts';
import { UniformSource } from './uniform.ts';

/** The wanted values of some sizes, by the order in which they are drawn, from 0. */
export type SizePins = ReadonlyMap<number, number>;

/**
 * A generator does not say what a size is for, so that shows only in later draws. This is then thrown, to have the
 * input drawn again with another value for that size.
 */
export class Resize extends Error {
  constructor(
    readonly sizeIndex: number,
    readonly value: number,
  ) {
    super('This input must be drawn again with another size.');
  }
}

interface OpenList {
  readonly length: number;
  /** Which drawn size is its length, or -1. */
  readonly sizeIndex: number;
  readonly place: Place;
  index: number;
  drawsInItem: number;
  /** Some item took more than one draw. So an option in it is a kind of query, and not a letter. */
  hasRows: boolean;
  /** The kind of the current query. */
  kind: number;
  /** For each kind of query, a bit for each draw that has proved to be the start of a range. */
  readonly rangeStarts: number[];
  /** The upper bound of the first size in its first item. */
  firstBound: number | null;
  sizesInItem: number;
}

const PERIOD = 3;
/** The items of all lists together. A module's bounds may allow far more than memory holds. */
export const MOST_SHAPE_ITEMS = 5_000_000;
const FRACTION_BITS = 53n;

function placeWithin(fraction: number, min: number, max: number): number {
  return fraction === 1 ? max : Math.min(max, min + Math.floor(fraction * (max - min + 1)));
}

/** Draws the largest input of one shape (see search/shapes.ts). For those of search/varied.ts, its bytes are fixed. */
export class ShapeSource extends UniformSource {
  readonly #shape: Shape;
  readonly #reach: number;
  readonly #pins: SizePins;
  readonly #palette = Array.from({ length: PERIOD }, () => this.random.fraction());
  readonly #lists: OpenList[] = [];
  /** The sizes outside lists, and in the first item of each. Only these can be pinned. */
  readonly #sizes: number[] = [];
  #singleCount = 0;
  readonly #keyChooser = new KeyChooser();
  #itemsLeft = MOST_SHAPE_ITEMS;
  #previous = { value: 0, min: 0, max: 0, drawIndex: -1 };

  /** `reach` is how far a size may lie above its least. */
  constructor(seed: string, shape: Shape, reach: number, pins: SizePins) {
    super(seed);
    this.#shape = shape;
    this.#reach = reach;
    this.#pins = pins;
  }

  /** Does nothing if the size is unknown or pinned already, so that the redrawing ends. */
  #resize(sizeIndex: number, value: number): void {
    if (sizeIndex >= 0 && !this.#pins.has(sizeIndex)) throw new Resize(sizeIndex, value);
  }

  #nextFraction(): number {
    const list = this.#lists.at(-1);
    if (list !== undefined) list.drawsInItem++;
    // A number that opens the input is most often a size too, of something that the input does not list.
    else if (this.#sizes.length + this.#singleCount++ === 0 && this.#shape.single !== 0) return 1;

    const isSingle = list === undefined || list.length === 1 || list.sizesInItem > 0;
    return isSingle ? (this.#shape.single ?? this.random.fraction()) : list.place(list.index);
  }

  /** A value for one end of a range. Null if this draw is not known to be one. */
  #drawRangeEnd(list: OpenList, min: number, max: number): number | null {
    const { ranges } = this.#shape;
    const previous = this.#previous;
    const drawIndex = list.drawsInItem - 1;
    const starts = list.rangeStarts[list.kind] ?? 0;
    const slack = ranges === 'long' ? NEAR_END * this.random.fraction() : 0;

    const isEnd =
      previous.drawIndex >= 0 &&
      Math.abs(max - previous.max) <= 1 &&
      min >= previous.min &&
      min <= previous.value + 1;
    if (isEnd) {
      list.rangeStarts[list.kind] = starts | (1 << previous.drawIndex);
      return ranges === 'shortest' ? clamp(previous.value, min, max) : placeWithin(1 - slack, min, max);
    }

    if ((starts & (1 << drawIndex)) === 0) return null;
    return placeWithin(ranges === 'shortest' ? this.random.fraction() : slack, min, max);
  }

  #findKey(min: number, max: number): number | null {
    const { keys } = this.#shape;
    const list = this.#lists.at(-1);
    if (keys === undefined || list === undefined || list.sizesInItem > 0) return null;
    return this.#keyChooser.choose(keys, list, min, max);
  }

  override integer(min: number, max: number): number {
    const fraction = this.#nextFraction();
    const usual = this.#findKey(min, max) ?? placeWithin(fraction, min, max);
    const list = this.#lists.at(-1);
    if (this.#shape.ranges === undefined || list === undefined) return usual;

    const value = this.#drawRangeEnd(list, min, max) ?? usual;
    const drawIndex = list.drawsInItem - 1;
    const isStart =
      this.#previous.drawIndex < 0 || !((list.rangeStarts[list.kind] ?? 0) & (1 << (drawIndex - 1)));
    // The end of one range is not the start of another.
    this.#previous = { value, min, max, drawIndex: isStart ? drawIndex : -1 };
    return value;
  }

  override bigInteger(min: bigint, max: bigint): bigint {
    const scaled = BigInt(Math.floor(this.#nextFraction() * 2 ** Number(FRACTION_BITS)));
    const key = this.#findKey(Math.max(Number(min), -LARGEST_KEY), Math.min(Number(max), LARGEST_KEY));
    if (key !== null) return BigInt(key);
    return clamp(min + (((max - min + 1n) * scaled) >> FRACTION_BITS), min, max);
  }

  override option(count: number): number {
    const { queries, tests } = this.#shape;
    const list = this.#lists.at(-1);
    // A description's option here is whether its tests share a total evenly.
    if (list === undefined)
      return tests === undefined ? super.option(count) : Number(tests === 'many') % count;

    const isKind = list.drawsInItem++ === 0;
    let option: number;
    if (typeof queries === 'number') option = queries % count;
    else if (queries === 'in-turn') option = placeWithin(list.index / list.length, 0, count - 1);
    else if (list.length === 1 || (isKind && list.hasRows)) option = super.option(count);
    else option = placeWithin(list.place(list.index), 0, count - 1);

    if (isKind) list.kind = option;
    return option;
  }

  /** A bound that falls from one test to the next shows that they share a total. */
  #noteSizeIn(list: OpenList, max: number): void {
    list.drawsInItem++;
    if (list.sizesInItem++ > 0) return;
    list.firstBound ??= max;
    const isShared = max < list.firstBound && list === this.#lists[0] && list.sizeIndex === 0;
    if (isShared && this.#shape.tests === undefined) this.#resize(list.sizeIndex, 1);
  }

  override size(min: number, max: number): number {
    const list = this.#lists.at(-1);
    if (list !== undefined) this.#noteSizeIn(list, max);

    const isKept = this.#lists.every(({ index }) => index === 0);
    const sizeIndex = isKept ? this.#sizes.length : -1;
    const top = Math.min(max, min + this.#reach);
    const rule = sizeIndex === 0 ? this.#shape.firstSize : this.#shape.laterSizes;
    const wanted = rule === undefined ? top : rule === 'least' ? min : Math.floor(Math.sqrt(top));
    const value = clamp(this.#pins.get(sizeIndex) ?? wanted, min, top);
    if (isKept) this.#sizes.push(value);
    return value;
  }

  override permutation(length: number): number[] {
    this.#takeRoom(length);
    return layPermutation(this.#shape.values ?? 'random', length) ?? super.permutation(length);
  }

  override edges(graphSize: GraphSize): () => Edge {
    const { vertexCount, edgeCount } = graphSize;
    const { graph, tree = 'uniform', isInOrder } = this.#shape;
    if (edgeCount > this.#itemsLeft) throw TOO_LARGE;

    const fewestVertices = Math.ceil((1 + Math.sqrt(1 + 8 * edgeCount)) / 2);
    const isTree = graphSize.connected && edgeCount === vertexCount - 1;
    if (graph === 'dense' && !isTree && vertexCount > fewestVertices)
      this.#resize(this.#sizes.indexOf(vertexCount), fewestVertices);
    if (graph === 'sparse' && edgeCount >= vertexCount)
      this.#resize(this.#sizes.lastIndexOf(edgeCount), vertexCount - 1);

    const connected = graphSize.connected || (tree !== 'uniform' && edgeCount >= vertexCount - 1);
    const style = { chooseParent: TREE_SHAPES[tree] as ParentRule, isShuffled: !isInOrder };
    return drawEdges(this.random, { ...graphSize, connected }, style);
  }

  #takeRoom(length: number): void {
    this.#itemsLeft -= length;
    if (this.#itemsLeft >= 0) return;

    // Fewer tests keep each one at its bounds.
    const [outer] = this.#lists;
    if (outer !== undefined && outer.firstBound !== null && outer.index > 0)
      this.#resize(outer.sizeIndex, outer.index);
    throw TOO_LARGE;
  }

  override openList(length: number): void {
    this.#takeRoom(length);
    const outer = this.#lists.at(-1);
    if (outer !== undefined) outer.drawsInItem++;

    this.#lists.push({
      length,
      sizeIndex: outer === undefined ? this.#sizes.indexOf(length) : -1,
      place: layPattern(this.#shape.values ?? 'random', length, this.random, this.#palette),
      index: -1,
      drawsInItem: 0,
      hasRows: false,
      kind: 0,
      rangeStarts: [],
      firstBound: null,
      sizesInItem: 0,
    });
  }

  override nextItem(): void {
    const list = this.#lists.at(-1) as OpenList;
    list.hasRows ||= list.drawsInItem > 1;
    list.index++;
    list.drawsInItem = 0;
    list.sizesInItem = 0;
    this.#previous.drawIndex = -1;
  }

  override closeList(): void {
    this.#lists.pop();
    this.#previous.drawIndex = -1;
  }
}
