import { lstatSync, lutimesSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MANIFEST_NAME = 'manifest.json';
/**
 * Every stored file is given this modification time. A later write changes it, so damage shows without reading the
 * file. The time also survives when the cache is archived and restored.
 */
const SEALED_TIME_SECONDS = 1_000_000_000;

type Manifest = readonly (readonly [name: string, state: string])[];

export function locateFiles(entry: string): string {
  return join(entry, 'files');
}

/**
 * The relative path of every file and link below `folder`. A recursive `readdir` will not do, since some versions of
 * Node follow links with it, and glob skips a folder that it cannot read.
 */
export function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((child): string[] =>
    child.isDirectory()
      ? listFiles(join(folder, child.name)).map((name): string => join(child.name, name))
      : [child.name],
  );
}

function readState(path: string): string {
  const { size, mtimeMs, mode } = lstatSync(path);
  return `${size} ${mtimeMs} ${mode & 0o500}`;
}

/** Records what the entry holds, and returns its size in bytes. */
export function sealEntry(entry: string): number {
  const folder = locateFiles(entry);
  let sizeBytes = 0;
  const manifest: Manifest = listFiles(folder).map((name): [string, string] => {
    const path = join(folder, name);
    lutimesSync(path, SEALED_TIME_SECONDS, SEALED_TIME_SECONDS);
    sizeBytes += lstatSync(path).size;
    return [name, readState(path)];
  });

  writeFileSync(join(entry, MANIFEST_NAME), JSON.stringify(manifest));
  return sizeBytes;
}

export function isIntact(entry: string): boolean {
  const folder = locateFiles(entry);
  try {
    if (lstatSync(folder, { throwIfNoEntry: false }) === undefined) return false;
    const manifest: Manifest = JSON.parse(readFileSync(join(entry, MANIFEST_NAME), 'utf8'));
    return manifest.every(([name, state]): boolean => readState(join(folder, name)) === state);
  } catch {
    return false;
  }
}

/** Sets the modification time of an entry or a note to now. Eviction reads it as the time of last use. */
export function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // It is missing, or the cache is read-only.
  }
}
