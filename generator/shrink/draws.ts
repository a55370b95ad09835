import { Random } from '../random.ts';
import { gamble } from './gamble.ts';
import type { ShrinkJudge, Shrunk } from './progress.ts';
import { type Recorded, type Redraw, Session } from './session.ts';
import { deleteItems, mergeItems } from './size-passes.ts';
import { clearValues, lowerGroups, lowerValues, rankValues } from './value-passes.ts';

/** Failures in a row after which a pass moves on. */
const HASTY = 8;
const THOROUGH = 64;
/** Two values that must stay close can lower each other a little at a time for ever. */
const MOST_ROUNDS_AT_ONE_BULK = 3;

async function reduceBulk(session: Session): Promise<void> {
  for (let before = Number.POSITIVE_INFINITY; session.bulk < before; ) {
    before = session.bulk;
    await deleteItems(session, HASTY);
    if (session.bulk < before) continue;
    await mergeItems(session, HASTY);
    if (session.bulk === before) await deleteItems(session, THOROUGH);
  }
}

/** Stops early where the input gets smaller, as that opens the way to more deleting. */
async function simplifyValues(session: Session): Promise<void> {
  const { bulk } = session;
  for (let round = 0; round < MOST_ROUNDS_AT_ONE_BULK; round++) {
    const before = session.best;
    for (const pass of [rankValues, clearValues, lowerGroups, lowerValues]) await pass(session, THOROUGH);
    if (session.best === before) return;
    await deleteItems(session, HASTY);
    if (session.bulk < bulk) return;
  }
}

/**
 * Shrinks a failing input by editing its draws, so that every candidate is one that the generator can make.
 * The same start and the same verdicts give the same result.
 */
export function shrinkDraws(start: Recorded, redraw: Redraw, judge: ShrinkJudge): Promise<Shrunk> {
  const session = new Session(start, redraw, judge);
  const random = new Random('shrink');
  return session.run(async (): Promise<void> => {
    for (;;) {
      await reduceBulk(session);
      const { bulk } = session;
      await simplifyValues(session);
      if (session.bulk < bulk) continue;
      const settled = session.best;
      await gamble(session, random);
      if (session.best !== settled && session.bulk === bulk) await simplifyValues(session);
      if (session.bulk === bulk) return;
    }
  });
}
