import type { Interval, Variables } from './evaluate.ts';
import { countValues, listSpans } from './spans.ts';
import {
  type BlockItem,
  type Item,
  type ListItem,
  listOuterSlots,
  type NumberItem,
  type WordItem,
} from './syntax.ts';

const MAX_STEPS = 20_000;

/** What counting needs from obstacle.ts, which in turn needs the count. */
export interface Bounder {
  findObstacleIn(item: Item, variables: Variables): Item | null;
  boundLength(item: ListItem | WordItem, variables: Variables): Interval;
}

/** How many sequences over `base` symbols have such a length. It stops at `enough`. */
function countSequences(base: bigint, { low, high }: Interval, enough: bigint): bigint {
  if (base <= 1n) return high - low + 1n;
  let count = 0n;
  for (let length = low; length <= high && count < enough; length++)
    count += length > enough.toString(2).length ? enough : base ** length;
  return count;
}

/**
 * Whether a block may have `needed` distinct repetitions. False is certain. True is too once the variables outside
 * the block are known, unless the count runs out of steps.
 */
export function hasEnoughRows(
  block: BlockItem,
  needed: bigint,
  variables: Variables,
  bounder: Bounder,
): boolean {
  const { keySlots = [], alternatives } = block;
  const [items = []] = alternatives;
  const laterReads = items.map((_, index) => listOuterSlots(items.slice(index + 1)));
  let stepsLeft = MAX_STEPS;

  /** Bisects the span, so that a part which leaves the later items nothing is dropped at once. */
  function countWithin(item: NumberItem, span: Interval, next: number): bigint {
    if (--stepsLeft <= 0) return needed;
    variables[item.slot] = span;
    const count = countFrom(next);
    if (count === 0n || span.low === span.high) return count;
    if (!laterReads[next - 1]?.includes(item.slot)) return count * (span.high - span.low + 1n);

    const middle = (span.low + span.high) >> 1n;
    const lower = countWithin(item, { low: span.low, high: middle }, next);
    return lower >= needed ? lower : lower + countWithin(item, { low: middle + 1n, high: span.high }, next);
  }

  function countFrom(index: number): bigint {
    const item = items[index];
    if (item === undefined) return 1n;
    if (bounder.findObstacleIn(item, variables) !== null) return 0n;
    if (!('slot' in item) || item.kind === 'collection' || !keySlots.includes(item.slot))
      return countFrom(index + 1);
    if (item.kind === 'number')
      return listSpans(item, variables).reduce(
        (count, span) => count + countWithin(item, span, index + 1),
        0n,
      );

    const base =
      item.kind === 'word' ? BigInt(item.alphabet.length) : countValues(listSpans(item, variables));
    return countSequences(base, bounder.boundLength(item, variables), needed) * countFrom(index + 1);
  }

  return countFrom(0) >= needed;
}
