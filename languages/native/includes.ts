import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { listEntries } from '../../execution/real-paths.ts';
import { isWithin } from '../../model/locations.ts';
import type { Dependencies } from '../build-record.ts';

/** Files here come from a package manager, which replaces a library's files all together. */
const PACKAGED_FOLDER =
  /^\/usr\/(include|lib\d*)\/|^\/(nix|lib\d*)\/|[\\/](include[\\/]c\+\+|lib\d*[\\/](gcc|clang)|sysroot[\\/]usr|[\w-]*mingw32[\\/]include|\w[\w.]*\.sdk)[\\/]/;
/** A compiler's list leaves out what `__has_include` did not find, and what the assembler reads. */
const UNLISTED_NAME = /(__has_include\s*\(|\.incbin)\s*\\?["<]([^"<>\n\\]{1,500})/g;

export interface IncludeSearch {
  /** The program's folder, at which relative paths start. */
  readonly folder: string;
  /** From flags and the package, in order. */
  readonly userFolders: readonly string[];
  readonly systemFolders: readonly string[];
}

export function isPackaged(path: string): boolean {
  return isAbsolute(path) && PACKAGED_FOLDER.test(resolve(path));
}

export function findEmbeddedNames(text: string): string[] {
  return [...text.matchAll(UNLISTED_NAME)].flatMap(([, directive, name = '']) =>
    directive === '.incbin' ? [name] : [],
  );
}

export function listNames(folders: readonly string[]): string[] {
  return folders.flatMap(listEntries).map(({ name }): string => name);
}

/**
 * What a build rests on, given the files that the compiler says it read. Each was found by a name, and a new file
 * of that name in a folder that is searched sooner would take its place.
 */
export function describeIncludes(
  listedPaths: readonly string[],
  search: IncludeSearch,
): Required<Dependencies> {
  const exists = (path: string): boolean => tryStat(resolve(search.folder, path))?.isFile() ?? false;
  const ownPaths = listedPaths.filter((path): boolean => !isPackaged(path));
  const userPaths = ownPaths.filter(exists);
  const text = userPaths.map((path): string => readFileSync(resolve(search.folder, path), 'utf8')).join('\n');

  const userFolders = [...new Set(['.', ...userPaths.map(dirname), ...search.userFolders])];
  const deriveNames = (path: string): string[] =>
    [...userFolders, ...search.systemFolders].flatMap((folder) =>
      isWithin(path, folder) ? [path.slice(folder.length + 1).replaceAll(sep, '/')] : [],
    );
  const isSpelled = (name: string): boolean => text.includes(`"${name}"`);
  const packagedPaths = listedPaths.filter(isPackaged);
  const systemNames = packagedPaths.flatMap(deriveNames);
  const askedNames = [...text.matchAll(UNLISTED_NAME)].map(([, , name = '']): string => name);
  const names = new Set([
    ...ownPaths.flatMap((path): string[] => (exists(path) ? deriveNames(path) : [path])),
    ...systemNames.filter(isSpelled),
    ...askedNames,
  ]);

  const probe = (folders: readonly string[], name: string): string[] =>
    isAbsolute(name) ? [name] : folders.map((folder): string => join(folder, name));
  const openFolders = search.systemFolders.filter((folder): boolean => !isPackaged(`${folder}/x`));
  const shadowFolders = [...search.userFolders, ...openFolders];
  return {
    userPaths: [...userPaths, ...findEmbeddedNames(text).filter(exists)],
    stampedPaths: packagedPaths,
    probedPaths: [
      ...[...names].flatMap((name): string[] => probe([...userFolders, ...openFolders], name)),
      ...askedNames.flatMap((name): string[] => probe(search.systemFolders, name)),
    ],
    shadows: { folders: shadowFolders, names: shadowFolders.length === 0 ? [] : [...new Set(systemNames)] },
  };
}
