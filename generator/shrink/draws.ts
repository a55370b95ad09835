import { Random } from '../random.ts';
import { clamp } from '../record.ts';
import { gamble } from './gamble.ts';
import type { ShrinkJudge, Shrunk } from './progress.ts';
import { type Recorded, type Redraw, Session } from './session.ts';
import { deleteItems, mergeItems } from './size-passes.ts';
import { clearValues, lowerGroups, lowerValues, rankValues } from './value-passes.ts';

/** Two values that must stay close can lower each other a little at a time for ever. */
const MOST_ROUNDS_AT_ONE_BULK = 3;

const COARSE = { patience: 4, finestShare: 1 / 4, stopsAtSuccess: true } as const;
const HASTY_PATIENCE = 8;
const SMALL_BULK = 1000;

/** Failures in a row after which a pass moves on. Each costs as much as the input is large. */
function patienceFor({ bulk }: Session): number {
  return clamp(Math.floor(200_000 / bulk), 1, 64);
}

function deleteHastily(session: Session): Promise<void> {
  return deleteItems(session, { patience: Math.min(HASTY_PATIENCE, patienceFor(session)) });
}

/** The cheapest passes come first, and any success starts from them again. */
const BULK_PASSES: readonly ((session: Session) => Promise<void>)[] = [
  // The sizes take turns, so that no long list is carried through all the tries on another.
  (session): Promise<void> => deleteItems(session, COARSE),
  (session): Promise<void> => deleteItems(session, { patience: HASTY_PATIENCE, finestShare: 1 / 16 }),
  deleteHastily,
  (session): Promise<void> =>
    mergeItems(session, { patience: Math.min(HASTY_PATIENCE, patienceFor(session)) }),
  async (session): Promise<void> => {
    if (patienceFor(session) > HASTY_PATIENCE) await deleteItems(session, { patience: patienceFor(session) });
  },
];

async function reduceBulk(session: Session): Promise<void> {
  for (let index = 0; index < BULK_PASSES.length; ) {
    const { bulk } = session;
    await BULK_PASSES[index]?.(session);
    // After a small gain on a large input, the earlier passes would only fail as they did before.
    index = bulk - session.bulk > bulk / 8 || (session.bulk < bulk && bulk < SMALL_BULK) ? 0 : index + 1;
  }
}

/** Stops early where the input gets smaller, as that opens the way to more deleting. */
async function simplifyValues(session: Session): Promise<void> {
  const { bulk } = session;
  for (let round = 0; round < MOST_ROUNDS_AT_ONE_BULK; round++) {
    const before = session.best;
    for (const pass of [rankValues, clearValues, lowerGroups, lowerValues])
      await pass(session, patienceFor(session));
    if (session.best === before) return;
    await deleteHastily(session);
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
