import { existsSync, statSync } from 'node:fs';
import type { Problem } from '../model/problem.ts';

/** Whether two paths lead to one file, through links of either kind. */
export function isSameFile(left: string, right: string): boolean {
  if (!existsSync(left) || !existsSync(right)) return false;
  const [one, other] = [statSync(left, { bigint: true }), statSync(right, { bigint: true })];
  return one.ino === other.ino && one.dev === other.dev;
}

/** A solution that gives the answers itself agrees with them whatever it prints. */
export function isOwnReference({ reference }: Problem, solutionPaths: readonly string[]): boolean {
  return reference?.kind === 'path' && solutionPaths.some((path) => isSameFile(path, reference.path));
}
