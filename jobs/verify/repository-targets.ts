import { realpathSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { errorCode, UserError } from '../../model/error.ts';
import type { VerifyOptions } from '../../model/options.ts';
import { builtInFolder, builtInNames, isBuiltInName } from '../../problem/built-in.ts';
import { type FoundProblem, findProblems } from '../../problem/find-problems.ts';
import { NestedProblemsError } from '../../problem/formats/loose/nested.ts';
import { readLooseProblem } from '../../problem/formats/loose/read.ts';

/** A problem to verify. */
export interface Target {
  /** What `-p` would be for it alone. Undefined for the current folder, where that was not named. */
  readonly name: string | undefined;
  /** Absolute, with its links resolved. */
  readonly path: string;
  /** The same wherever its repository is checked out. */
  readonly portableName: string;
}

/** Whether the folder's own cases make it one problem, so that what lies below it is only groups. */
function isLooseProblem(folder: string, found: readonly FoundProblem[], options: VerifyOptions): boolean {
  // A stray input at the top of a contest must not hide its packages.
  if (found.some(({ isLoose }) => !isLoose)) return false;

  try {
    const reach = options.problem === undefined ? 'nearby' : 'everywhere';
    return readLooseProblem(folder, reach, { options }).groups.some(({ cases }) => cases.length > 0);
  } catch (error) {
    if (!(error instanceof UserError) && errorCode(error) === undefined) throw error;
    // Any other fault is the folder's own, and opening it will name that.
    return !(error instanceof NestedProblemsError);
  }
}

/** The problems below the folder that `options.problem` names. Null where it names one problem, or nothing at all. */
export function findTargetsBelow(options: VerifyOptions): Target[] | null {
  const { problem: name = '.' } = options;
  if (isBuiltInName(name) || !tryStat(name)?.isDirectory()) return null;

  const found = findProblems(name);
  if (found.every(({ relativePath }) => relativePath === '')) return null;
  if (isLooseProblem(realpathSync.native(name), found, options)) return null;

  const builtIns = builtInNames();
  return found.map(({ relativePath, path }): Target => {
    const joined = join(name, relativePath).replaceAll(sep, '/');
    return { name: builtIns.includes(joined) ? `./${joined}` : joined, path, portableName: relativePath };
  });
}

export function makeTarget(name: string | undefined): Target {
  if (name !== undefined && isBuiltInName(name))
    return { name, path: builtInFolder(name), portableName: name };

  const path = resolve(name ?? '.');
  return {
    name,
    path: tryStat(path) ? realpathSync.native(path) : path,
    portableName: path === process.cwd() ? '.' : basename(path),
  };
}

/** Every problem that the names lead to, each once. */
export function listTargets(names: readonly string[], options: VerifyOptions): Target[] {
  if (names.length === 0)
    throw new UserError('The list of problems is empty.', 'Name a problem, or a folder of problems.');

  const all = names.flatMap((problem) => findTargetsBelow({ ...options, problem }) ?? [makeTarget(problem)]);
  const seenPaths = new Set<string>();
  return all.filter(({ path }) => !seenPaths.has(path) && seenPaths.add(path));
}
