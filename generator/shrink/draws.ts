import { Random } from '../random.ts';
import { clamp } from '../whole.ts';
import { Descent, type Recorded, type Redraw } from './descent.ts';
import type { ShrinkJudge } from './progress.ts';
import { restartRandomly } from './random-restart.ts';
import { deleteItems, mergeItems } from './size-passes.ts';
import { clearValues, lowerGroups, lowerValues, rankValues, scanValues } from './value-passes.ts';

/**
 * Rounds are limited, because two values that must stay close can lower each other in tiny steps almost for
 * ever.
 */
const MAX_ROUNDS_AT_ONE_BULK = 3;

const COARSE = { patience: 4, finestShare: 1 / 4, stopsAtSuccess: true } as const;
const QUICK_PATIENCE = 8;
const SMALL_BULK = 1000;
/** Only an input that can be worked through by hand gains from the very smallest values. */
const SCANNED_BULK = 60;

/**
 * How many failed tries in a row a pass makes before it moves on. A larger input gets fewer, as each costs
 * more.
 */
function choosePatience({ bulk }: Descent): number {
  return clamp(Math.floor(200_000 / bulk), 1, 64);
}

function deleteQuickly(descent: Descent): Promise<void> {
  return deleteItems(descent, { patience: Math.min(QUICK_PATIENCE, choosePatience(descent)) });
}

/** The passes that make the input shorter, cheapest first. A good gain starts them again from the first. */
const BULK_PASSES: readonly ((descent: Descent) => Promise<void>)[] = [
  // Take one chunk from each size in turn, so that one long list does not slow down all the tries on another.
  (descent): Promise<void> => deleteItems(descent, COARSE),
  (descent): Promise<void> => deleteItems(descent, { patience: QUICK_PATIENCE, finestShare: 1 / 16 }),
  deleteQuickly,
  (descent): Promise<void> =>
    mergeItems(descent, { patience: Math.min(QUICK_PATIENCE, choosePatience(descent)) }),
  async (descent): Promise<void> => {
    if (choosePatience(descent) > QUICK_PATIENCE)
      await deleteItems(descent, { patience: choosePatience(descent) });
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

/** Makes values simpler. It stops early if the input gets shorter, because more may then be deleted. */
async function simplifyValues(descent: Descent): Promise<void> {
  const { bulk } = descent;
  for (let round = 0; round < MAX_ROUNDS_AT_ONE_BULK; round++) {
    const before = descent.best;
    for (const pass of [rankValues, clearValues, lowerGroups, lowerValues])
      await pass(descent, choosePatience(descent));
    if (descent.best === before) return;
    await deleteQuickly(descent);
    if (descent.bulk < bulk) return;
  }
}

async function finishValues(descent: Descent): Promise<void> {
  const { bulk } = descent;
  if (bulk > SCANNED_BULK) return;

  for (let round = 0; round < MAX_ROUNDS_AT_ONE_BULK && descent.bulk === bulk; round++) {
    const before = descent.best;
    await scanValues(descent);
    if (descent.best === before) return;
    await simplifyValues(descent);
  }
}

/**
 * Shrinks a failing input by editing its draws, so that every candidate is one that the generator can make.
 * It deletes what it can, simplifies the values that are left, and tries a random restart when both are stuck.
 * The same start and the same verdicts give the same result.
 */
export function shrinkDraws(start: Recorded, redraw: Redraw, judge: ShrinkJudge): Promise<string> {
  const descent = new Descent(start, redraw, judge);
  const random = new Random('shrink');

  return descent.run(async (): Promise<void> => {
    for (;;) {
      await reduceBulk(descent);
      const { bulk } = descent;
      await simplifyValues(descent);
      if (descent.bulk < bulk) continue;

      const settled = descent.best;
      await restartRandomly(descent, random);
      if (descent.best !== settled && descent.bulk === bulk) await simplifyValues(descent);
      if (descent.bulk === bulk) await finishValues(descent);
      if (descent.bulk === bulk) return;
    }
  });
}
