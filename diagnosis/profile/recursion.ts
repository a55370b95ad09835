import type { Diagnosis } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import { findRepeatedPlace } from '../source-place.ts';
import { keepOwnLines } from './own-lines.ts';
import type { Sample } from './sampler.ts';

/** How often a line must appear in the top of the stack. */
const LEAST_REPEATS = 6;

/**
 * The memory that came with the last descent: the stack itself, or what the calls on it hold. A depth that only
 * wavers, as library calls come and go, neither ends a descent nor continues it.
 */
function measureDescentBytes(samples: readonly Sample[]): number {
  let gainedBytes = 0;
  for (const [index, { depth, memoryBytes }] of samples.entries()) {
    const before = samples[index - 1];
    if (before === undefined || depth < 0.9 * before.depth) gainedBytes = 0;
    else if (depth > 1.001 * before.depth) gainedBytes += memoryBytes - before.memoryBytes;
  }
  return Math.max(gainedBytes, samples.at(-1)?.stackBytes ?? 0);
}

/**
 * The call that repeats, if the run ended in a recursion that held at least `leastBytes`. Samples cannot tell an
 * endless recursion from one that is only too deep, so the message claims neither.
 */
export function findRecursion(
  samples: readonly Sample[],
  program: Program,
  leastBytes: number,
): Diagnosis | null {
  if (measureDescentBytes(samples) < leastBytes) return null;

  const [places = []] = keepOwnLines([samples.at(-1)?.frames ?? []], program);
  const repeated = findRepeatedPlace(places, LEAST_REPEATS);
  if (repeated === null) return null;

  return {
    kind: 'recursion',
    title: 'deep recursion',
    message: 'the calls made here pile up and fill the memory',
    ...repeated,
  };
}
