import { fstatSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Limits } from '../../model/limits.ts';
import { scratchLimitBytes } from '../bounds.ts';

const SCRATCH_CHECK_INTERVAL_MS = 100;
// An empty file uses up the disk too.
const ENTRY_BYTES = 4096;

/** Counts no further than `limitBytes`. A recursive `readdir` would list all of a million files before it returned. */
function measureFolderBytes(folder: string, limitBytes: number): number {
  let totalBytes = 0;

  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (totalBytes > limitBytes) break;

      const path = join(folder, entry.name);
      totalBytes += ENTRY_BYTES;
      totalBytes += entry.isDirectory()
        ? measureFolderBytes(path, limitBytes - totalBytes)
        : (lstatSync(path, { throwIfNoEntry: false })?.size ?? 0);
    }
  } catch {
    // The program is changing the folder as we read it. The next check counts again.
  }

  return totalBytes;
}

export function isScratchOverfull(scratchFolder: string, limits: Limits): boolean {
  const limitBytes = scratchLimitBytes(limits);
  return measureFolderBytes(scratchFolder, limitBytes) > limitBytes;
}

/**
 * Makes a check of whether a running program has written too much, to its output file or to its scratch folder.
 * It can be called at every tick: the folder, which is slow to measure, is measured less often.
 */
export function createOutputCheck(
  outputDescriptor: number,
  scratchFolder: string,
  limits: Limits,
): (nowMs: number) => boolean {
  let nextFolderCheckMs = performance.now() + SCRATCH_CHECK_INTERVAL_MS;

  return (nowMs): boolean => {
    if (fstatSync(outputDescriptor).size > limits.outputBytes) return true;
    if (nowMs < nextFolderCheckMs) return false;

    nextFolderCheckMs = nowMs + SCRATCH_CHECK_INTERVAL_MS;
    return isScratchOverfull(scratchFolder, limits);
  };
}
