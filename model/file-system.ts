import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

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
