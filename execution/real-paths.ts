import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';

/** From this many names in one folder, listing it costs less than resolving each. */
const NAMES_WORTH_A_LISTING = 32;

/** Null where the path leads nowhere. */
export function tryRealPath(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

/** Empty where the folder cannot be read. */
export function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Each folder ends in a separator. A problem may have thousands of paths, so `dirname` would be too slow. */
function groupByFolder(paths: readonly string[]): Map<string, string[]> {
  const namesByFolder = new Map<string, string[]>();
  for (const path of paths) {
    const absolute = sep === '/' && path.startsWith('/') && !path.endsWith('/') ? path : resolve(path);
    const cut = absolute.lastIndexOf(sep) + 1;
    const folder = absolute.slice(0, cut);
    const names = namesByFolder.get(folder) ?? [];
    names.push(absolute.slice(cut));
    namesByFolder.set(folder, names);
  }
  return namesByFolder;
}

/** Follows the links in many paths at once. A path that leads nowhere is given with only its folder's links followed. */
export function resolveAllLinks(paths: readonly string[]): { realPaths: string[]; missingPaths: string[] } {
  const realPaths: string[] = [];
  const missingPaths: string[] = [];

  for (const [folder, names] of groupByFolder(paths)) {
    const realFolder = join(tryRealPath(folder) ?? folder, sep);
    const entries = names.length >= NAMES_WORTH_A_LISTING ? listEntries(realFolder) : [];
    const plainNames = new Set(entries.filter((entry) => !entry.isSymbolicLink()).map(({ name }) => name));

    for (const name of names) {
      const path = plainNames.has(name) ? realFolder + name : tryRealPath(realFolder + name);
      if (path === null) missingPaths.push(realFolder + name);
      else realPaths.push(path);
    }
  }
  return { realPaths, missingPaths };
}
