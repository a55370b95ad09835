import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { errorCode } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { cacheFolder } from '../model/locations.ts';
import { parseSizeBytes } from '../model/units.ts';
import { listFiles } from './entry.ts';

export const STAGING_FOLDER = '.staging';
const LEASES_FOLDER = '.runs';
/** This file grows by one byte for each block stored since the last sweep. Runs can append to it without a lock. */
const GROWTH_FILE = '.growth';
const BLOCK_BYTES = 16 * 1024;
/** A sweep frees this share of the limit, and the next sweep comes when as much has been stored again. */
const HEADROOM_SHARE = 1 / 8;
const ABANDONED_AFTER_MS = 24 * 3_600_000;
/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 2000;

/** A file by which a run tells other runs that it is using the cache. */
interface Lease {
  readonly host: string;
  readonly pid: number;
  readonly workFolder: string;
  readonly startMs: number;
}

export function cacheLimitBytes(): number {
  const { JUDGEKIT_CACHE_SIZE } = process.env;
  return JUDGEKIT_CACHE_SIZE ? parseSizeBytes(JUDGEKIT_CACHE_SIZE, 'JUDGEKIT_CACHE_SIZE') : 2048 * MEBIBYTE;
}

/** Ignores any error. Upkeep may lose a race with another run or meet a read-only cache, and must never stop a run. */
function orElse<Value>(fallback: Value, work: () => Value): Value {
  try {
    return work();
  } catch {
    return fallback;
  }
}

function createUniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** Protects every entry that is used from now on from eviction, until `workFolder` or this process is gone. */
export function takeLease(root: string, workFolder: string): void {
  const path = join(root, LEASES_FOLDER, createUniqueName());
  const lease: Lease = { host: hostname(), pid: process.pid, workFolder, startMs: Date.now() };
  orElse(undefined, (): void => {
    mkdirSync(join(root, LEASES_FOLDER), { recursive: true });
    writeFileSync(path, JSON.stringify(lease));
  });

  // One listener serves all the leases of this process.
  process.off('exit', removeOwnLeases).once('exit', removeOwnLeases);
}

function readLease(path: string): Lease {
  return JSON.parse(readFileSync(path, 'utf8'));
}

function removeOwnLeases(): void {
  for (const path of listChildren(join(cacheFolder(), LEASES_FOLDER))) {
    orElse(undefined, (): void => {
      if (basename(path).startsWith(`${process.pid}-`) && readLease(path).host === hostname())
        unlinkSync(path);
    });
  }
}

function isLive({ host, pid, workFolder, startMs }: Lease): boolean {
  if (host !== hostname()) return Date.now() - startMs < ABANDONED_AFTER_MS;

  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return false;
  }
  return existsSync(workFolder);
}

function listChildren(folder: string): string[] {
  return orElse([], (): string[] => readdirSync(folder).map((name): string => join(folder, name)));
}

/** When the oldest run that is still going began. It also removes the leases of runs that have ended. */
function findOldestLiveStartMs(root: string): number {
  let oldestMs = Date.now();
  for (const path of listChildren(join(root, LEASES_FOLDER))) {
    orElse(undefined, (): void => {
      const lease = readLease(path);
      if (isLive(lease)) oldestMs = Math.min(oldestMs, lease.startMs);
      else unlinkSync(path);
    });
  }
  return oldestMs;
}

function readUsedMs(path: string): number {
  return orElse(0, (): number => lstatSync(path).mtimeMs);
}

function measureSizeBytes(path: string): number {
  // A note is a single file, which cannot be listed.
  const names = orElse([''], (): string[] => listFiles(path));
  return names.reduce(
    (sum, name): number => sum + orElse(0, (): number => lstatSync(join(path, name)).size),
    0,
  );
}

/** Every entry and note, least recently used first. */
export function listCacheEntries(root: string): { path: string; sizeBytes: number; usedMs: number }[] {
  const ownFolders = [STAGING_FOLDER, LEASES_FOLDER].map((name): string => join(root, name));
  return listChildren(root)
    .filter((folder): boolean => !ownFolders.includes(folder))
    .flatMap(listChildren)
    .map((path) => ({
      path,
      sizeBytes: Math.max(BLOCK_BYTES, measureSizeBytes(path)),
      usedMs: readUsedMs(path),
    }))
    .sort((left, right): number => left.usedMs - right.usedMs);
}

/** Removes an entry or a note. It is renamed first, so that no run sees half an entry. */
export function discard(root: string, path: string): void {
  const discarded = join(root, STAGING_FOLDER, `old-${createUniqueName()}`);
  orElse(undefined, (): void => {
    mkdirSync(join(root, STAGING_FOLDER), { recursive: true });
    renameSync(path, discarded);
    rmSync(discarded, { recursive: true, force: true });
  });
}

function sweep(root: string, targetBytes: number): void {
  for (const path of listChildren(join(root, STAGING_FOLDER))) {
    if (Date.now() - readUsedMs(path) > ABANDONED_AFTER_MS) discard(root, path);
  }

  const entries = listCacheEntries(root);
  const protectedFromMs = findOldestLiveStartMs(root) - CLOCK_SLACK_MS;
  let totalBytes = entries.reduce((sum, { sizeBytes }): number => sum + sizeBytes, 0);

  for (const { path, sizeBytes } of entries) {
    if (totalBytes <= targetBytes) return;
    // The time is read again, since another run may have begun to use the entry after the listing.
    if (readUsedMs(path) >= protectedFromMs) continue;

    discard(root, path);
    totalBytes -= sizeBytes;
  }
}

/** Counts what was stored, and now and then removes the entries that have gone unused for longest. */
export function recordGrowth(root: string, addedBytes: number, limitBytes: number): void {
  const path = join(root, GROWTH_FILE);
  orElse(undefined, (): void => {
    appendFileSync(path, Buffer.alloc(Math.ceil(addedBytes / BLOCK_BYTES) || 1));
    if (statSync(path).size * BLOCK_BYTES < limitBytes * HEADROOM_SHARE) return;

    writeFileSync(path, '');
    sweep(root, limitBytes * (1 - HEADROOM_SHARE));
  });
}
