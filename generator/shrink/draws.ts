import { Random } from '../random.ts';
import { clamp } from '../record.ts';
import { Descent, type Recorded, type Redraw } from './descent.ts';
import { gamble } from './gamble.ts';
import type { ShrinkJudge, Shrunk } from './progress.ts';
import { deleteItems, mergeItems } from './size-passes.ts';
import { clearValues, lowerGroups, lowerValues, rankValues } from './value-passes.ts';

/** Two values that must stay close can lower each other a little at a time for ever. */
const MOST_ROUNDS_AT_ONE_BULK = 3;

const COARSE = { patience: 4, finestShare: 1 / 4, stopsAtSuccess: true } as const;
const HASTY_PATIENCE = 8;
const SMALL_BULK = 1000;

/** Failures in a row after which a pass moves on. Each costs as much as the input is large. */
function patienceFor({ bulk }: Descent): number {
  return clamp(Math.floor(200_000 / bulk), 1, 64);
}

function deleteHastily(descent: Descent): Promise<void> {
  return deleteItems(descent, { patience: Math.min(HASTY_PATIENCE, patienceFor(descent)) });
}

/** The cheapest passes come first, and any success starts from them again. */
const BULK_PASSES: readonly ((descent: Descent) => Promise<void>)[] = [
  // The sizes take turns, so that no long list is carried through all the tries on another.
  (descent): Promise<void> => deleteItems(descent, COARSE),
  (descent): Promise<void> => deleteItems(descent, { patience: HASTY_PATIENCE, finestShare: 1 / 16 }),
  deleteHastily,
  (descent): Promise<void> =>
    mergeItems(descent, { patience: Math.min(HASTY_PATIENCE, patienceFor(descent)) }),
  async (descent): Promise<void> => {
    if (patienceFor(descent) > HASTY_PATIENCE) await deleteItems(descent, { patience: patienceFor(descent) });
  },
];

async function reduceBulk(descent: Descent): Promise<void> {
  for (let index = 0; index < BULK_PASSES.length; ) {
    const { bulk } = descent;
    await BULK_PASSES[index]?.(descent);
    // After a small gain on a large input, the earlier passes would only fail as they did before.
    index = bulk - descent.bulk > bulk / 8 || (descent.bulk < bulk && bulk < SMALL_BULK) ? 0 : index + 1;
  }
}

/** Stops early where the input gets smaller, as that opens the way to more deleting. */
async function simplifyValues(descent: Descent): Promise<void> {
  const { bulk } = descent;
  for (let round = 0; round < MOST_ROUNDS_AT_ONE_BULK; round++) {
    const before = descent.best;
    for (const pass of [rankValues, clearValues, lowerGroups, lowerValues])
      await pass(descent, patienceFor(descent));
    if (descent.best === before) return;
    await deleteHastily(descent);
    if (descent.bulk < bulk) return;
  }
}

/**
 * Shrinks a failing input by editing its draws, so that every candidate is one that the generator can make.
 * The same start and the same verdicts give the same result.
 */
export function shrinkDraws(start: Recorded, redraw: Redraw, judge: ShrinkJudge): Promise<Shrunk> {
  const descent = new Descent(start, redraw, judge);
  const random = new Random('shrink');
  return descent.run(async (): Promise<void> => {
    for (;;) {
      await reduceBulk(descent);
      const { bulk } = descent;
      await simplifyValues(descent);
      if (descent.bulk < bulk) continue;
      const settled = descent.best;
      await gamble(descent, random);
      if (descent.best !== settled && descent.bulk === bulk) await simplifyValues(descent);
      if (descent.bulk === bulk) return;
    }
  });
}
