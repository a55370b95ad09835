import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { foldersUpFrom, tryStat } from '../cache/stamps.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import type { SourceFile, Sources } from './sources.ts';

/** Where `path` lies in a copy of the sources, which starts at the lowest folder that holds them all. */
export function stagedPath({ folder, files }: Sources, copyFolder: string, path: string): string {
  const paths = [...files.keys()];
  const top = foldersUpFrom(folder).find((above): boolean => paths.every((each) => isWithin(each, above)));
  return join(copyFolder, relative(top ?? folder, path));
}

/** `bytesOf` may put a file into the form that its toolchain reads. Returns the copy of the program's own folder. */
export function writeSources(
  sources: Sources,
  copyFolder: string,
  bytesOf: (file: SourceFile) => Uint8Array = ({ bytes }): Uint8Array => bytes,
): string {
  const ownFolder = stagedPath(sources, copyFolder, sources.folder);
  mkdirSync(ownFolder, { recursive: true });
  for (const file of sources.files.values()) {
    const path = join(ownFolder, relative(sources.folder, file.path));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytesOf(file), { mode: file.isExecutable ? 0o755 : 0o644 });
    // By its time, `#pragma once` knows a copy for the header that it also meets on the include path.
    const stats = tryStat(file.origin);
    if (stats !== null) utimesSync(path, stats.atime, stats.mtime);
  }
  return ownFolder;
}

/** A file as a compiler is told it, from the program's own folder. The dot keeps it from being read as a flag. */
export function argumentFor({ folder }: Sources, { path }: { readonly path: string }): string {
  return `.${sep}${relative(folder, path)}`;
}

/** Puts the user's own file names into what a compiler said of their copies in `ownFolder`. */
export function withOwnNames(message: string, sources: Sources, ownFolder: string): string {
  return message.replace(/(?<=^|from |--> |::: )(?:[A-Z]:)?[^\s:][^:\n]*?(?=:)/gm, (lead: string): string => {
    const [, before = '', name = ''] = /^(In file included from |)(.*)$/.exec(lead) ?? [];
    const inCopy = name.startsWith(ownFolder) ? name.slice(ownFolder.length) : name;
    const file = sources.files.get(join(sources.folder, inCopy));
    return file === undefined ? lead : before + displayPath(file.origin);
  });
}
