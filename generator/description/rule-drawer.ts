import type { Draw, Size } from '../../model/draw.ts';
import { Bounds } from './bounds.ts';
import { Collection } from './collection.ts';
import type { DistinctRows } from './distinct-rows.ts';
import { boundRange, type Interval, intersect, isEmpty, point, type Variables } from './evaluate.ts';
import { addUp, boundSum, scaleToSum } from './list-sum.ts';
import { findObstacle, findObstacleIn } from './obstacle.ts';
import type { ListRow, Preparation } from './preparation.ts';
import {
  clipSpans,
  countValues,
  coverSpans,
  findByRank,
  holdsValue,
  listSpans,
  type Spans,
} from './spans.ts';
import {
  INDEX_SLOT,
  type Item,
  isFromCollection,
  type ListItem,
  type NumberItem,
  type Values,
} from './syntax.ts';
import { drawWithin, makeDistinct } from './values.ts';

/** Whether a second draw follows each value, to stand in for it if a `!=` rules it out. */
export function hasSpareDraw({ conditions }: Values): boolean {
  return conditions?.some(({ comparator }) => comparator === '!=') ?? false;
}

/**
 * Draws the numbers and lists of one input that more than a range governs. A draw that breaks a rule is mended on the
 * spot, and one that keeps all the rules is never changed, so that read-rules.ts can record an input's own values.
 */
export class RuleDrawer {
  readonly #shared: Preparation;
  readonly #variables: Variables;
  readonly #draw: Draw;
  readonly #collections: Collection[] = [];
  /** The items of the lists so far, by slot. */
  readonly #lists: (readonly bigint[] | undefined)[] = [];
  readonly #bounds = new Bounds();
  /** The size that the latest number was drawn as, if it was. */
  size: Size | undefined;

  constructor(shared: Preparation, draw: Draw) {
    this.#shared = shared;
    this.#variables = shared.variables;
    this.#draw = draw;
  }

  startCollection(slot: number): void {
    this.#collections[slot] = new Collection();
  }

  /** Whether the collections hold a value for each of these items that needs one, and lack one for each new value. */
  canServe(items: readonly Item[]): boolean {
    const changes: number[] = [];
    for (const item of items) {
      if (item.kind !== 'number' || item.collection === undefined) continue;
      const { slot, action } = item.collection;
      // One that starts among these items holds nothing yet.
      if (items.some((start) => start.kind === 'collection' && start.slot === slot)) continue;

      const { values, distinctCount } = this.#collections[slot] as Collection;
      const change = changes[slot] ?? 0;
      if (isFromCollection(item) && values.length + change === 0) return false;
      if (action === 'addNew' && distinctCount + change >= countValues(listSpans(item, this.#variables)))
        return false;
      if (action !== 'in') changes[slot] = change + (action === 'take' ? -1 : 1);
    }
    return true;
  }

  #drawIn(span: Interval): bigint {
    return BigInt(drawWithin(this.#draw, this.#bounds.moveTo(span)));
  }

  /** The values of the number at `index` with which the later items are possible, but for gaps. */
  #listPossible(items: readonly Item[], index: number): Spans {
    const item = items[index] as NumberItem;
    let spans = listSpans(item, this.#variables);
    if (this.#shared.isUsed[item.slot])
      spans = clipSpans(spans, this.#shared.lookahead.findPossibleRange(items, index) ?? this.#draw.reject());
    return spans.length > 0 ? spans : this.#draw.reject();
  }

  /** Each part of a set is as likely as another, or the -1 of `{-1,1..1e9}` would never come. */
  #drawPart({ parts }: Values, spans: Spans): Spans {
    if (parts === undefined) return spans;
    const part = clipSpans(spans, boundRange(this.#draw.pick(parts), this.#variables));
    return part.length > 0 ? part : spans;
  }

  #drawAllowed(item: Values, allowed: Spans): bigint {
    const spans = this.#drawPart(item, allowed);
    const { isPlain, min, max } = this.#bounds.moveTo(coverSpans(spans));
    this.size = this.#shared.isSize[item.slot] && min >= 0 && isPlain ? this.#draw.size(min, max) : undefined;

    const value = BigInt(this.size?.value ?? drawWithin(this.#draw, this.#bounds));
    const spareRank = hasSpareDraw(item) ? this.#drawIn({ low: 0n, high: countValues(spans) - 1n }) : 0n;
    return holdsValue(spans, value) ? value : findByRank(spans, spareRank);
  }

  #drawStored(collection: Collection, isTaken: boolean, fits: (value: bigint) => boolean): bigint {
    const { values } = collection;
    if (values.length === 0) return this.#draw.reject();
    const wanted = this.#draw.integer(0, values.length - 1);
    const position = collection.findFitting(wanted, fits) ?? this.#draw.reject();
    const value = values[position] as bigint;
    if (isTaken) collection.removeAt(position);
    return value;
  }

  /** `rows` is given if the number is among the fields that keep a block's rows distinct. */
  drawNumber(items: readonly Item[], index: number, rows?: DistinctRows): bigint {
    const item = items[index] as NumberItem;
    const collection = item.collection && this.#collections[item.collection.slot];
    const action = item.collection?.action;
    this.size = undefined;

    const isPossible = (value: bigint): boolean => {
      this.#variables[item.slot] = point(value);
      return !this.#shared.hasGaps[item.slot] || findObstacle(items, index + 1, this.#variables) === null;
    };
    const spans = this.#listPossible(items, index);
    if (collection !== undefined && isFromCollection(item))
      return this.#drawStored(
        collection,
        action === 'take',
        (value) => !this.#shared.isUsed[item.slot] || (holdsValue(spans, value) && isPossible(value)),
      );

    let value = this.#drawAllowed(item, spans);
    if (!isPossible(value))
      value = this.#shared.lookahead.findPossibleFrom(items, index, value) ?? coverSpans(spans).low;
    if (rows !== undefined) value = rows.chooseValue(value, spans, isPossible) ?? this.#draw.reject();
    if (action === 'addNew') value = collection?.findAbsent(value, spans) ?? this.#draw.reject();

    collection?.add(value);
    return value;
  }

  /** Draws all the items from one range, and then makes them distinct and mends their sum. */
  #drawTogether(item: ListItem, size: Size, range: Interval): bigint[] {
    const count = BigInt(size.value);
    const sums = boundSum(item, point(count), range, this.#variables);
    if (isEmpty(sums) || range.high - range.low + 1n < (item.isDistinct ? count : 1n))
      return this.#draw.reject();

    const bounds = new Bounds().moveTo(range);
    const drawn = this.#draw.list(size, () => drawWithin(this.#draw, bounds));
    const values = (item.isDistinct ? makeDistinct(drawn, bounds) : drawn).map(BigInt);
    if (item.sumConditions === undefined) return values;

    const target = this.#drawIn(sums);
    return holdsValue([sums], addUp(values)) ? values : scaleToSum(values, range, target, item.isDistinct);
  }

  /** The list's items, before they are sorted. */
  drawList(item: ListItem, size: Size): bigint[] {
    const { row, readSlots } = this.#shared.listRows.get(item) as ListRow;
    const moveTo = (index: number): void => {
      this.#variables[INDEX_SLOT] = point(BigInt(index + 1));
      for (const slot of readSlots) {
        const value = this.#lists[slot]?.[index];
        if (value !== undefined) this.#variables[slot] = point(value);
      }
    };

    const isItemwise =
      !item.isDistinct && item.sumConditions === undefined && !(item.isSorted && item.parts === undefined);
    if (isItemwise) {
      return this.#draw.list(size, (index): bigint => {
        moveTo(index);
        return this.drawNumber(row, 0);
      });
    }

    // An empty list needs no value, so any range will do for it.
    let range = size.value === 0 ? point(0n) : boundRange(item.range, this.#variables);
    for (let index = 0; index < size.value && this.#shared.isUsed[item.slot]; index++) {
      moveTo(index);
      range = intersect(range, coverSpans(this.#listPossible(row, 0)));
    }
    return this.#drawTogether(item, size, range);
  }

  /** Keeps a list, as it is printed, for the conditions of later lists and for its collection. */
  keepList(item: ListItem, values: readonly bigint[]): void {
    this.#lists[item.slot] = values;
    findObstacleIn(item, this.#variables);
    const collection = item.collection && this.#collections[item.collection.slot];
    if (collection !== undefined) for (const value of values) collection.add(value);
  }
}
