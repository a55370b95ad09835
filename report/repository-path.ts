import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isWithin } from '../model/locations.ts';

/** A file's path as GitHub knows it. Null for anything that is not a file in the workspace. */
export function findRepositoryPath(path: string): string | null {
  try {
    const workspace = realpathSync.native(process.env.GITHUB_WORKSPACE ?? '.');
    const realPath = realpathSync.native(path);
    if (!isWithin(realPath, workspace) || !statSync(realPath).isFile()) return null;

    // A workflow may check the repository out into a folder of the workspace.
    const names = relative(workspace, realPath).split(sep);
    const rootDepth = names.findIndex((_, depth) =>
      existsSync(join(workspace, ...names.slice(0, depth), '.git')),
    );
    return names.slice(Math.max(0, rootDepth)).join('/');
  } catch {
    // The name of a suite may be a command, or a built-in problem.
    return null;
  }
}
