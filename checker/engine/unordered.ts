import type { Findings, UnorderedDifferences } from './findings.ts';
import { type EmptyLines, HASH_WORDS, type ItemVisitor, visitItems } from './items.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import type { Span } from './source.ts';
import type { Steps } from './steps.ts';

const MAX_BUCKETS = 2 ** 16;
const BYTES_PER_BUCKET = 16;
/** How many lines the explanation may hold in memory. */
const EXAMINED_LIMIT = 100_000;

/** For each bucket, the sum of the hashes of the answer's items minus that of the output's. */
interface Balance {
  readonly sums: Int32Array;
  readonly itemCounts: Float64Array;
}

/**
 * Compares lines or tokens in any order, with no sorting and little memory. Items are hashed into buckets,
 * and the texts hold the same items if every bucket's hashes have the same sum in both. Only the buckets that
 * do not balance are read again, to find which items are missing or extra.
 */
export function* compareUnordered(
  expected: Span,
  actual: Span,
  rules: Rules,
  read: (text: Span) => Reader,
): Steps<Findings> {
  const bucketCount = Math.min(
    MAX_BUCKETS,
    2 ** Math.ceil(Math.log2(1 + (expected.end + actual.end) / BYTES_PER_BUCKET)),
  );
  const balance = {
    sums: new Int32Array(bucketCount * HASH_WORDS),
    itemCounts: new Float64Array(bucketCount),
  };

  const wanted = yield* visitItems(read(expected), rules, rules.answer, createAdder(balance, 1));
  if (wanted.kind === 'bad-answer') return wanted;
  const got = yield* visitItems(read(actual), rules, null, createAdder(balance, -1));
  if (got.kind === 'bad-answer') return got;

  const { chosen, skippedCount } = chooseBuckets(balance);
  const surpluses = new Map<string, number>();
  const visitChosen = (text: Span, visit: (key: string, item: Span) => void): Steps<unknown> =>
    visitItems(read(text), rules, null, (hash, start, end) => {
      if (chosen.has(findBucket(hash, bucketCount))) visit(hash.join(), { source: text.source, start, end });
    });

  /** Counts the items of `text` that have no match in `other`, and finds the first of them. */
  function* findUnmatched(text: Span, other: Span): Steps<Unmatched> {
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

  const missing = addEmptyLines(yield* findUnmatched(expected, actual), expected, wanted, got);
  const extra = addEmptyLines(yield* findUnmatched(actual, expected), actual, got, wanted);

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

/** Adds the empty lines that one text has and the other lacks. */
function addEmptyLines(
  { first, count }: Unmatched,
  { source }: Span,
  own: EmptyLines,
  other: EmptyLines,
): Unmatched {
  const surplus = own.innerCount - other.innerCount - other.trailingCount;
  if (surplus <= 0) return { first, count };
  return { first: first ?? { source, start: own.offset, end: own.offset }, count: count + surplus };
}

function findBucket(hash: Int32Array, bucketCount: number): number {
  return (hash[0] as number) & (bucketCount - 1);
}

function createAdder({ sums, itemCounts }: Balance, sign: number): ItemVisitor {
  return (hash): void => {
    const bucket = findBucket(hash, itemCounts.length);
    itemCounts[bucket] = (itemCounts[bucket] as number) + 1;
    for (let lane = 0, index = bucket * HASH_WORDS; lane < HASH_WORDS; lane += 1, index += 1)
      sums[index] = (sums[index] as number) + sign * (hash[lane] as number);
  };
}

/** Picks as many of the unbalanced buckets as fit in memory, and at least one. */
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
