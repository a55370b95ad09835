// Lists of keys that make a standard hash table slow. All of these tables hash a small integer to itself, or nearly.

/** Gives the key at an index of a list. */
type KeyAt = (index: number) => number;

/** Its keys lie from `low` to `low + room`. Null where that is too narrow for any to collide. */
type Collider = (length: number, low: number, room: number) => KeyAt | null;

/** The bucket counts that libstdc++'s unordered containers pass through. Each holds as many keys as it has buckets. */
const BUCKET_COUNTS = [
  13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697,
  1_447_153, 2_938_679,
];

/** Keys are plain numbers, whose differences must stay exact. */
export const LARGEST_KEY = 2 ** 52;

/** No list fills a larger table, and the slots of this one can be computed in 32 bits. */
const MOST_SLOTS = 2 ** 26;
/** With more keys than this share of a number of slots, one of Python's tables outgrows that number. */
const MOST_LOAD = 0.29;
const PERTURB_DIVISOR = 32;

function cycleMultiples(low: number, step: number, keyCount: number): KeyAt {
  return (index): number => low + (index % keyCount) * step;
}

/** The bucket count at which keys that share a bucket cost most, and how many such keys to use. */
function chooseBuckets(length: number, room: number): { bucketCount: number; keyCount: number } | null {
  let best = null;
  let mostSteps = 0;
  for (const [index, bucketCount] of BUCKET_COUNTS.entries()) {
    const keysBefore = BUCKET_COUNTS[index - 1] ?? 0;
    const keyCount = Math.min(length, bucketCount, Math.floor(room / bucketCount) + 1);
    // The keys collide only once the table has grown to this count. Each repeat then walks half of the bucket.
    const steps = (keyCount ** 2 - keysBefore ** 2 + (length - keyCount) * keyCount) / 2;
    if (keyCount <= keysBefore || steps <= mostSteps) continue;
    best = { bucketCount, keyCount };
    mostSteps = steps;
  }
  return best;
}

const collideInBuckets: Collider = (length, low, room) => {
  const buckets = chooseBuckets(length, room);
  return buckets && cycleMultiples(low, buckets.bucketCount, buckets.keyCount);
};

/** For a table of prefix sums: equal values, whose sums are all the multiples of a bucket count. */
const collideSumsInBuckets: Collider = (length, low, room) => {
  const buckets = chooseBuckets(length, Number.POSITIVE_INFINITY);
  if (buckets === null) return null;
  const value = Math.ceil(Math.max(1, low) / buckets.bucketCount) * buckets.bucketCount;
  return value <= low + room ? (): number => value : null;
};

/**
 * Python's tables probe from slot i to slot 5i + 1 + perturb, where perturb starts as the hash and loses five bits a
 * step. The first keys take the slots that one last key probes, and the rest of the list repeats that key. The probes
 * of a smaller table are the same ones modulo its size, so one list serves every size that the table passes through.
 */
function blockProbes(shiftsFirst: boolean, slotsPerProbe: number): Collider {
  return (length, low, room) => {
    const slotCount = Math.min(MOST_SLOTS, 2 ** Math.floor(Math.log2(room)));
    const blockerCount = Math.floor(Math.min(length / 2, slotCount * MOST_LOAD));
    if (low < 0 || blockerCount < 2) return null;

    const target = low + slotCount;
    const blockers = new Set<number>();
    let perturb = shiftsFirst ? Math.floor(target / PERTURB_DIVISOR) : target;
    for (let slot = target % slotCount; blockers.size < blockerCount; ) {
      for (let next = slot; next < slot + slotsPerProbe; next++)
        blockers.add(low + ((next + slotCount - (low % slotCount)) % slotCount));
      slot = (5 * slot + 1 + (perturb % slotCount)) % slotCount;
      perturb = Math.floor(perturb / PERTURB_DIVISOR);
    }

    const keys = [...blockers];
    return (index): number => keys[index] ?? target;
  };
}

/** Java folds a hash's high half into its low half, and these keys have equal halves. A full bucket becomes a tree. */
const collideFolded: Collider = (length, low, room) => {
  const step = 2 ** 16 + 1;
  const first = Math.ceil(low / step) * step;
  const keyCount = Math.min(length, 2 ** 16, Math.floor((low + room - first) / step) + 1);
  return low < 0 || keyCount < 2 ? null : cycleMultiples(first, step, keyCount);
};

/** For a table that keeps a hash's low bits, and has up to four slots a key. */
const collideInLowBits: Collider = (length, low, room) => {
  const step = 2 ** Math.ceil(Math.log2(Math.min(4 * length, 2 * Math.sqrt(room))));
  const keyCount = Math.min(length, Math.floor(room / step) + 1);
  return keyCount >= 2 ? cycleMultiples(low, step, keyCount) : null;
};

export const HASH_TABLES = {
  libstdcxx: { words: "keys that collide in libstdc++'s unordered_map", collide: collideInBuckets },
  libstdcxxSums: {
    words: "equal values whose sums collide in libstdc++'s unordered_map",
    collide: collideSumsInBuckets,
  },
  cpythonDict: { words: "keys that collide in CPython's dict", collide: blockProbes(true, 1) },
  cpythonSet: { words: "keys that collide in CPython's set", collide: blockProbes(true, 10) },
  pypy: { words: "keys that collide in PyPy's dict and set", collide: blockProbes(false, 1) },
  java: { words: "keys that collide in Java's HashMap", collide: collideFolded },
  lowBits: { words: 'keys that share their low bits', collide: collideInLowBits },
} as const satisfies Record<string, { words: string; collide: Collider }>;

export type HashTable = keyof typeof HASH_TABLES;

/** Keys from `min` to `max` for a list of this length. Null where the range has no room for any that collide. */
function chooseCollidingKeys(table: HashTable, length: number, min: number, max: number): KeyAt | null {
  // The tables differ in how they hash a negative key, so those are used only where most of the range is negative.
  const low = min < 0 && 2 * max > -min ? 0 : min;
  return length < 2 || max <= low ? null : HASH_TABLES[table].collide(length, low, max - low);
}

/** A row has few ranges. More than this show that its bounds change from row to row, as those of `r:l..n` do. */
const MOST_RANGES = 8;

interface ListPlace {
  readonly length: number;
  readonly index: number;
}

/** Works out the keys of each list and range once. */
export class KeyChooser {
  readonly #ranges = new WeakMap<ListPlace, { min: number; max: number; keyAt: KeyAt | null }[]>();

  /** The key for the current item of a list. Null where it has none. */
  choose(table: HashTable, list: ListPlace, min: number, max: number): number | null {
    const ranges = this.#ranges.get(list) ?? [];
    let range = ranges.find((known) => known.min === min && known.max === max);
    if (range === undefined && ranges.length < MOST_RANGES) {
      range = { min, max, keyAt: chooseCollidingKeys(table, list.length, min, max) };
      this.#ranges.set(list, [...ranges, range]);
    }
    return range?.keyAt?.(list.index) ?? null;
  }
}
