import { isSameFile } from '../model/file-system.ts';
import type { Problem } from '../model/problem.ts';

/** A solution that gives the answers itself agrees with them whatever it prints. */
export function isOwnReference({ reference }: Problem, solutionPaths: readonly string[]): boolean {
  return reference?.kind === 'path' && solutionPaths.some((path) => isSameFile(path, reference.path));
}
