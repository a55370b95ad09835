import { lstatSync, type Stats, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import { isSourceIn, type SourceLanguage } from './source-endings.ts';

/** The toolchains that few machines have, with the programs that each needs. The compiler comes first. */
export const RARE_TOOLCHAINS = {
  csharp: ['mcs', 'mono'],
  ruby: ['ruby'],
  php: ['php'],
  pascal: ['fpc'],
  ocaml: ['ocamlopt'],
  haskell: ['ghc'],
} as const;

const RARE_LANGUAGES = Object.keys(RARE_TOOLCHAINS) as (keyof typeof RARE_TOOLCHAINS)[];

/** A program from the Microsoft Store. The python.exe there is often only an offer to install one. */
export function isStoreAlias(path: string): boolean {
  return /\\Microsoft\\WindowsApps\\/i.test(path);
}

/** PATH may name a folder that is closed to the user, or a file. */
function statIfReachable(path: string): Stats | undefined {
  try {
    // An alias is a link into a folder that users may not read.
    return (isStoreAlias(path) ? lstatSync : statSync)(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Each program of this name on PATH, or the one at this path. Loading `which` would cost more than a cache hit. */
export function* findAllOnPath(name: string): Generator<string> {
  const isWindows = process.platform === 'win32';
  const folders = basename(name) === name ? (process.env.PATH ?? '').split(delimiter) : [''];
  const endings = isWindows && !/\.(exe|com|cmd|bat)$/i.test(name) ? ['.exe', '.com', '.cmd', '.bat'] : [''];
  for (const folder of folders) {
    for (const ending of endings) {
      const path = resolve(folder, name + ending);
      const stats = statIfReachable(path);
      if ((stats?.isFile() || stats?.isSymbolicLink()) && (isWindows || (stats.mode & 0o111) !== 0))
        yield path;
    }
  }
}

/** Files in such a language are passed over unless they are named, so that a stray one stops no run. */
export function lacksRareToolchain(language: SourceLanguage): boolean {
  const rare = RARE_LANGUAGES.find((name) => name === language);
  return rare !== undefined && RARE_TOOLCHAINS[rare].some((name) => findAllOnPath(name).next().done);
}

export function needsMissingRareToolchain(path: string): boolean {
  return RARE_LANGUAGES.some((language) => isSourceIn(path, language) && lacksRareToolchain(language));
}
