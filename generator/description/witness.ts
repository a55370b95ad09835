import { clamp, least } from '../whole.ts';
import { evaluate, type Interval, point, type Variables } from './evaluate.ts';
import {
  allowAverageShares,
  boundEdgeCount,
  boundLength,
  computeShare,
  findObstacle,
  findObstacleIn,
} from './obstacle.ts';
import { clipSpans, coverSpans, listSpans } from './spans.ts';
import { type BlockItem, hasRules, type Item, type NumberItem } from './syntax.ts';

const MAX_STEPS = 20_000;

/**
 * Searches for a witness: values of the numbers with which a run of items is possible. It builds no lists. It
 * bisects each number's range, and drops any half in which a later item is certainly impossible. The values
 * that it finds are left in the variables.
 */
export class WitnessSearch {
  readonly #variables: Variables;
  readonly #preferred: keyof Interval;
  #stepsLeft = MAX_STEPS;
  /** The item that was last found to be impossible, for an error message. */
  obstacle: Item | null = null;

  constructor(variables: Variables, preferred: keyof Interval) {
    this.#variables = variables;
    this.#preferred = preferred;
  }

  /** Whether the search ran out of steps. If so, finding nothing does not prove that there is no witness. */
  get hasGivenUp(): boolean {
    return this.#stepsLeft <= 0;
  }

  /**
   * Finds a witness for the items from `start` on. Returns how many values they then print, or null for none.
   */
  find(items: readonly Item[], start: number): number | null {
    let total = 0;
    for (let index = start; index < items.length; index++) {
      const item = items[index] as Item;
      if (this.#isBlocked(findObstacleIn(item, this.#variables))) return null;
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

  /** Finds a value for this number with which the items from `next` on are possible. */
  #findFrom(item: NumberItem, items: readonly Item[], next: number): number | null {
    const variables = this.#variables;
    const spans = hasRules(item) ? listSpans(item, variables) : null;
    const findWithin = (span: Interval): number | null => {
      if (spans !== null && clipSpans(spans, span).length === 0) return null;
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
    if (spans !== null) Object.assign(span, coverSpans(spans));
    // A number that is summed directly cannot exceed its allowance. Capping it now saves a bisection for
    // every test.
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
      const edgeCount = Number(boundEdgeCount(item, this.#variables).low);
      const extraCount = edgeCount === 0 ? 0 : this.find(item.extras, 0);
      // An order of all the vertices is drawn, even of those that no edge names.
      const rankCount = item.isAcyclic ? Number(evaluate(item.vertices, this.#variables)) : 0;
      return extraCount === null ? null : Math.max(rankCount, edgeCount * (2 + extraCount));
    }

    // Evaluated so that a bound with too many digits is refused now.
    if (item.kind === 'list')
      for (const end of [item.range.min, item.range.max]) evaluate(end, this.#variables);
    if ('length' in item) return Number(boundLength(item, this.#variables)[this.#preferred]);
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
      const share = found.map(({ items }) => computeShare(items, sum, this.#variables)).reduce(least);
      this.#variables[sum.totalSlot] = point(count * share);
    }

    return Number(count) * Math.max(1, ...found.map(({ valueCount }) => valueCount));
  }
}
