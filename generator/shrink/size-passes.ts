import type { DrawRecord } from '../record.ts';
import { type Chunk, pourChunk, waysToCut } from './cuts.ts';
import { sweepChunks } from './progress.ts';
import type { Session } from './session.ts';

async function tryCut(session: Session, record: DrawRecord | null, chunk: Chunk): Promise<boolean> {
  if (record === null) return false;
  for (const way of waysToCut(record, chunk)) if (await session.tryRecord(way.record, way.cut)) return true;
  return false;
}

async function sweepSizes(
  session: Session,
  patience: number,
  change: (chunk: Chunk) => Promise<boolean>,
): Promise<void> {
  if (!session.record.some(({ kind }) => kind === 'list')) return;
  let fruitlessSizes = 0;
  for (let sizeAt = 0; sizeAt < session.record.length && fruitlessSizes < patience; sizeAt++) {
    if (session.record[sizeAt]?.kind !== 'size') continue;
    const length = (): number => Number(session.choiceAt(sizeAt)?.value ?? 0);
    const spare = (): number => length() - Number(session.choiceAt(sizeAt)?.min ?? 0);
    if (spare() === 0) continue;
    const before = session.best;
    await sweepChunks({
      length,
      largest: length() > 8 ? Math.min(spare(), Math.ceil(length() / 2)) : spare(),
      patience,
      change: async (start, count) => count <= spare() && change({ sizeAt, start, count }),
    });
    fruitlessSizes = session.best === before ? fruitlessSizes + 1 : 0;
  }
}

/** Deletes items from all the lists that share a size. */
export function deleteItems(session: Session, patience: number): Promise<void> {
  return sweepSizes(session, patience, (chunk) => tryCut(session, session.record, chunk));
}

/** Adds items to their neighbours, so that an overflow ends at a few large numbers and not at many small ones. */
export function mergeItems(session: Session, patience: number): Promise<void> {
  return sweepSizes(session, patience, (chunk) => tryCut(session, pourChunk(session.record, chunk), chunk));
}
