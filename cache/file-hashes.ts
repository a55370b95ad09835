import { basename, dirname } from 'node:path';
import { hashContent, hashParts } from './hash.ts';
import { stampFromStats, tryStat } from './stamps.ts';
import type { Cache } from './store.ts';

type Row = readonly [name: string, stamp: string, hash: string];

const KIND = 'file-hashes';
/** A file's time is coarse, so a second write this soon after the first may leave its stamp as it was. */
const SETTLED_MS = 2000;

/**
 * The hash of each file's bytes, or an empty text where there is no such file.
 * The cache keeps each hash beside the file's size and times, so an unchanged file is read only once.
 */
export function hashFiles(cache: Cache, paths: readonly string[]): string[] {
  const rowsByFolder = new Map<string, Map<string, Row>>();
  const changedFolders = new Set<string>();

  const hashes = paths.map((path): string => {
    const stats = tryStat(path);
    if (!stats?.isFile()) return '';

    const [folder, name, stamp] = [dirname(path), basename(path), stampFromStats(stats)];
    const rows =
      rowsByFolder.get(folder) ??
      new Map(cache.readNote<Row[]>(KIND, hashParts(folder))?.map((row) => [row[0], row]));
    rowsByFolder.set(folder, rows);
    const [, knownStamp, knownHash = ''] = rows.get(name) ?? [];
    if (knownStamp === stamp) return knownHash;

    const hash = hashContent({ kind: 'file', path });
    if (Date.now() - stats.ctimeMs > SETTLED_MS) {
      rows.set(name, [name, stamp, hash]);
      changedFolders.add(folder);
    }
    return hash;
  });

  for (const [folder, rows] of rowsByFolder)
    if (changedFolders.has(folder)) cache.writeNote(KIND, hashParts(folder), [...rows.values()]);
  return hashes;
}
