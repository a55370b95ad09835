import type { Choice } from '../record.ts';
import { least, magnitude } from '../whole.ts';
import { type Descent, distanceFromSimplest, findPositions, findSimplest } from './descent.ts';
import { lowerDistance, sweepChunks } from './progress.ts';

/** How far from its simplest value, and with how many runs in all, `scanValues` looks. */
const SCAN = { distance: 32n, runs: 64 } as const;

function choicesAt(
  descent: Descent,
  positions: readonly number[],
): (readonly [at: number, choice: Choice])[] {
  return positions.flatMap((at) => {
    const choice = descent.choiceAt(at);
    return choice === null ? [] : [[at, choice] as const];
  });
}

/** Sets whole runs of values to their simplest. */
export function clearValues(descent: Descent, patience: number): Promise<void> {
  const positions = findPositions(descent.record, 'integer', 'option', 'rank');
  return sweepChunks({
    length: () => positions.length,
    largest: positions.length,
    patience,
    async change(start: number, count: number): Promise<boolean> {
      const choices = choicesAt(descent, positions.slice(start, start + count));
      const cleared = choices.filter(([, choice]) => distanceFromSimplest(choice) !== 0n);
      return (
        cleared.length === 0 || descent.tryValues(cleared.map(([at, choice]) => [at, findSimplest(choice)]))
      );
    },
  });
}

/** Moves these values toward their simplest by the same amount, as far as the nearest of them can go. */
async function lowerTogether(descent: Descent, positions: readonly number[]): Promise<void> {
  const moving = choicesAt(descent, positions).filter(([, choice]) => distanceFromSimplest(choice) !== 0n);
  if (moving.length === 0) return;
  const distance = moving.map(([, choice]) => magnitude(distanceFromSimplest(choice))).reduce(least);
  await lowerDistance(distance, (left) =>
    descent.tryValues(
      moving.map(([at, choice]) => [
        at,
        BigInt(choice.value) + (distanceFromSimplest(choice) < 0n ? 1n : -1n) * (distance - left),
      ]),
    ),
  );
}

/**
 * Replaces numbers by their ranks, which keeps their order and signs. If that fails, it scales them all down.
 */
export async function rankValues(descent: Descent): Promise<void> {
  const numbers = choicesAt(descent, findPositions(descent.record, 'integer'));
  // Numbers with a much narrower range are probably indexes or flags, so they are left alone.
  const widest = numbers.reduce((width, [, { min, max }]) => Math.max(width, Number(max) - Number(min)), 0);
  const choices = numbers.filter(([, { min, max }]) => 4 * (Number(max) - Number(min)) >= widest);

  const distances = [
    ...new Set([0n, ...choices.map(([, choice]) => magnitude(distanceFromSimplest(choice)))]),
  ];
  const ranks = new Map(
    distances.sort((left, right) => Number(left - right)).map((distance, rank) => [distance, BigInt(rank)]),
  );
  const ranked = (choice: Choice): bigint =>
    (ranks.get(magnitude(distanceFromSimplest(choice))) ?? 0n) *
    (distanceFromSimplest(choice) < 0n ? -1n : 1n);
  if (
    await descent.tryValues(
      choices.map(([at, choice]) => [at, BigInt(findSimplest(choice)) + ranked(choice)]),
    )
  )
    return;

  // Scaling keeps sums and differences roughly in proportion, where ranks do not.
  const farthest = distances.at(-1) ?? 0n;
  await lowerDistance(farthest, (left) =>
    descent.tryValues(
      choices.map(([at, choice]) => [
        at,
        BigInt(findSimplest(choice)) + (distanceFromSimplest(choice) * left) / farthest,
      ]),
    ),
  );
}

/**
 * Lowers values that must change together: equal or opposite ones, then all at once, then neighbouring pairs.
 */
export async function lowerGroups(descent: Descent, patience: number): Promise<void> {
  const positions = findPositions(descent.record, 'integer', 'option');
  const groups = new Map<bigint, number[]>();
  for (const [at, choice] of choicesAt(descent, positions)) {
    const key = magnitude(BigInt(choice.value));
    if (distanceFromSimplest(choice) !== 0n) groups.get(key)?.push(at) ?? groups.set(key, [at]);
  }

  const moving = [...groups.values()].flat().sort((left, right) => left - right);
  const pairs = moving.slice(1, patience).map((at, index) => [moving[index] as number, at]);
  const equals = [...groups.values()].filter((group) => group.length > 1).slice(0, patience);
  for (const group of [...equals, moving, ...pairs]) await lowerTogether(descent, group);
}

/** Lowers each value alone, and makes it positive. */
export async function lowerValues(descent: Descent, patience: number): Promise<void> {
  let tried = 0;
  for (let at = 0; at < descent.record.length && tried < patience; at++) {
    const choice = descent.choiceAt(at);
    if (choice === null || choice.kind === 'seed' || distanceFromSimplest(choice) === 0n) continue;
    tried++;
    if (choice.value < 0 && choice.max > 0) await descent.tryValues([[at, -choice.value]]);
    await lowerTogether(descent, [at]);
  }
}

/**
 * Tries the smallest values one by one, and stops at the first that fails. A bisection misses them where only some
 * values fail, such as those with a certain remainder.
 */
export async function scanValues(descent: Descent): Promise<void> {
  const { runs } = descent;
  const choices = choicesAt(descent, findPositions(descent.record, 'integer'));

  for (let distance = 1n; distance <= SCAN.distance; distance++) {
    for (const [at, choice] of choices) {
      const present = distanceFromSimplest(choice);
      if (magnitude(present) <= distance) continue;

      const value = BigInt(findSimplest(choice)) + (present < 0n ? -distance : distance);
      if ((await descent.tryValues([[at, value]])) || descent.runs - runs >= SCAN.runs) return;
    }
  }
}
