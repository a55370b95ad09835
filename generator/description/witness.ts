import { clamp } from '../record.ts';
import { evaluate, type Interval, least, point, type Variables } from './evaluate.ts';
import {
  allowAverageShares,
  edgeCountsOf,
  findObstacle,
  lengthsOf,
  obstacleIn,
  shareOf,
} from './obstacle.ts';
import type { BlockItem, Item, NumberItem } from './syntax.ts';

const MOST_STEPS = 20_000;

/**
 * Looks for values that make a run of items possible, without making any list.
 * It halves ranges and drops each half that holds an obstacle. What it finds is left in the variables.
 */
export class WitnessSearch {
  readonly #variables: Variables;
  readonly #preferred: keyof Interval;
  #stepsLeft = MOST_STEPS;
  /** What stood in the way last. */
  obstacle: Item | null = null;

  constructor(variables: Variables, preferred: keyof Interval) {
    this.#variables = variables;
    this.#preferred = preferred;
  }

  /** Then a result of null proves nothing. */
  get hasGivenUp(): boolean {
    return this.#stepsLeft <= 0;
  }

  /** How many values the items from `start` on print with the values found; null if none were. */
  find(items: readonly Item[], start: number): number | null {
    let total = 0;
    for (let index = start; index < items.length; index++) {
      const item = items[index] as Item;
      if (this.#isBlocked(obstacleIn(item, this.#variables))) return null;
      const count = item.kind === 'number' ? this.#findFrom(item, items, index + 1) : this.#findIn(item);
      if (count === null) return null;
      total += count;
      if (item.kind === 'number') return total + 1;
    }
    return total;
  }

  #isBlocked(obstacle: Item | null): boolean {
    this.obstacle = obstacle ?? this.obstacle;
    return obstacle !== null;
  }

  #findFrom(item: NumberItem, items: readonly Item[], next: number): number | null {
    const variables = this.#variables;
    const findWithin = (span: Interval): number | null => {
      variables[item.slot] = span;
      if (span.low === span.high) return this.find(items, next);
      if (--this.#stepsLeft <= 0 || this.#isBlocked(findObstacle(items, next, variables))) return null;
      const middle = (span.low + span.high) >> 1n;
      const halves = { low: { low: span.low, high: middle }, high: { low: middle + 1n, high: span.high } };
      return (
        findWithin(halves[this.#preferred]) ?? findWithin(halves[this.#preferred === 'low' ? 'high' : 'low'])
      );
    };
    const span = { low: evaluate(item.range.min, variables), high: evaluate(item.range.max, variables) };
    // A number that is itself added up cannot pass its allowance, which saves halving down to it in every test.
    for (const later of items) {
      if (later.kind !== 'share' || later.term.expression.kind !== 'variable') continue;
      if (later.term.expression.slot !== item.slot) continue;
      span.high = clamp((variables[later.allowanceSlot] as Interval).high, span.low, span.high);
    }
    const atEnd = findWithin(point(span[this.#preferred]));
    return atEnd ?? (span.low === span.high ? null : findWithin(span));
  }

  #findIn(item: Item): number | null {
    if (item.kind === 'block') return this.#findInBlock(item);
    if (item.kind === 'graph') {
      const edgeCount = Number(edgeCountsOf(item, this.#variables).low);
      const extraCount = edgeCount === 0 ? 0 : this.find(item.extras, 0);
      return extraCount === null ? null : edgeCount * (2 + extraCount);
    }
    // Evaluated so that a bound with too many digits is refused now.
    if (item.kind === 'list')
      for (const end of [item.range.min, item.range.max]) evaluate(end, this.#variables);
    if ('length' in item) return Number(lengthsOf(item, this.#variables)[this.#preferred]);
    return item.kind === 'literal' ? 1 : 0;
  }

  #findInBlock(block: BlockItem): number | null {
    const count = evaluate(block.count, this.#variables);
    if (count > 0n) allowAverageShares(block, count, this.#variables);
    const found = (count > 0n ? block.alternatives : [[]]).flatMap((items) => {
      const valueCount = this.find(items, 0);
      return valueCount === null ? [] : [{ items, valueCount }];
    });
    if (found.length === 0) return null;
    for (const sum of block.sums) {
      if (sum.totalSlot === undefined) continue;
      const share = found.map(({ items }) => shareOf(items, sum, this.#variables)).reduce(least);
      this.#variables[sum.totalSlot] = point(count * share);
    }
    return Number(count) * Math.max(1, ...found.map(({ valueCount }) => valueCount));
  }
}
