import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { foldersUpFrom, tryStat } from '../cache/stamps.ts';
import { cacheFolder, isWithin } from '../model/locations.ts';

/** From this many names in one folder, listing it costs less than resolving each. */
const NAMES_WORTH_A_LISTING = 32;

/** The path itself where it leads nowhere. */
export function resolveLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** The links above a file are followed, but not the file itself. */
export function resolveFolderLinks(path: string): string {
  return join(resolveLinks(dirname(resolve(path))), basename(resolve(path)));
}

function resolveAllLinks(paths: readonly string[]): Set<string> {
  const namesByFolder = new Map<string, Set<string>>();
  for (const path of paths) {
    const folder = dirname(path);
    namesByFolder.set(folder, (namesByFolder.get(folder) ?? new Set<string>()).add(basename(path)));
  }

  const realPaths = new Set<string>();
  for (const [folder, names] of namesByFolder) {
    const realFolder = resolveLinks(folder);
    const isWorthListing = names.size >= NAMES_WORTH_A_LISTING && tryStat(realFolder)?.isDirectory();
    for (const entry of isWorthListing ? readdirSync(realFolder, { withFileTypes: true }) : []) {
      if (!entry.isSymbolicLink() && names.delete(entry.name)) realPaths.add(realFolder + sep + entry.name);
    }
    for (const name of names) realPaths.add(resolveLinks(join(realFolder, name)));
  }
  return realPaths;
}

/** What is kept from a program: the problem's secrets and judgekit's own folders, less what the user allows. */
export class Secrets {
  #hidden?: ReadonlySet<string>;
  #allowed?: ReadonlySet<string>;

  constructor(
    private readonly hiddenPaths: readonly string[],
    private readonly readablePaths: readonly string[],
    private readonly workFolder: string,
  ) {}

  /** The nearest hidden path at or above a real path; null if there is none, or an allowed one is as near. */
  findCover(realPath: string): string | null {
    this.#hidden ??= resolveAllLinks([...this.hiddenPaths, this.workFolder, cacheFolder()]);
    this.#allowed ??= resolveAllLinks(this.readablePaths);
    for (const path of foldersUpFrom(realPath)) {
      if (this.#allowed.has(path)) return null;
      if (this.#hidden.has(path)) return path;
    }
    return null;
  }

  /** Those of `folders` that can be granted whole: a grant at or inside a hidden path would lay it open. */
  dropHidden(folders: readonly string[]): string[] {
    return folders.map(resolveLinks).filter((folder): boolean => this.findCover(folder) === null);
  }
}

export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder): boolean => isWithin(path, folder));
}

export function isInstalledPackage(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}
