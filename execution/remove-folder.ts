import { chmodSync, existsSync, readdirSync, renameSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../model/error.ts';

// A path of this length, with one more name added, still fits the 1,024 bytes that macOS allows.
const LONGEST_PATH_BYTES = 700;
const LONGEST_BUSY_PAUSE_MS = 512;

/**
 * Removes what a program left, which `fs.rm` cannot always do. A name may not be valid text, so paths are bytes. A
 * folder may have no permissions, so they are restored. A folder may lie deeper than a path can reach, so it is moved
 * up to `top` for another pass. Returns whether any was moved.
 */
function removeEntries(folder: Buffer, top: string, keptFolders: readonly string[]): boolean {
  let hasMoved = false;
  for (const entry of readdirSync(folder, { withFileTypes: true, encoding: 'buffer' })) {
    const path = Buffer.concat([folder, Buffer.from('/'), entry.name]);
    if (!entry.isDirectory()) {
      unlinkSync(path);
      continue;
    }

    chmodSync(path, 0o700);
    if (path.length > LONGEST_PATH_BYTES && folder.length > Buffer.byteLength(top)) {
      renameSync(path, join(top, crypto.randomUUID()));
      hasMoved = true;
      continue;
    }

    hasMoved = removeEntries(path, top, []) || hasMoved;
    if (!keptFolders.includes(String(entry.name))) rmdirSync(path);
  }

  return hasMoved;
}

function removeAllEntries(folder: string, keptFolders: readonly string[] = []): void {
  while (removeEntries(Buffer.from(folder), folder, keptFolders));
}

/** Windows will not remove what is open, as in a virus scanner or a process that is just ending. */
function isBusyError(error: unknown): boolean {
  return (
    process.platform === 'win32' && ['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'].includes(errorCode(error) ?? '')
  );
}

function retryWhileBusy(remove: () => void): void {
  for (let pauseMs = 1; ; pauseMs *= 2) {
    try {
      remove();
      return;
    } catch (error) {
      if (!isBusyError(error) || pauseMs > LONGEST_BUSY_PAUSE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

/** Empties a folder that a program has used. The subfolders named in `keptFolders` are emptied and stay. */
export function emptyFolder(folder: string, keptFolders?: readonly string[]): void {
  retryWhileBusy((): void => removeAllEntries(folder, keptFolders));
}

/** Removes a folder that a program has used, unless the program did so itself. */
export function removeFolder(folder: string): void {
  if (!existsSync(folder)) return;

  try {
    retryWhileBusy((): void => {
      chmodSync(folder, 0o700);
      removeAllEntries(folder);
      rmdirSync(folder);
    });
  } catch (error) {
    // A folder that stays in the temporary folder is no reason to lose a result.
    if (!isBusyError(error)) throw error;
  }
}
