import type { Random } from '../random.ts';
import { type Choice, type DrawRecord, measureReach } from '../record.ts';
import type { Whole } from '../whole.ts';
import { type CutRecord, listCuts } from './cuts.ts';
import { type Descent, distanceFromSimplest, findPositions, findSimplest, withValues } from './descent.ts';

/** The most runs of the programs, and the most candidates, that it spends on looking for a smaller input. */
const MAX_RUNS = 200;
const MAX_CANDIDATES = 600;

function drawMutation(random: Random, choices: readonly Choice[]): (choice: Choice) => Whole {
  const step = (): bigint => BigInt(random.pick([-2, -1, -1, 1, 1, 2]));
  return random.pick<(choice: Choice) => Whole>([
    ({ max }): Whole => max,
    ({ min }): Whole => min,
    ({ min, max }): Whole => random.pick([min, max]),
    ({ min, max }): Whole => random.bigInteger(BigInt(min), BigInt(max)),
    ({ value }): Whole => BigInt(value) + step(),
    ({ value }): Whole => BigInt(value) * 2n,
    (choice): Whole => BigInt(findSimplest(choice)) + BigInt(random.integer(choice.min < 0 ? -3 : 0, 3)),
    (): Whole => random.pick(choices).value,
  ]);
}

/** Draws new seeds, and changes one number, some of them or all of them. */
function mutate(record: DrawRecord, random: Random): DrawRecord {
  const choiceAt = (at: number): Choice => record[at] as Choice;
  const seeds = findPositions(record, 'seed').map(
    (at) => [at, random.integer(0, Number(choiceAt(at).max))] as const,
  );
  const positions = findPositions(record, 'integer', 'option', 'rank');
  if (positions.length === 0) return withValues(record, seeds);

  const mutation = drawMutation(random, positions.map(choiceAt));
  const { max } = choiceAt(random.pick(positions));
  const chosen = random.pick([
    (): number[] => [random.pick(positions)],
    (): number[] => positions.filter(() => random.oneIn(3)),
    (): number[] => positions.filter((at) => choiceAt(at).max === max),
    (): number[] => positions,
  ])();
  return withValues(record, [...seeds, ...chosen.map((at) => [at, mutation(choiceAt(at))] as const)]);
}

/** How many items the size can lose before it reaches its minimum. */
function countSpareItems(record: DrawRecord, sizeAt: number): number {
  return Number(distanceFromSimplest(record[sizeAt] as Choice));
}

function findShrinkableSizes(record: DrawRecord): number[] {
  return findPositions(record, 'size').filter((at) => countSpareItems(record, at) > 0);
}

function drawCut(record: DrawRecord, random: Random): CutRecord {
  const sizeAt = random.pick(findShrinkableSizes(record));
  const count = random.oneIn(3) ? random.integer(1, countSpareItems(record, sizeAt)) : 1;
  const start = random.integer(0, Number((record[sizeAt] as Choice).value) - count);
  return random.pick([...listCuts(record, { sizeAt, start, count })]);
}

async function tryMutatedCut(descent: Descent, random: Random): Promise<void> {
  const { record, cut } = drawCut(descent.record, random);
  await descent.tryRecord(mutate(record, random), cut);
}

/** Some items can only be deleted together, like a bracket and its match. */
async function tryTwoCuts(descent: Descent, random: Random): Promise<void> {
  const once = (await descent.redraw({ kind: 'replay', ...drawCut(descent.record, random) }))?.record;
  if (once === undefined || findShrinkableSizes(once).length === 0) return;
  await descent.tryPlan({ kind: 'replay', ...drawCut(once, random) });
}

async function tryFreshInput(descent: Descent, random: Random): Promise<void> {
  const reach = { size: random.integer(0, measureReach(descent.record)), value: null };
  await descent.tryPlan({ kind: 'search', seed: String(random.fraction()), reach, isRecorded: true });
}

/**
 * Gets the shrinker out of a local minimum, where no single change keeps the input failing. It tries random
 * cuts combined with random changes, and fresh small inputs, and stops as soon as one is smaller and fails.
 */
export async function restartRandomly(descent: Descent, random: Random): Promise<void> {
  const { bulk, runs } = descent;
  // A large input gets fewer tries: each costs more, and is less likely to succeed.
  const costFactor = Math.ceil(bulk / 200);

  for (
    let tries = 0;
    tries < MAX_CANDIDATES / costFactor && descent.runs - runs < MAX_RUNS / costFactor;
    tries++
  ) {
    if (findShrinkableSizes(descent.record).length > 0) {
      await random.pick([tryMutatedCut, tryMutatedCut, tryTwoCuts, tryFreshInput])(descent, random);
    } else if (findPositions(descent.record, 'seed', 'option').length > 0)
      await tryFreshInput(descent, random);
    else return;
    if (descent.bulk < bulk) return;
  }
}
