import { type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';

const EARLIEST_REAL_TIME_MS = Date.UTC(2010, 0);

/** Null where there is nothing that can be reached. */
export function tryStat(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** Changes when the file is written, replaced, made or removed. Empty for a missing file. */
export function stampFile(path: string): string {
  return stampFromStats(tryStat(path));
}

export function stampFromStats(stats: Stats | null): string {
  return stats === null ? '' : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/**
 * For a file of a toolchain, which keeps its size and its time on every machine that installs the same release.
 * Some installers give all files one early time, and then only the stamp of this very copy tells releases apart.
 */
export function stampInstalledFile(path: string): string {
  const stats = tryStat(path);
  const isDated = stats !== null && stats.mtimeMs > EARLIEST_REAL_TIME_MS;
  return isDated ? `${stats.size} ${stats.mtimeMs}` : stampFromStats(stats);
}

/** The folder, then each one above it. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}
