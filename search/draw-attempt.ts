import { hash } from 'node:crypto';
import type { Slot } from '../execution/launcher.ts';
import type { DrawPlan } from '../generator/run.ts';
import { type Reach, reachOfAttempt } from '../generator/search/schedule.ts';
import { deriveSeed } from '../generator/seed.ts';
import { formatCount } from '../model/units.ts';
import { generatorFault } from '../testdata/draw-case.ts';
import { generateInput } from '../testdata/generate.ts';
import type { Examiner, GroupInput } from './examiner.ts';
import type { Fault } from './fault.ts';
import type { InputSource } from './request.ts';

export type SearchPlan = Extract<DrawPlan, { kind: 'search' }>;

/** An input of the search, and how to make it again. */
export interface DrawnAttempt extends GroupInput, InputSource {
  readonly kind: 'drawn';
  readonly plan: SearchPlan;
  /** What a generator program was called with. */
  readonly args?: readonly string[];
}

const MOST_DRAWS = 1000;
/** Guarantees may hold only for larger inputs, so this many refusals double the reach. */
const DRAWS_PER_DOUBLING = 16;

/**
 * Whose turn an attempt is, from 0. Each round starts somewhere else: the large attempts come at powers of two,
 * and would otherwise all go to the same one.
 */
export function turnOf(attempt: number, count: number): number {
  const round = Math.floor((attempt - 1) / count);
  const shift = round === 0 || count === 1 ? 0 : hash('sha1', String(round), 'buffer').readUInt32BE();
  return (attempt - 1 + shift) % count;
}

/** The input of an attempt, which depends on nothing but the seed, the attempt's number and the ceiling. */
export async function drawAttempt(
  examiner: Examiner,
  slot: Slot,
  attempt: number,
  ceiling: Reach,
): Promise<DrawnAttempt | Fault> {
  const { context, request } = examiner;
  const { group, recipe } = request.inputSources[turnOf(attempt, request.inputSources.length)] as InputSource;
  const reach = reachOfAttempt(attempt, ceiling);
  let lastReason = 'Its draws were rejected.';
  for (let drawCount = 0; drawCount < MOST_DRAWS; drawCount++) {
    const size = Math.min(ceiling.size, reach.size * 2 ** Math.floor(drawCount / DRAWS_PER_DOUBLING));
    const seed = deriveSeed(request.seed, attempt, drawCount);
    const plan: SearchPlan = { kind: 'search', seed, reach: { ...reach, size } };
    const generated = await generateInput(context, slot, recipe, plan, request.generatorLimits);
    if (generated.kind === 'fault') return generated;
    if (generated.kind === 'rejected') continue;
    const drawn: DrawnAttempt = {
      kind: 'drawn',
      group,
      recipe,
      plan,
      input: generated.input,
      args: generated.args,
    };
    const kept = await examiner.keepsGuarantees(slot, drawn);
    if (kept.kind !== 'invalid') return kept.kind === 'fault' ? kept : drawn;
    lastReason = kept.message;
  }
  return generatorFault(
    recipe,
    'refused',
    `gave no usable input in ${formatCount(MOST_DRAWS, 'draw')}. The last: ${lastReason}`,
  );
}
