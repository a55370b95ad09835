import { basename, relative } from 'node:path';
import { hashFiles } from '../cache/file-hashes.ts';
import { fingerprintLocal, fingerprintSettings, UNKNOWN } from '../cache/fingerprint.ts';
import { stampFile, tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { isWithin } from '../model/locations.ts';
import type { Exclusions } from './exclusions.ts';
import type { ProbeContext } from './job.ts';
import { resolveLinks } from './paths.ts';
import { listFilesBelow } from './walk.ts';

/** A larger file that a program merely may read counts by its size and time. */
const LARGEST_HASHED_BYTES = 16 * MEBIBYTE;

/** Flags or a command's words, less their absolute paths. The files behind those count by content. */
export function fingerprintWords(words: readonly string[]): Fingerprint {
  return fingerprintSettings(
    words.map((word) => word.replace(/^(-[IL]|-i[a-z]+|.*[=,])?(\/|[A-Z]:\\).*/s, '$1/')),
  );
}

/** The same wherever the files lie. */
export function fingerprintFiles(cache: Cache, paths: readonly string[]): Fingerprint {
  const hashes = hashFiles(cache, paths);
  return fingerprintSettings(paths.map((path, index): string => `${basename(path)} ${hashes[index]}`).sort());
}

/** All that a program can read at or below `roots`. Unknown if there is too much to list. */
export function fingerprintReadable(
  cache: Cache,
  roots: readonly string[],
  { unreadPaths }: Exclusions,
): Fingerprint {
  if (unreadPaths === null) return UNKNOWN;

  const hidden = new Set(unreadPaths);
  const states: string[] = [];
  for (const root of new Set(roots.map(resolveLinks))) {
    // Installed packages count through the imports that lead to them.
    const { paths, isComplete } = listFilesBelow(
      root,
      (name, path) => name === 'node_modules' || hidden.has(path),
    );
    if (!isComplete) return UNKNOWN;

    const smallPaths = paths.filter((path): boolean => (tryStat(path)?.size ?? 0) <= LARGEST_HASHED_BYTES);
    const hashes = new Map(hashFiles(cache, smallPaths).map((hash, index) => [smallPaths[index], hash]));
    for (const path of paths)
      states.push(relative(root, path) || basename(path), hashes.get(path) ?? stampFile(path));
  }
  return fingerprintLocal(states);
}

/**
 * Changes with the files at or below `roots`, for a compiler that does not say which of them it read.
 * Those of a zip count by content, as they have a new place and time in every run.
 */
export function stampFolders({ cache, workFolder }: ProbeContext, roots: readonly string[]): string[] {
  return roots.flatMap((root): string[] => {
    const { paths } = listFilesBelow(root);
    if (!isWithin(resolveLinks(root), resolveLinks(workFolder)))
      return paths.map((path) => `${path} ${stampFile(path)}`);
    return [
      ...paths.map((path): string => relative(root, path) || basename(path)),
      ...hashFiles(cache, paths),
    ];
  });
}
