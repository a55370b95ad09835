import { type EmptyLines, HASH_WORDS, type ItemVisitor, visitItems } from './items.ts';
import type { Outcome, UnorderedDifferences } from './outcome.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import type { Span } from './source.ts';
import type { Steps } from './steps.ts';

const MOST_BUCKETS = 2 ** 16;
const BYTES_PER_BUCKET = 16;
/** How many lines the explanation may hold in memory. */
const EXAMINED_LIMIT = 100_000;

/** The hashes of the answer's items less those of the output's, summed in buckets. */
interface Balance {
  readonly sums: Int32Array;
  readonly itemCounts: Float64Array;
}

/** Two texts hold the same items when the items' hashes have the same sums, which takes no sorting and little memory. */
export function* compareUnordered(
  expected: Span,
  actual: Span,
  rules: Rules,
  read: (text: Span) => Reader,
): Steps<Outcome> {
  const bucketCount = Math.min(
    MOST_BUCKETS,
    2 ** Math.ceil(Math.log2(1 + (expected.end + actual.end) / BYTES_PER_BUCKET)),
  );
  const balance = {
    sums: new Int32Array(bucketCount * HASH_WORDS),
    itemCounts: new Float64Array(bucketCount),
  };
  const wanted = yield* visitItems(read(expected), rules, rules.answer, adder(balance, 1));
  if (wanted.kind === 'bad-answer') return wanted;
  const got = yield* visitItems(read(actual), rules, null, adder(balance, -1));
  if (got.kind === 'bad-answer') return got;

  const { chosen, skippedCount } = chooseBuckets(balance);
  const surpluses = new Map<string, number>();
  const visitChosen = (text: Span, visit: (key: string, item: Span) => void): Steps<unknown> =>
    visitItems(read(text), rules, null, (hash, start, end) => {
      if (chosen.has(bucketOf(hash, bucketCount))) visit(hash.join(), { source: text.source, start, end });
    });
  /** Strikes the items of `text` off those of `other`, and counts what cannot be. */
  function* unmatched(text: Span, other: Span): Steps<Unmatched> {
    let first: Span | null = null;
    let count = 0;
    if (chosen.size === 0) return { first, count };
    surpluses.clear();
    yield* visitChosen(other, (key) => surpluses.set(key, (surpluses.get(key) ?? 0) + 1));
    yield* visitChosen(text, (key, item) => {
      const surplus = surpluses.get(key) ?? 0;
      if (surplus > 0) surpluses.set(key, surplus - 1);
      else [first, count] = [first ?? item, count + 1];
    });
    return { first, count };
  }
  const missing = withEmptyLines(yield* unmatched(expected, actual), expected, wanted, got);
  const extra = withEmptyLines(yield* unmatched(actual, expected), actual, got, wanted);
  if (chosen.size + missing.count + extra.count === 0) return { kind: 'equal' };
  return {
    kind: 'differs-unordered',
    missing: missing.first,
    extra: extra.first,
    // A wrong line is both missing and extra, and may unbalance two buckets.
    count: Math.max(missing.count, extra.count, Math.ceil((chosen.size + skippedCount) / 2)),
    isComplete: skippedCount === 0,
  } satisfies UnorderedDifferences;
}

interface Unmatched {
  readonly first: Span | null;
  readonly count: number;
}

function withEmptyLines(
  { first, count }: Unmatched,
  { source }: Span,
  own: EmptyLines,
  other: EmptyLines,
): Unmatched {
  const surplus = own.innerCount - other.innerCount - other.trailingCount;
  if (surplus <= 0) return { first, count };
  return { first: first ?? { source, start: own.offset, end: own.offset }, count: count + surplus };
}

function bucketOf(hash: Int32Array, bucketCount: number): number {
  return (hash[0] as number) & (bucketCount - 1);
}

function adder({ sums, itemCounts }: Balance, sign: number): ItemVisitor {
  return (hash): void => {
    const bucket = bucketOf(hash, itemCounts.length);
    itemCounts[bucket] = (itemCounts[bucket] as number) + 1;
    for (let lane = 0, index = bucket * HASH_WORDS; lane < HASH_WORDS; lane += 1, index += 1)
      sums[index] = (sums[index] as number) + sign * (hash[lane] as number);
  };
}

/** As many of the unbalanced buckets as fit in memory, and at least one. */
function chooseBuckets({ sums, itemCounts }: Balance): { chosen: Set<number>; skippedCount: number } {
  const chosen = new Set<number>();
  let itemCount = 0;
  let skippedCount = 0;
  for (let bucket = 0; bucket < itemCounts.length; bucket += 1) {
    let bits = 0;
    for (let lane = 0; lane < HASH_WORDS; lane += 1) bits |= sums[bucket * HASH_WORDS + lane] as number;
    if (bits === 0) continue;
    itemCount += itemCounts[bucket] as number;
    if (chosen.size === 0 || itemCount <= EXAMINED_LIMIT) chosen.add(bucket);
    else skippedCount += 1;
  }
  return { chosen, skippedCount };
}
