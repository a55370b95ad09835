import type { DrawRecord } from '../record.ts';
import { type Chunk, listCuts, mergeChunk } from './cuts.ts';
import type { Descent } from './descent.ts';
import { type ChunkSweep, sweepChunks } from './progress.ts';

type Effort = Pick<ChunkSweep, 'patience' | 'finestShare' | 'stopsAtSuccess'>;

const LONG_CHUNK = 4;

async function tryCut(descent: Descent, record: DrawRecord | null, chunk: Chunk): Promise<boolean> {
  if (record === null) return false;
  for (const way of listCuts(record, chunk)) if (await descent.tryRecord(way.record, way.cut)) return true;
  return false;
}

function tryMerge(descent: Descent, chunk: Chunk): Promise<boolean> {
  return tryCut(descent, mergeChunk(descent.record, chunk), chunk);
}

/** Tries a change on chunks of each size in the record, in turn. */
async function sweepSizes(
  descent: Descent,
  effort: Effort,
  change: (chunk: Chunk) => Promise<boolean>,
): Promise<void> {
  if (!descent.record.some(({ kind }) => kind === 'list')) return;

  let sizesPassed = 0;
  for (let sizeAt = 0; sizeAt < descent.record.length && sizesPassed < effort.patience; sizeAt++) {
    if (descent.record[sizeAt]?.kind !== 'size') continue;
    const length = (): number => Number(descent.choiceAt(sizeAt)?.value ?? 0);
    const spare = (): number => length() - Number(descent.choiceAt(sizeAt)?.min ?? 0);
    if (spare() === 0) continue;

    const before = descent.best;
    await sweepChunks({
      length,
      largest: length() > 8 ? Math.min(spare(), Math.ceil(length() / 2)) : spare(),
      ...effort,
      change: async (start, count) => count <= spare() && change({ sizeAt, start, count }),
    });
    // A pass that takes one chunk from each size would otherwise visit every test of a long file.
    sizesPassed = descent.best === before || effort.stopsAtSuccess ? sizesPassed + 1 : 0;
  }
}

/** Deletes items from all the lists that share a size. */
export function deleteItems(descent: Descent, effort: Effort): Promise<void> {
  return sweepSizes(descent, effort, async (chunk): Promise<boolean> => {
    if (await tryCut(descent, descent.record, chunk)) return true;
    // If the failure needs the sum of all items, deleting removes only a few, but merging halves the list at
    // once.
    const isLarge =
      chunk.count > LONG_CHUNK && 4 * chunk.count >= Number(descent.choiceAt(chunk.sizeAt)?.value);
    return isLarge && tryMerge(descent, chunk);
  });
}

/**
 * Adds items to their neighbours, so that an overflow shrinks to a few large numbers and not many small ones.
 */
export function mergeItems(descent: Descent, effort: Effort): Promise<void> {
  return sweepSizes(descent, effort, (chunk) => tryMerge(descent, chunk));
}
