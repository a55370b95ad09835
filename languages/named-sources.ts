import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import type { BuildJob, SourceFile } from './job.ts';
import { isSource } from './languages.ts';
import { decodeSource } from './sources.ts';

const PATH_WORD = /[^\s"'`;|&<>(){}$=,]+/g;

/** The paths that a source's imports may stand for. Haskell parts folders with dots, and Pascal ignores letter case. */
function listImportedPaths({ language, sources }: BuildJob, file: SourceFile, text: string): string[] {
  const pattern = language.habits?.importPattern;
  if (pattern === undefined) return [];

  return [...text.matchAll(new RegExp(pattern, 'gim'))]
    .flatMap(([, names = '']): string[] => names.split(',').map((name): string => name.trim()))
    .flatMap((name): string[] => [
      ...[name, name.toLowerCase()].map((stem): string => join(dirname(file.path), stem)),
      join(sources.folder, ...name.split('.')),
    ])
    .flatMap((stem): string[] => language.extensions.map((ending): string => stem + ending));
}

/** No toolchain lists such a program's imports, so it gets the sources that its text names. */
export function findNamedSources(job: BuildJob): SourceFile[] {
  const { sources, languages } = job;
  const files = new Map(sources.files.map((file) => [file.path, file]));
  for (const file of files.values()) {
    if (file.bytes.includes(0)) continue;

    const text = decodeSource(file);
    const spelledPaths = [...new Set(text.match(PATH_WORD))]
      .filter((word): boolean => isSource(languages, word))
      // `$here/lib.sh` leaves the variable's name in front.
      .flatMap((word): string[] => [word, word.slice(word.indexOf('/') + 1)])
      .map((name): string => join(dirname(file.path), name));

    for (const path of [...spelledPaths, ...listImportedPaths(job, file, text)]) {
      if (!files.has(path) && tryStat(path)?.isFile() && sources.mayImport(path))
        files.set(path, { path, origin: path, bytes: readFileSync(path) });
    }
  }
  return [...files.values()];
}
