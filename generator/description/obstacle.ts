import { countMostEdges } from '../edges.ts';
import { greatest, least } from '../whole.ts';
import {
  boundRange,
  boundTerm,
  divideDown,
  type Interval,
  isEmpty,
  point,
  type Variables,
} from './evaluate.ts';
import { boundSum } from './list-sum.ts';
import { hasEnoughRows } from './row-count.ts';
import { coverSpans, listSpans } from './spans.ts';
import {
  type BlockItem,
  DESCRIPTION_LIMITS,
  type GraphItem,
  hasRules,
  INDEX_SLOT,
  type Item,
  type ListItem,
  type Sum,
  type Values,
} from './syntax.ts';

const ANY_TOTAL: Interval = { low: -DESCRIPTION_LIMITS.magnitude, high: DESCRIPTION_LIMITS.magnitude };

/** From the lowest to the highest value that a number, or an item of a list, may have. */
export function boundValues(item: Values, variables: Variables): Interval {
  return hasRules(item) ? coverSpans(listSpans(item, variables)) : boundRange(item.range, variables);
}

/** The lengths that a list or word may have. */
export function boundLength(item: Item & Pick<ListItem, 'length'>, variables: Variables): Interval {
  const lengths = boundRange(item.length, variables);
  const low = greatest(lengths.low, 0n);

  if (item.kind === 'word' && item.isBalanced) return { low: low + (low & 1n), high: lengths.high & ~1n };
  if (item.kind !== 'list') return { low, high: lengths.high };
  const values = boundRange(item.range, variables);
  const valueCount = greatest(values.high - values.low + 1n, 0n);
  return { low, high: item.isDistinct || valueCount === 0n ? least(lengths.high, valueCount) : lengths.high };
}

/** The numbers of edges that the graph may have. */
export function boundEdgeCount(item: GraphItem, variables: Variables): Interval {
  const vertices = boundTerm(item.vertices, variables);
  if (item.edges === null) return { low: greatest(vertices.low - 1n, 0n), high: vertices.high - 1n };

  const edges = boundTerm(item.edges, variables);
  const low = greatest(edges.low, greatest(item.connected ? vertices.low - 1n : 0n, 0n));
  const most = countMostEdges(Number(vertices.high), item.rule);
  return { low, high: edges.high > most ? BigInt(most) : edges.high };
}

/**
 * Sets the allowance of each sum to its limit divided by the count. Some repetition adds no more than that
 * average, so the block is possible only if a repetition fits within it.
 */
export function allowAverageShares(block: BlockItem, count: bigint, variables: Variables): void {
  for (const { limit, allowanceSlot } of block.sums) {
    variables[allowanceSlot] = point(divideDown(boundTerm(limit, variables).high, count));
  }
}

/** What a repetition of these items adds to the sum, with the values that the variables hold. */
export function computeShare(items: readonly Item[], sum: Sum, variables: Variables): bigint {
  const share = items.find((item) => item.kind === 'share' && item.allowanceSlot === sum.allowanceSlot);
  return share?.kind === 'share' ? boundTerm(share.term, variables).low : 0n;
}

/** Whether the block can have so many repetitions with none the same, if it asks for that. */
export function canBeDistinct(block: BlockItem, count: bigint, variables: Variables): boolean {
  return (
    block.keySlots === undefined || hasEnoughRows(block, count, variables, { findObstacleIn, boundLength })
  );
}

/** It leaves the range of the items in the list's slot, for the conditions of later lists. */
function isListPossible(item: ListItem, variables: Variables): boolean {
  const length = boundLength(item, variables);
  if (isEmpty(length)) return false;

  if (hasRules(item)) {
    // A condition that names the index is hardest to meet at one end of the list.
    for (const index of length.low > 0n ? [1n, length.low] : []) {
      variables[INDEX_SLOT] = point(index);
      if (isEmpty(boundValues(item, variables))) return false;
    }
    variables[INDEX_SLOT] = { low: 1n, high: greatest(length.high, 1n) };
  }

  const values = boundValues(item, variables);
  variables[item.slot] = values;
  return item.sumConditions === undefined || !isEmpty(boundSum(item, length, values, variables));
}

function findObstacleInBlock(block: BlockItem, variables: Variables): Item | null {
  const count = boundTerm(block.count, variables);
  for (const { totalSlot } of block.sums) if (totalSlot !== undefined) variables[totalSlot] = ANY_TOTAL;
  if (count.high < 0n) return block;
  if (count.low <= 0n) return null;

  // With a negative limit, the average is largest for the most repetitions.
  const isAnyNegative = block.sums.some(({ limit }) => boundTerm(limit, variables).high < 0n);
  if (isAnyNegative && count.low < count.high) return null;

  allowAverageShares(block, count.low, variables);
  const obstacles = block.alternatives.map((items) => findObstacle(items, 0, variables));
  if (!obstacles.includes(null)) return obstacles[0] ?? null;
  return canBeDistinct(block, count.low, variables) ? null : block;
}

/**
 * Returns the item, or one inside it, if it is impossible whatever values its variables take. Otherwise null.
 */
export function findObstacleIn(item: Item, variables: Variables): Item | null {
  switch (item.kind) {
    case 'number': {
      const span = boundValues(item, variables);
      variables[item.slot] = span;
      return isEmpty(span) ? item : null;
    }
    case 'list':
      return isListPossible(item, variables) ? null : item;
    case 'word':
    case 'permutation':
      return isEmpty(boundLength(item, variables)) ? item : null;
    case 'graph': {
      const edgeCounts = boundEdgeCount(item, variables);
      if (isEmpty(edgeCounts)) return item;
      return edgeCounts.low > 0n ? findObstacle(item.extras, 0, variables) : null;
    }
    case 'block':
      return findObstacleInBlock(item, variables);
    case 'share':
      return boundTerm(item.term, variables).low > (variables[item.allowanceSlot] as Interval).high
        ? item
        : null;
    default:
      return null;
  }
}

/** The first item from `start` on that is certainly impossible. Null does not prove that all are possible. */
export function findObstacle(items: readonly Item[], start: number, variables: Variables): Item | null {
  for (let index = start; index < items.length; index++) {
    const obstacle = findObstacleIn(items[index] as Item, variables);
    if (obstacle !== null) return obstacle;
  }
  return null;
}
