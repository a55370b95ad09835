import type { Random } from '../random.ts';
import type { Choice, DrawRecord, Whole } from '../record.ts';
import { type CutRecord, waysToCut } from './cuts.ts';
import { type Descent, distanceFromSimplest, originOf, positionsOf, withValues } from './descent.ts';

/** Runs of the programs, and candidates, before it gives up on a smaller input. */
const MOST_RUNS = 200;
const MOST_CANDIDATES = 600;

function drawMutation(random: Random, choices: readonly Choice[]): (choice: Choice) => Whole {
  const step = (): bigint => BigInt(random.pick([-2, -1, -1, 1, 1, 2]));
  return random.pick<(choice: Choice) => Whole>([
    ({ max }): Whole => max,
    ({ min }): Whole => min,
    ({ min, max }): Whole => random.pick([min, max]),
    ({ min, max }): Whole => random.bigInteger(BigInt(min), BigInt(max)),
    ({ value }): Whole => BigInt(value) + step(),
    ({ value }): Whole => BigInt(value) * 2n,
    (choice): Whole => BigInt(originOf(choice)) + BigInt(random.integer(choice.min < 0 ? -3 : 0, 3)),
    (): Whole => random.pick(choices).value,
  ]);
}

/** New seeds, and other values for one number, for some or for all. */
function mutate(record: DrawRecord, random: Random): DrawRecord {
  const choiceAt = (at: number): Choice => record[at] as Choice;
  const seeds = positionsOf(record, 'seed').map(
    (at) => [at, random.integer(0, Number(choiceAt(at).max))] as const,
  );
  const positions = positionsOf(record, 'integer', 'option', 'rank');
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

function spareOf(record: DrawRecord, sizeAt: number): number {
  return Number(distanceFromSimplest(record[sizeAt] as Choice));
}

function spareSizes(record: DrawRecord): number[] {
  return positionsOf(record, 'size').filter((at) => spareOf(record, at) > 0);
}

function drawCut(record: DrawRecord, random: Random): CutRecord {
  const sizeAt = random.pick(spareSizes(record));
  const count = random.oneIn(3) ? random.integer(1, spareOf(record, sizeAt)) : 1;
  const start = random.integer(0, Number((record[sizeAt] as Choice).value) - count);
  return random.pick([...waysToCut(record, { sizeAt, start, count })]);
}

async function tryMutatedCut(descent: Descent, random: Random): Promise<void> {
  const { record, cut } = drawCut(descent.record, random);
  await descent.tryRecord(mutate(record, random), cut);
}

/** Some items can only go together, like a bracket and its match. */
async function tryTwoCuts(descent: Descent, random: Random): Promise<void> {
  const once = (await descent.redraw({ kind: 'replay', ...drawCut(descent.record, random) }))?.record;
  if (once === undefined || spareSizes(once).length === 0) return;
  await descent.tryPlan({ kind: 'replay', ...drawCut(once, random) });
}

async function tryAfresh(descent: Descent, random: Random): Promise<void> {
  const spares = spareSizes(descent.record).map((at) => spareOf(descent.record, at));
  const reach = {
    size: random.integer(
      0,
      spares.reduce((most, spare) => Math.max(most, spare), 0),
    ),
    value: null,
  };
  await descent.tryPlan({ kind: 'search', seed: String(random.fraction()), reach, isRecorded: true });
}

/**
 * Gets out of a dead end, where no one change keeps the failure: it deletes items while changing others,
 * and draws small inputs afresh. It stops as soon as it has a smaller input.
 */
export async function gamble(descent: Descent, random: Random): Promise<void> {
  const { bulk, runs } = descent;
  // Each try costs as much as the input is large, and a large input is seldom one step from a small one.
  const thrift = Math.ceil(bulk / 200);
  for (let tries = 0; tries < MOST_CANDIDATES / thrift && descent.runs - runs < MOST_RUNS / thrift; tries++) {
    if (spareSizes(descent.record).length > 0) {
      await random.pick([tryMutatedCut, tryMutatedCut, tryTwoCuts, tryAfresh])(descent, random);
    } else if (positionsOf(descent.record, 'seed', 'option').length > 0) await tryAfresh(descent, random);
    else return;
    if (descent.bulk < bulk) return;
  }
}
