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
import { join } from 'node:path';
import { errorCode } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { parseSizeBytes } from '../model/units.ts';
import { listFiles } from './entry.ts';

export const STAGING_FOLDER = '.staging';
const LEASES_FOLDER = '.runs';
/** Its length counts the blocks stored since the last sweep. Appending needs no lock. */
const GROWTH_FILE = '.growth';
const BLOCK_BYTES = 16 * 1024;
/** A sweep makes room for this share of the limit, and the next comes when that is used up. */
const HEADROOM_SHARE = 1 / 8;
const ABANDONED_AFTER_MS = 24 * 3_600_000;
/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 2000;

interface Lease {
  readonly host: string;
  readonly pid: number;
  readonly workFolder: string;
  readonly startMs: number;
}

const ownLeasePaths: string[] = [];

export function cacheLimitBytes(): number {
  const { JUDGEKIT_CACHE_SIZE } = process.env;
  return JUDGEKIT_CACHE_SIZE ? parseSizeBytes(JUDGEKIT_CACHE_SIZE, 'JUDGEKIT_CACHE_SIZE') : 2048 * MEBIBYTE;
}

/** For upkeep, which may lose a race with another run or meet a read-only cache, and must never stop a run. */
function orElse<Value>(fallback: Value, work: () => Value): Value {
  try {
    return work();
  } catch {
    return fallback;
  }
}

function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** Until `workFolder` or this process is gone, nothing that is used from now on is evicted. */
export function takeLease(root: string, workFolder: string): void {
  const path = join(root, LEASES_FOLDER, uniqueName());
  const lease: Lease = { host: hostname(), pid: process.pid, workFolder, startMs: Date.now() };
  orElse(undefined, (): void => {
    mkdirSync(join(root, LEASES_FOLDER), { recursive: true });
    writeFileSync(path, JSON.stringify(lease));
    if (ownLeasePaths.push(path) > 1) return;
    process.once('exit', (): void => {
      for (const ownPath of ownLeasePaths) orElse(undefined, (): void => unlinkSync(ownPath));
    });
  });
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

function childrenOf(folder: string): string[] {
  return orElse([], (): string[] => readdirSync(folder).map((name): string => join(folder, name)));
}

function oldestLiveStartMs(root: string): number {
  let oldestMs = Date.now();
  for (const path of childrenOf(join(root, LEASES_FOLDER))) {
    orElse(undefined, (): void => {
      const lease: Lease = JSON.parse(readFileSync(path, 'utf8'));
      if (isLive(lease)) oldestMs = Math.min(oldestMs, lease.startMs);
      else unlinkSync(path);
    });
  }
  return oldestMs;
}

function usedMsOf(path: string): number {
  return orElse(0, (): number => lstatSync(path).mtimeMs);
}

function sizeBytesOf(path: string): number {
  const names = orElse([''], (): string[] => listFiles(path));
  return names.reduce(
    (sum, name): number => sum + orElse(0, (): number => lstatSync(join(path, name)).size),
    0,
  );
}

/** Every entry and note, least recently used first. */
export function listEntries(root: string): { path: string; sizeBytes: number; usedMs: number }[] {
  const ownFolders = [STAGING_FOLDER, LEASES_FOLDER].map((name): string => join(root, name));
  return childrenOf(root)
    .filter((folder): boolean => !ownFolders.includes(folder))
    .flatMap(childrenOf)
    .map((path) => ({ path, sizeBytes: Math.max(BLOCK_BYTES, sizeBytesOf(path)), usedMs: usedMsOf(path) }))
    .sort((left, right): number => left.usedMs - right.usedMs);
}

/** Moves it away first, so that no run sees half an entry. */
export function discard(root: string, path: string): void {
  const discarded = join(root, STAGING_FOLDER, `old-${uniqueName()}`);
  orElse(undefined, (): void => {
    mkdirSync(join(root, STAGING_FOLDER), { recursive: true });
    renameSync(path, discarded);
    rmSync(discarded, { recursive: true, force: true });
  });
}

function sweep(root: string, targetBytes: number): void {
  for (const path of childrenOf(join(root, STAGING_FOLDER))) {
    if (Date.now() - usedMsOf(path) > ABANDONED_AFTER_MS) discard(root, path);
  }
  const entries = listEntries(root);
  const protectedFromMs = oldestLiveStartMs(root) - CLOCK_SLACK_MS;
  let totalBytes = entries.reduce((sum, { sizeBytes }): number => sum + sizeBytes, 0);
  for (const { path, sizeBytes } of entries) {
    if (totalBytes <= targetBytes) return;
    // Read afresh: another run may have begun to use it since the listing.
    if (usedMsOf(path) >= protectedFromMs) continue;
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
