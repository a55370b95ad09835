import { lstatSync, lutimesSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MANIFEST_NAME = 'manifest.json';
/** Every stored file gets this time, so any later write shows without reading the file, even in a restored archive. */
const SEALED_TIME_SECONDS = 1_000_000_000;

type Manifest = readonly (readonly [name: string, state: string])[];

export function filesFolderOf(entry: string): string {
  return join(entry, 'files');
}

/** Relative paths of all below `folder` but folders. Links are not followed. */
export function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((child): string[] =>
    child.isDirectory()
      ? listFiles(join(folder, child.name)).map((name): string => join(child.name, name))
      : [child.name],
  );
}

function stateOf(path: string): string {
  const { size, mtimeMs, mode } = lstatSync(path);
  return `${size} ${mtimeMs} ${mode & 0o500}`;
}

/** Records what the entry holds, and returns its size in bytes. */
export function sealEntry(entry: string): number {
  const folder = filesFolderOf(entry);
  let sizeBytes = 0;
  const manifest: Manifest = listFiles(folder).map((name): [string, string] => {
    const path = join(folder, name);
    lutimesSync(path, SEALED_TIME_SECONDS, SEALED_TIME_SECONDS);
    sizeBytes += lstatSync(path).size;
    return [name, stateOf(path)];
  });
  writeFileSync(join(entry, MANIFEST_NAME), JSON.stringify(manifest));
  return sizeBytes;
}

export function isIntact(entry: string): boolean {
  const folder = filesFolderOf(entry);
  try {
    if (lstatSync(folder, { throwIfNoEntry: false }) === undefined) return false;
    const manifest: Manifest = JSON.parse(readFileSync(join(entry, MANIFEST_NAME), 'utf8'));
    return manifest.every(([name, state]): boolean => stateOf(join(folder, name)) === state);
  } catch {
    return false;
  }
}

/** An entry's or a note's own time is when it was last used. */
export function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // It is missing, or the cache is read-only.
  }
}
