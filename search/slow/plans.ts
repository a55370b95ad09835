import type { Random } from '../../generator/random.ts';
import { type DrawRecord, type Entry, isChoice } from '../../generator/record.ts';
import type { DrawPlan } from '../../generator/run.ts';
import { HASH_TABLES, type HashTable } from '../../generator/search/collisions.ts';
import { SHAPES, type Shape } from '../../generator/search/shapes.ts';
import { LARGEST_SEED } from '../../generator/sources/source.ts';
import type { Language } from '../../model/language.ts';

/** A shape, or the changed arguments of a generator program. */
export type SlowPlan = Extract<DrawPlan, { kind: 'shape' | 'replay' }>;

export type Trait = Exclude<keyof Shape, 'name'>;

/** The tables of each language's own library. A `.py` file may go to a judge that runs it with either Python. */
const TABLES_BY_LANGUAGE: Readonly<Record<string, readonly HashTable[]>> = {
  cpp: ['libstdcxx', 'libstdcxxSums', 'lowBits'],
  python: ['cpythonDict', 'cpythonSet'],
  pypy: ['pypy'],
  java: ['java', 'lowBits'],
  kotlin: ['java', 'lowBits'],
};

/** A slow solution leaves time for few inputs, so the likeliest collisions come after only this many shapes. */
const SHAPES_BEFORE_KEYS = 5;

/** Shapes whose traits are slow only together, so that no change of one trait leads to them. */
const PAIRED_SHAPES: readonly Shape[] = [
  // With vertices in order, the least value names the root.
  { name: 'queries-at-hub', tree: 'star', isInOrder: true, values: 'minimum', graph: 'sparse' },
  { name: 'queries-at-both-ends', tree: 'path', isInOrder: true, ranges: 'longest', graph: 'sparse' },
  { name: 'falling-half-window', values: 'reversed', single: 0.5, ranges: 'long' },
];

/** Every extreme shape, and colliding keys for every hash table. */
export function listShapes(language: Language | undefined): Shape[] {
  const likely = TABLES_BY_LANGUAGE[language?.name ?? ''] ?? [];
  const others = (Object.keys(HASH_TABLES) as HashTable[]).filter((table) => !likely.includes(table));
  const toShape = (keys: HashTable): Shape => ({ name: keys, keys });
  const early = [...likely.map(toShape), ...PAIRED_SHAPES];
  return [...SHAPES.toSpliced(SHAPES_BEFORE_KEYS, 0, ...early), ...others.map(toShape)];
}

export function listTraits(shape: Shape): Trait[] {
  return (Object.keys(shape) as (keyof Shape)[]).filter(
    (key): key is Trait => key !== 'name' && shape[key] !== undefined,
  );
}

/** Takes a trait from another shape, drops one, or moves the single numbers. */
export function changeShape(shape: Shape, donors: readonly Shape[], random: Random): Shape {
  if (random.oneIn(8)) return { ...shape, single: random.fraction() ** random.integer(1, 4) };

  const donor = random.pick(donors);
  const traits = [...listTraits(donor), ...(random.oneIn(3) ? listTraits(shape) : [])];
  if (traits.length === 0) return shape;
  const trait = random.pick(traits);
  return { ...shape, [trait]: donor[trait] };
}

/** Gives a generator program a new seed, and most often another value in one range of its arguments. */
export function changeArguments(record: DrawRecord, random: Random): SlowPlan {
  const changedAt = random.integer(0, record.length);
  const change = (entry: Entry, index: number): Entry => {
    if (!isChoice(entry)) return entry;
    if (entry.kind === 'seed') return { ...entry, value: random.integer(0, LARGEST_SEED) };
    if (index !== changedAt) return entry;
    const [min, max] = [BigInt(entry.min), BigInt(entry.max)];
    const anywhere = random.bigInteger(min, max);
    return { ...entry, value: random.oneIn(2) ? anywhere : random.pick([min, max]) };
  };
  return { kind: 'replay', record: record.map(change) };
}

/** The same plan, with no size more than `reach` above its least. */
export function limitPlan(plan: SlowPlan, reach: number): SlowPlan {
  if (plan.kind === 'shape') return { ...plan, size: reach };
  const limit = (entry: Entry): Entry =>
    entry.kind === 'size'
      ? { ...entry, value: Math.min(Number(entry.value), Number(entry.min) + reach) }
      : entry;
  return { ...plan, record: plan.record.map(limit) };
}
