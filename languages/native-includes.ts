import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { stampFile, tryStat } from '../cache/stamps.ts';
import { realPathOf } from './reach.ts';
import { MOST_SOURCE_BYTES, type SourceFile, type Sources, takeBeside, textOf } from './sources.ts';

/** Also a macro that stands for a header's name. Naming too much costs nothing, so conditions are not followed. */
const INCLUDED_NAME =
  /(?:#[ \t]*(?:include(?:_next)?|import|embed|define[ \t]+\w+(?=[ \t]+(?:<|".*\.(?:[hc][hcpx]{0,2}|inc)")))|__has_include[ \t]*\(|\.incbin)[ \t]*(?:\/\*.{0,200}?\*\/[ \t]*)?\\?(?:"([^"\n]{1,500}?)\\?"|<([^>\n]{1,500})>)/g;
/** Headers here come from a package manager, which replaces a library's files all together. */
const PACKAGED_FOLDER =
  /^\/usr\/(include|lib)\b|^\/nix\/|[\\/](include[\\/]c\+\+|lib\d*[\\/](gcc|clang)|sysroot[\\/]usr|\w[\w.]*\.sdk)[\\/]/;
const COMPUTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]+\w+[ \t]*\(/m;

export interface IncludeSearch {
  /** From flags and the package, in order. */
  readonly userFolders: readonly string[];
  readonly systemFolders: readonly string[];
  /** Names that flags bring in. */
  readonly forcedNames: readonly string[];
}

export interface Includes {
  /** Headers that the compiler reads where they lie, each with a mark of its content. */
  readonly marks: ReadonlyMap<string, string>;
  /** The user's own among those. */
  readonly ownPaths: readonly string[];
  readonly missingNames: ReadonlySet<string>;
  /** Whether a header of the user's stands in front of one of the system's. */
  readonly shadowsSystem: boolean;
  /** False where a macro works out a header's name, so that it may be one that was not seen. */
  readonly isComplete: boolean;
}

function includedBy(text: string): { name: string; isQuoted: boolean }[] {
  return [...text.matchAll(INCLUDED_NAME)].map(([, quoted, angled = '']) => ({
    name: quoted ?? angled,
    isQuoted: quoted !== undefined,
  }));
}

/**
 * Follows includes as the compiler will, so that no process is needed to tell whether a cached build still holds.
 * Headers found beside a source join `sources`.
 */
export function followIncludes(
  sources: Sources,
  units: readonly SourceFile[],
  search: IncludeSearch,
): Includes {
  const marks = new Map<string, string>();
  const ownPaths: string[] = [];
  const missingNames = new Set<string>();
  const searchedNames = new Set<string>();
  let shadowsSystem = false;
  let computesNames = false;

  function followInPlace(path: string, isSystem: boolean): boolean {
    if (marks.has(path)) return true;
    const stats = tryStat(path);
    if (stats === null && !isSystem) sources.missingPaths.add(path);
    if (!stats?.isFile()) return false;
    if (
      PACKAGED_FOLDER.test(path) ||
      stats.size > MOST_SOURCE_BYTES ||
      !(isSystem || sources.mayRead(path))
    ) {
      marks.set(path, stampFile(path));
      return true;
    }
    const bytes = readFileSync(path);
    marks.set(path, hashParts(bytes));
    ownPaths.push(path);
    const text = textOf({ bytes });
    computesNames ||= !isSystem && COMPUTED_INCLUDE.test(text);
    for (const { name, isQuoted } of includedBy(text)) {
      if (!isQuoted || !followInPlace(join(realPathOf(dirname(path)), name), isSystem)) searchFor(name);
    }
    return true;
  }

  function searchFor(name: string): void {
    if (searchedNames.has(name)) return;
    searchedNames.add(name);
    const foundIn = (folders: readonly string[], isSystem: boolean): boolean =>
      folders.some((folder): boolean => followInPlace(join(folder, name), isSystem));
    const isOwn = isAbsolute(name) ? followInPlace(name, false) : foundIn(search.userFolders, false);
    // A name that climbs out of a system folder is no system header.
    const isSystem = !name.includes('..') && foundIn(search.systemFolders, true);
    if (isOwn && isSystem) shadowsSystem = true;
    if (!isOwn && !isSystem) missingNames.add(name);
  }

  const pending = new Set(units);
  for (const name of search.forcedNames) {
    const beside = isAbsolute(name) ? null : sources.take(join(sources.folder, name));
    if (beside === null) searchFor(name);
    else pending.add(beside);
  }
  for (const file of pending) {
    const text = textOf(file);
    computesNames ||= COMPUTED_INCLUDE.test(text);
    for (const { name, isQuoted } of includedBy(text)) {
      const beside = isQuoted && !isAbsolute(name) ? takeBeside(sources, file, name) : null;
      if (beside === null) searchFor(name);
      else pending.add(beside);
    }
  }
  return { marks, ownPaths, missingNames, shadowsSystem, isComplete: !computesNames };
}
