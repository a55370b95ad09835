import { greatest, least } from '../whole.ts';
import { boundTerm, type Interval, point, type Variables } from './evaluate.ts';
import { boundEdgeCount, boundLength, findObstacleIn } from './obstacle.ts';
import { allItems, type Item, isFromCollection, type Values } from './syntax.ts';

/** How much one pass through some items can change a collection. */
interface Growth {
  /** The most by which its size rises. */
  readonly most: bigint;
  /** The least by which its number of distinct values rises. */
  readonly leastDistinct: bigint;
}

const NONE: Growth = { most: 0n, leastDistinct: 0n };

function repeatGrowth({ most, leastDistinct }: Growth, { low, high }: Interval): Growth {
  const fewest = greatest(low, 0n);
  return {
    most: most * (most > 0n ? high : fewest),
    leastDistinct: leastDistinct * (leastDistinct > 0n ? fewest : high),
  };
}

function boundItemGrowth(item: Item, slot: number, variables: Variables): Growth {
  if (item.kind === 'graph')
    return repeatGrowth(boundGrowth(item.extras, slot, variables), boundEdgeCount(item, variables));
  if (item.kind === 'block') {
    const growths = item.alternatives.map((items) => boundGrowth(items, slot, variables));
    const most = growths.map((growth) => growth.most).reduce(greatest);
    const leastDistinct = growths.map((growth) => growth.leastDistinct).reduce(least);
    return repeatGrowth({ most, leastDistinct }, boundTerm(item.count, variables));
  }

  if (!('range' in item) || item.collection?.slot !== slot || item.collection.action === 'in') return NONE;
  if (item.collection.action === 'take') return { most: -1n, leastDistinct: -1n };
  const count = item.kind === 'list' ? boundLength(item, variables) : point(1n);
  return repeatGrowth({ most: 1n, leastDistinct: item.collection.action === 'addNew' ? 1n : 0n }, count);
}

function boundGrowth(items: readonly Item[], slot: number, variables: Variables): Growth {
  return items
    .map((item) => boundItemGrowth(item, slot, variables))
    .reduce(
      (all, next) => ({ most: all.most + next.most, leastDistinct: all.leastDistinct + next.leastDistinct }),
      NONE,
    );
}

/** The first use that is certain to find the collection that starts these items empty, or else full. */
function findShortage(items: readonly Item[], slot: number, variables: Variables): Item | undefined {
  const listUses = (some: readonly Item[]): (Item & Values)[] =>
    allItems(some).flatMap((item) => ('range' in item && item.collection?.slot === slot ? [item] : []));
  const ranges = listUses(items).flatMap((use) =>
    isFromCollection(use) ? [] : [variables[use.slot] as Interval],
  );
  const room =
    ranges.map(({ high }) => high).reduce(greatest) - ranges.map(({ low }) => low).reduce(least) + 1n;

  for (const [index, item] of items.entries()) {
    const { most, leastDistinct } = boundGrowth(items.slice(0, index + 1), slot, variables);
    const isLookup =
      item.kind === 'number' && item.collection?.slot === slot && item.collection.action === 'in';
    if (most < (isLookup ? 1n : 0n)) return listUses([item]).find(isFromCollection);
    if (leastDistinct > greatest(room, 0n))
      return listUses([item]).find((use) => use.collection?.action === 'addNew');
  }
  return undefined;
}

/** A field that takes more values than its collection can have been given, or adds more new ones than exist. */
export function findUnservedUse(top: readonly Item[]): Item | undefined {
  const all = allItems(top);
  if (!all.some(({ kind }) => kind === 'collection')) return undefined;

  // Give every variable its widest range, also in the blocks that a count of 0 may skip.
  const variables: Variables = [];
  for (const item of all) if ('range' in item) findObstacleIn(item, variables);

  for (const items of [top, ...all.flatMap((item) => (item.kind === 'block' ? item.alternatives : []))]) {
    for (const [index, item] of items.entries()) {
      const use =
        item.kind === 'collection' ? findShortage(items.slice(index), item.slot, variables) : undefined;
      if (use !== undefined) return use;
    }
  }
  return undefined;
}
