import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { foldersUpFrom } from '../cache/stamps.ts';
import { cacheFolder, isWithin } from '../model/locations.ts';
import type { BuildContext } from './job.ts';

const CODE_FILE =
  /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp|c|cc|cpp|cxx|c\+\+|py3?|java|kt|rs|go|[cm]?[jt]sx?|(ba)?sh)$/i;

const realPathSets = new WeakMap<readonly string[], ReadonlySet<string>>();

/** The path itself where it leads nowhere. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** The links above a file are followed, but not the file itself. */
export function resolveFolderLinks(path: string): string {
  return join(realPathOf(dirname(resolve(path))), basename(resolve(path)));
}

function realPathSet(paths: readonly string[]): ReadonlySet<string> {
  const known = realPathSets.get(paths) ?? new Set(paths.map(realPathOf));
  realPathSets.set(paths, known);
  return known;
}

/** The nearest hidden path at or above a real path; null if there is none, or a readable one is as near. */
export function hiderOf({ settings, workFolder }: BuildContext, realPath: string): string | null {
  const harnessFolders = [workFolder, realPathOf(cacheFolder())];
  for (const path of foldersUpFrom(realPath)) {
    if (realPathSet(settings.readablePaths).has(path)) return null;
    if (realPathSet(settings.hiddenPaths).has(path) || harnessFolders.includes(path)) return path;
  }
  return null;
}

/** Those of `folders` that can be granted whole: a grant at or inside a hidden path would lay it open. */
export function unhidden(context: BuildContext, folders: readonly string[]): string[] {
  return folders.map(realPathOf).filter((folder): boolean => hiderOf(context, folder) === null);
}

/**
 * Whether the program at `ownPath` may include or import a file. It may have code from anywhere, and other files
 * from its own, the current and the granted folders. Of what is hidden it may have only itself, and the code in a
 * hidden folder that it lies in, as a setter's solutions do.
 */
export function reachOf(
  context: BuildContext,
  ownPath: string,
  granted: readonly string[],
): (path: string) => boolean {
  return (path): boolean => {
    if (!context.launcher.confines) return true;
    const realPath = realPathOf(path);
    if (realPath === realPathOf(ownPath)) return true;
    const isCode = CODE_FILE.test(realPath) || realPath.includes(`${sep}node_modules${sep}`);
    const hider = hiderOf(context, realPath);
    if (hider !== null) return isWithin(ownPath, hider) && (isCode || isWithin(realPath, ownPath));
    const folders = [dirname(ownPath), process.cwd(), ...granted, ...context.settings.readablePaths];
    return isCode || folders.some((folder): boolean => isWithin(realPath, realPathOf(folder)));
  };
}
