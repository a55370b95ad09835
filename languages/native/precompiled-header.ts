import { dirname, join } from 'node:path';
import { cacheLimitBytes } from '../../cache/eviction.ts';
import { hashParts } from '../../cache/hash.ts';
import { stampFile, tryStat } from '../../cache/stamps.ts';
import type { Cache } from '../../cache/store.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import type { SourceFile } from '../job.ts';
import { decodeSource } from '../sources.ts';
import { CHECKS_HEADER_PATH, isCheckedBuild } from './checks-header.ts';
import type { NativeFlags } from './flags.ts';
import { isPackaged, listNames } from './includes.ts';
import { createStandardHeader, STANDARD_HEADER } from './standard-header.ts';
import type { NativeToolchain } from './toolchain.ts';

export const HEADERS_KIND = 'headers';
export const PRECOMPILE_TIMEOUT_MS = 300_000;
/** One takes over 100 MB, which would push all else out of a smaller cache. */
const LEAST_CACHE_BYTES = 512 * MEBIBYTE;

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const OPENING_INCLUDE = /^\s*#[ \t]*include[ \t]*[<"]bits\/stdc\+\+\.h[>"]/;
const TUNING_PRAGMA = /^[ \t]*#[ \t]*pragma[ \t]+(GCC[ \t]+(optimize|target)|comment)\b.*/gm;
/** Flags that name no file, so that their words alone decide what they do. */
const SELF_CONTAINED_FLAG =
  /^-(O|std=|D.|U.|f(?!plugin|profile|auto-profile)|m|W(?![pa],)|w$|g|pedantic|pthread$|pipe$)/;
const LINKER_FLAG = /^-(l.|Wl,|static|s$)/;

/** All that the process which precompiles is told. */
export interface PrecompiledHeader {
  readonly key: string;
  readonly words: readonly string[];
  /** The header's text, for a command that reads it from stdin. */
  readonly input?: string;
  /** Of the file to make, within the cache's entry. */
  readonly name: string;
  readonly environment: Readonly<Record<string, string>>;
}

/**
 * Null unless the result is sure to be the same. A macro or a pragma above the include would change how the header
 * compiles, so the include must come first. The compiler's own check of the flags stands behind this one.
 */
export function choosePrecompiledHeader(
  toolchain: NativeToolchain,
  flags: NativeFlags,
  units: readonly SourceFile[],
): PrecompiledHeader | null {
  const headerPath = toolchain.includeFolders
    .map((folder): string => join(folder, STANDARD_HEADER))
    .find((path): boolean => tryStat(path) !== null);
  const isClang = toolchain.version.includes('clang');
  if (!toolchain.isGcc && !isClang) return null;
  if (headerPath === undefined ? !isClang : !isPackaged(headerPath)) return null;

  // A header of the user's may stand in for one that the standard header includes.
  const systemFolders = toolchain.includeFolders.filter((folder): boolean => isPackaged(join(folder, 'x')));
  const userFolders = [
    ...flags.includeFolders,
    ...toolchain.includeFolders.filter((folder) => !systemFolders.includes(folder)),
  ];
  const systemNames = new Set(listNames(systemFolders));
  if (listNames(userFolders).some((name): boolean => systemNames.has(name))) return null;

  const isChecked = isCheckedBuild(flags.words);
  const opensWithIt = (unit: SourceFile): boolean => {
    const text = decodeSource(unit);
    const opening = text.slice(0, text.indexOf(STANDARD_HEADER) + STANDARD_HEADER.length + 1);
    const code = opening.replace(COMMENT, ' ');
    // A checked build is not timed, so it is no loss that such pragmas then miss the library.
    return (
      !/\\\s*\n/.test(opening) && OPENING_INCLUDE.test(isChecked ? code.replace(TUNING_PRAGMA, '') : code)
    );
  };
  const isSearchPath = (index: number): boolean => ['-I', '-L', '-iquote'].includes(flags.words[index] ?? '');
  const words = flags.words.filter(
    (word, index): boolean => !LINKER_FLAG.test(word) && !isSearchPath(index) && !isSearchPath(index - 1),
  );
  const isSelfContained = (word: string, index: number): boolean =>
    SELF_CONTAINED_FLAG.test(word) || [word, words[index + 1]].includes(CHECKS_HEADER_PATH);
  if (!units.every(opensWithIt) || !words.every(isSelfContained)) return null;

  const stamps = [...(headerPath ? [headerPath] : []), ...(isChecked ? [CHECKS_HEADER_PATH] : [])].map(
    stampFile,
  );
  // Clang looks for the header's file again at each use, and ours lasts only for one build. So it comes through stdin.
  const input = headerPath === undefined ? createStandardHeader() : undefined;
  return {
    key: hashParts(toolchain.identity, ...stamps, ...words, ...(input ? [input] : [])),
    words: [toolchain.executable, ...words, '-c', '-x', 'c++-header', headerPath ?? '-'],
    input,
    name: `${STANDARD_HEADER}${isClang ? '.pch' : '.gch'}`,
    environment: toolchain.environment,
  };
}

/** The flags by which a compiler takes the header from its folder in the cache. */
export function usePrecompiledHeader(
  { name }: PrecompiledHeader,
  folder: string,
  isChecked: boolean,
): string[] {
  if (name.endsWith('.pch')) return ['-include-pch', join(folder, name)];
  return isChecked ? ['-include', join(folder, STANDARD_HEADER)] : [`-I${folder}`];
}

/** Starts a process that outlives this run and is never waited for. One that fails is not retried for a while. */
export async function precompileInBackground(cache: Cache, header: PrecompiledHeader): Promise<void> {
  const lastTry = cache.readNote<{ startMs: number }>(HEADERS_KIND, header.key);
  const isRecent = lastTry !== null && Math.abs(Date.now() - lastTry.startMs) < PRECOMPILE_TIMEOUT_MS;
  if (isRecent || !cache.isPersistent || cacheLimitBytes() < LEAST_CACHE_BYTES) return;
  cache.writeNote(HEADERS_KIND, header.key, { startMs: Date.now() });
  const { spawn } = await import('node:child_process');
  const script = join(PACKAGE_FOLDER, 'dist', 'precompile.cjs');
  spawn(process.execPath, [script, JSON.stringify(header)], {
    cwd: dirname(script),
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    // Builds are only slower without it.
    .on('error', (): void => {})
    .unref();
}
