import { UserError } from '../../model/error.ts';
import { formatCount } from '../../model/units.ts';
import { findUnservedUse } from './collection-sizes.ts';
import { evaluate } from './evaluate.ts';
import { findObstacle } from './obstacle.ts';
import { errorAt } from './scanner.ts';
import {
  allItems,
  DESCRIPTION_LIMITS,
  type Description,
  type Item,
  isConstant,
  listConditions,
  listOuterSlots,
  type Range,
} from './syntax.ts';
import { WitnessSearch } from './witness.ts';

export function formatRange({ min, max }: Range): string {
  return min.text === max.text ? min.text : `${min.text}..${max.text}`;
}

/** Says why an item is impossible, and how to fix it. */
function explain(item: Item): readonly [cause: string, nextStep: string] {
  const conditions = listConditions(item);
  if (conditions.length > 0) {
    const cause = `${item.name} cannot meet ${conditions.map(({ text }) => text).join(' and ')}`;
    return [cause, 'Widen the ranges, or loosen the condition.'];
  }
  if (item.kind === 'block' && item.keySlots !== undefined)
    return [
      `${item.name} cannot have so many distinct rows`,
      'Widen the ranges in it, raise its sums, or lower its count.',
    ];
  if (item.kind === 'word' && item.isBalanced)
    return [`${item.name} has no even length`, "Write it like s[2*n]:balanced('()')."];
  if (item.kind === 'list' && item.isDistinct) {
    const cause = `${item.name} cannot hold ${formatRange(item.length)} distinct values in ${formatRange(item.range)}`;
    return [cause, 'Widen its range or shorten it, like a[5]:1..20 distinct.'];
  }
  if (item.kind === 'graph') {
    const nextStep =
      'Give it from n-1 to n*(n-1)/2 edges, like n:2..9 m:n-1..n*(n-1)/2; graph(n,m) connected.';
    return [`there is no such ${item.name}`, nextStep];
  }
  if (item.kind === 'share')
    return [`${item.name} is always above its limit`, 'Raise the limit, like sum(n)<=2e5.'];
  const nextStep = 'Write the smaller bound first, like n:1..100; a[n]:-9..9.';
  if (item.kind === 'number')
    return [`the bounds of ${item.name} cross: ${formatRange(item.range)} is empty`, nextStep];
  return [`the bounds of ${item.name} cross, or its length is negative`, nextStep];
}

function makeImpossibleError(description: Description, item: Item, isCertain: boolean): UserError {
  const [cause, nextStep] = explain(item);
  const verdict = isCertain ? 'no input can satisfy it' : 'no input was found to satisfy it';
  return errorAt(description, item.offset, `${verdict}, as ${cause}`, nextStep);
}

/**
 * Whether the item is impossible on its own. That is a mistake even if a count or length of 0 could skip it.
 */
function isNeverPossible(item: Item): boolean {
  if (listOuterSlots([item]).length === 0 && findObstacle([item], 0, []) === item) return true;
  if (item.kind !== 'list') return false;

  const { min, max } = item.range;
  return isConstant(min) && isConstant(max) && evaluate(min, []) > evaluate(max, []);
}

export function makeTooLargeError({ origin }: Description): UserError {
  return new UserError(
    `${origin} allows an input of more than ${formatCount(DESCRIPTION_LIMITS.values, 'value')}.`,
    'Lower its sizes, or tie them together, like n:1..1e5 m:1..1e6/n or t*(…) sum(n)<=2e5.',
  );
}

/** Refuses a description that no input satisfies, or whose largest sizes are past the limit. */
export function checkDescription(description: Description): Description {
  const mistake = allItems(description.items).find(isNeverPossible);
  if (mistake !== undefined) throw makeImpossibleError(description, mistake, true);

  // Look for one input with the lowest values and one with the highest.
  const searches = [new WitnessSearch([], 'low'), new WitnessSearch([], 'high')] as const;
  const counts = searches.flatMap((search) => search.find(description.items, 0) ?? []);

  const [{ obstacle, hasGivenUp }] = searches;
  if (counts.length === 0)
    throw makeImpossibleError(description, obstacle ?? (description.items[0] as Item), !hasGivenUp);
  if (Math.max(...counts) > DESCRIPTION_LIMITS.values) throw makeTooLargeError(description);

  const unserved = findUnservedUse(description.items);
  if (unserved !== undefined) {
    const cause = `no input can satisfy it, as the values for ${unserved.name} run out`;
    throw errorAt(
      description,
      unserved.offset,
      cause,
      'Take no more values than were added, and add no more new ones than their range holds.',
    );
  }
  return description;
}
