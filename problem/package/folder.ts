import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Content } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { isFolder } from '../../model/file-system.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import { printable } from '../../model/printable.ts';

export interface FolderEntry {
  readonly name: string;
  readonly path: string;
  readonly isFolder: boolean;
}

/** Finds the top of the repository that holds this folder, if there is one. */
export function findRepository(folder: string): string | null {
  if (['.git', '.hg', '.svn'].some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? null : findRepository(dirname(folder));
}

/** The error for a feature that judgekit lacks and that could change a verdict or a score. */
export function unsupported(path: string, what: string): UserError {
  return new UserError(
    `${displayPath(path)} asks for ${what}, which judgekit does not support.`,
    "Verdicts or scores could differ from its own judge's. Remove that from a copy of the package to judge the rest.",
  );
}

/** Refuses a key of `map` that is not a known one, since it could change a verdict or a score. */
export function refuseUnknownKeys(path: string, map: object, known: readonly string[], place = ''): void {
  const unknown = Object.keys(map).find((key) => !known.includes(key));
  if (unknown !== undefined) throw unsupported(path, `"${printable(unknown)}"${place}`);
}

/** Gives the path back, unless a folder stands where the package needs a file. */
export function refuseFolder(path: string): string {
  if (!isFolder(path)) return path;
  throw new UserError(`${displayPath(path)}: this is a folder.`, 'Put a file in its place.');
}

export function fileContent(path: string): Content {
  return { kind: 'file', path };
}

/**
 * Readers reach a package's files only through this class. Somebody else wrote the package, so a name or a
 * link in it may lead only into the package, its repository, or a path that the user allowed.
 */
export class PackageFolder {
  readonly path: string;
  /** Maps each link that was followed to the real path of its target. */
  readonly #linkTargets = new Map<string, string>();
  readonly #reachablePaths: readonly string[];

  /** `path` must have its links resolved already. */
  constructor(path: string, allowedPaths: readonly string[]) {
    this.path = path;
    const allowed = allowedPaths.filter(existsSync).map((allowedPath) => realpathSync.native(allowedPath));
    this.#reachablePaths = [findRepository(path) ?? path, ...allowed];
  }

  #follow(path: string): string {
    const realPath = realpathSync.native(path);
    if (!this.#reachablePaths.some((reachable) => isWithin(realPath, reachable))) {
      throw new UserError(
        `${displayPath(path)} ${realPath === path ? 'is' : `leads to ${realPath},`} outside the package and its repository.`,
        'Copy that into the package, or allow it with --allow-read.',
      );
    }

    if (realPath !== path) this.#linkTargets.set(path, realPath);
    return realPath;
  }

  /** Returns the absolute path of the first of these names that exists. */
  find(...names: readonly string[]): string | null {
    const path = names.map((name) => resolve(this.path, name.replaceAll('\\', '/'))).find(existsSync);
    if (path === undefined) return null;
    this.#follow(path);
    return path;
  }

  /** Like `find`, but ignores the letter case of a file's own name. The names must be in lower case. */
  findInAnyCase(...names: readonly string[]): string | null {
    const listSpellings = (name: string): string[] => {
      const folder = resolve(this.path, dirname(name));
      return (isFolder(folder) ? readdirSync(folder) : [])
        .filter((one) => one.toLowerCase() === basename(name))
        .map((one) => join(folder, one));
    };
    return this.find(...names.flatMap((name) => [name, ...listSpellings(name)]));
  }

  /** Opens a subfolder, whose links may lead to the same places as this folder's. */
  enter(name: string): PackageFolder {
    return new PackageFolder(this.#follow(resolve(this.path, name)), this.#reachablePaths);
  }

  /** Like `find`, but a missing file is an error that blames `referrer`, the file that names it. */
  require(name: string, referrer: string): string {
    const path = this.find(name);
    if (path !== null) return path;
    throw new UserError(
      `${displayPath(referrer)} names ${name}, which is not in the package.`,
      'Add the file, or correct the name.',
    );
  }

  /** Lists a folder's entries by name, without the hidden ones. A missing folder gives an empty list. */
  list(name: string): FolderEntry[] {
    const folder = this.find(name);
    if (folder === null || !statSync(folder).isDirectory()) return [];

    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.name.startsWith('.') && entry.name !== '__MACOSX')
      .map((entry): FolderEntry => {
        const path = folder + sep + entry.name;
        return {
          name: entry.name,
          path,
          isFolder: entry.isSymbolicLink() ? this.#leadsToFolder(path) : entry.isDirectory(),
        };
      })
      .sort((left, right) => (left.name < right.name ? -1 : 1));
  }

  #leadsToFolder(link: string): boolean {
    if (!existsSync(link)) {
      throw new UserError(`${displayPath(link)} is a link that leads nowhere.`, 'Mend or remove the link.');
    }

    const target = this.#follow(link);
    if (isWithin(realpathSync.native(dirname(link)), target)) {
      throw new UserError(`${displayPath(link)} is a link to a folder that holds it.`, 'Remove the link.');
    }

    return statSync(target).isDirectory();
  }

  /**
   * Returns the paths to hide from solutions: the names that exist, and the targets of the links followed
   * inside them.
   */
  secrets(names: readonly string[]): string[] {
    const paths = names.map((name) => resolve(this.path, name)).filter(existsSync);
    const hidden = new Set(paths);
    const isHidden = (path: string): boolean =>
      hidden.has(path) || (dirname(path) !== path && isHidden(dirname(path)));
    const targets = [...this.#linkTargets].flatMap(([link, target]) =>
      isHidden(link) && !isHidden(target) ? [target] : [],
    );

    return [...new Set([...paths, ...targets])];
  }

  /** Lists the files of a program, which is one file or a folder of them. */
  listProgramFiles(program: FolderEntry): string[] {
    if (!program.isFolder) return [program.path];
    return this.list(program.path).flatMap((entry) => this.listProgramFiles(entry));
  }
}
