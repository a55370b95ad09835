import { existsSync, renameSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode } from './error.ts';

/** On Windows a virus scanner holds each new file for a moment, and nothing can move or remove it meanwhile. */
const RETRIES_WHILE_HELD = process.platform === 'win32' ? 6 : 0;
const RETRY_STEP_MS = 50;
const HELD_CODES: readonly (string | undefined)[] = ['EBUSY', 'EPERM', 'EACCES'];

/** For `rmSync`: removes a whole folder, and waits for files that are held. */
export const REMOVE_ALL = {
  recursive: true,
  force: true,
  maxRetries: RETRIES_WHILE_HELD,
  retryDelay: RETRY_STEP_MS,
} as const;

/** Renames, and waits up to a second for a file that is held. */
export function renameWhenFree(from: string, to: string): void {
  for (let retry = 1; ; retry++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (retry > RETRIES_WHILE_HELD || !HELD_CODES.includes(errorCode(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, retry * RETRY_STEP_MS);
    }
  }
}

/** Whether two paths lead to one file, through links of either kind, or would once it is written. */
export function isSameFile(left: string, right: string): boolean {
  if (!existsSync(left) || !existsSync(right)) return resolve(left) === resolve(right);
  const [one, other] = [statSync(left, { bigint: true }), statSync(right, { bigint: true })];
  return one.ino === other.ino && one.dev === other.dev;
}

/** False where nothing is there. A path that cannot be reached is an error, so that no folder is skipped unseen. */
export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
