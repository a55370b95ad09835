import type { DrawRecord } from '../record.ts';
import { type Chunk, pourChunk, waysToCut } from './cuts.ts';
import { type ChunkSweep, sweepChunks } from './progress.ts';
import type { Session } from './session.ts';

type Effort = Pick<ChunkSweep, 'patience' | 'finestShare' | 'stopsAtSuccess'>;

const LONG_CHUNK = 4;

async function tryCut(session: Session, record: DrawRecord | null, chunk: Chunk): Promise<boolean> {
  if (record === null) return false;
  for (const way of waysToCut(record, chunk)) if (await session.tryRecord(way.record, way.cut)) return true;
  return false;
}

function tryMerge(session: Session, chunk: Chunk): Promise<boolean> {
  return tryCut(session, pourChunk(session.record, chunk), chunk);
}

async function sweepSizes(
  session: Session,
  effort: Effort,
  change: (chunk: Chunk) => Promise<boolean>,
): Promise<void> {
  if (!session.record.some(({ kind }) => kind === 'list')) return;
  let sizesPassed = 0;
  for (let sizeAt = 0; sizeAt < session.record.length && sizesPassed < effort.patience; sizeAt++) {
    if (session.record[sizeAt]?.kind !== 'size') continue;
    const length = (): number => Number(session.choiceAt(sizeAt)?.value ?? 0);
    const spare = (): number => length() - Number(session.choiceAt(sizeAt)?.min ?? 0);
    if (spare() === 0) continue;
    const before = session.best;
    await sweepChunks({
      length,
      largest: length() > 8 ? Math.min(spare(), Math.ceil(length() / 2)) : spare(),
      ...effort,
      change: async (start, count) => count <= spare() && change({ sizeAt, start, count }),
    });
    // A pass that takes one chunk from each size would otherwise visit every test of a long file.
    sizesPassed = session.best === before || effort.stopsAtSuccess ? sizesPassed + 1 : 0;
  }
}

/** Deletes items from all the lists that share a size. */
export function deleteItems(session: Session, effort: Effort): Promise<void> {
  return sweepSizes(session, effort, async (chunk): Promise<boolean> => {
    if (await tryCut(session, session.record, chunk)) return true;
    // Where all the items count, merging halves a long list at once, and deleting would only nibble at it.
    const isLarge =
      chunk.count > LONG_CHUNK && 4 * chunk.count >= Number(session.choiceAt(chunk.sizeAt)?.value);
    return isLarge && tryMerge(session, chunk);
  });
}

/** Adds items to their neighbours, so that an overflow ends at a few large numbers and not at many small ones. */
export function mergeItems(session: Session, effort: Effort): Promise<void> {
  return sweepSizes(session, effort, (chunk) => tryMerge(session, chunk));
}
