import { greatest, least } from '../whole.ts';
import { boundTerm, divideDown, type Interval, point, type Variables } from './evaluate.ts';
import {
  type BlockItem,
  DESCRIPTION_LIMITS,
  type GraphItem,
  type Item,
  type ListItem,
  type Range,
  type Sum,
} from './syntax.ts';

const ANY_TOTAL: Interval = { low: -DESCRIPTION_LIMITS.magnitude, high: DESCRIPTION_LIMITS.magnitude };

/** The widest that the range can be: from its lowest start to its highest end. It is empty if low > high. */
export function boundRange(range: Range, variables: Variables): Interval {
  return { low: boundTerm(range.min, variables).low, high: boundTerm(range.max, variables).high };
}

/** The lengths that a list or word may have. */
export function boundLength(item: Item & Pick<ListItem, 'length'>, variables: Variables): Interval {
  const lengths = boundRange(item.length, variables);
  const low = greatest(lengths.low, 0n);

  if (item.kind !== 'list') return { low, high: lengths.high };
  const values = boundRange(item.range, variables);
  const valueCount = greatest(values.high - values.low + 1n, 0n);
  return { low, high: item.isDistinct || valueCount === 0n ? least(lengths.high, valueCount) : lengths.high };
}

function countMostEdges({ rule }: GraphItem, vertexCount: bigint): bigint {
  if (vertexCount <= 0n) return vertexCount;
  if (rule === 'multi') return DESCRIPTION_LIMITS.magnitude;
  return (vertexCount * (vertexCount - 1n)) / (rule === 'directed' ? 1n : 2n);
}

/** The numbers of edges that the graph may have. */
export function boundEdgeCount(item: GraphItem, variables: Variables): Interval {
  const vertices = boundTerm(item.vertices, variables);
  if (item.edges === null) return { low: greatest(vertices.low - 1n, 0n), high: vertices.high - 1n };

  const edges = boundTerm(item.edges, variables);
  const low = greatest(edges.low, greatest(item.connected ? vertices.low - 1n : 0n, 0n));
  return { low, high: least(edges.high, countMostEdges(item, vertices.high)) };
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

function isEmpty({ low, high }: Interval): boolean {
  return low > high;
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
  return obstacles.includes(null) ? null : (obstacles[0] ?? null);
}

/**
 * Returns the item, or one inside it, if it is impossible whatever values its variables take. Otherwise null.
 */
export function findObstacleIn(item: Item, variables: Variables): Item | null {
  switch (item.kind) {
    case 'number': {
      const span = boundRange(item.range, variables);
      variables[item.slot] = span;
      return isEmpty(span) ? item : null;
    }
    case 'list':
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
