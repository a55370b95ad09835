import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '../model/error.ts';
import { REMOVE_ALL, renameWhenFree } from '../model/file-system.ts';
import { cacheFolder } from '../model/locations.ts';
import { isIntact, locateFiles, markUsed, sealEntry } from './entry.ts';
import { cacheLimitBytes, discard, recordGrowth, STAGING_FOLDER, takeLease } from './eviction.ts';
import { hashParts } from './hash.ts';

type Fill = (folder: string) => Promise<void>;

/** Stores entries (folders of files) and notes (plain data), each by `kind` (a plain word) and `key` (a hash). */
export interface Cache {
  /** Whether what is stored is meant to outlast the run. */
  readonly isPersistent: boolean;
  /** An intact entry's folder, which stays in place until the run ends. */
  find(kind: string, key: string): string | null;
  /**
   * Has `fill` write the entry's files, unless an intact entry is there already, and gives its folder. If the cache's
   * disk turns out to be full, `fill` is called again with a folder elsewhere.
   */
  store(kind: string, key: string, fill: Fill): Promise<string>;
  /** Unlike an entry, a note can be replaced. It is plain data; null if there is none. */
  readNote<Note>(kind: string, key: string): Note | null;
  writeNote(kind: string, key: string, note: unknown): void;
}

const UNWRITABLE_CODES: readonly (string | undefined)[] = [
  'EACCES',
  'EPERM',
  'EBUSY',
  'EROFS',
  'ENOSPC',
  'EDQUOT',
  'ENOTDIR',
  'EEXIST',
  'ENOENT',
];

/** When it is disabled, or the user's cache cannot be written, it stores below `workFolder` for this run alone. */
export function openCache({ enabled, workFolder }: { enabled: boolean; workFolder: string }): Cache {
  const sharedRoot = enabled ? cacheFolder() : null;
  const ownRoot = join(workFolder, 'cache');
  const limitBytes = cacheLimitBytes();
  const notes = new Map<string, unknown>();
  let isLeased = false;

  function findShared(kind: string, key: string): string | null {
    if (sharedRoot === null) return null;

    if (!isLeased) takeLease(sharedRoot, workFolder);
    isLeased = true;

    markUsed(join(sharedRoot, kind, key));
    return findIn(sharedRoot, kind, key);
  }

  return {
    isPersistent: enabled,
    find: (kind, key): string | null => findShared(kind, key) ?? findIn(ownRoot, kind, key),

    async store(kind, key, fill): Promise<string> {
      if (sharedRoot !== null) {
        try {
          const found = findShared(kind, key);
          if (found !== null) return found;
          recordGrowth(sharedRoot, await storeIn(sharedRoot, kind, key, fill), limitBytes);
          return locateFiles(join(sharedRoot, kind, key));
        } catch (error) {
          if (!UNWRITABLE_CODES.includes(errorCode(error))) throw error;
        }
      }

      await storeIn(ownRoot, kind, key, fill);
      return locateFiles(join(ownRoot, kind, key));
    },

    readNote<Note>(kind: string, key: string): Note | null {
      const name = join(kind, `${key}.note`);
      return (notes.get(name) ??
        (sharedRoot === null ? null : readNoteAt(join(sharedRoot, name)))) as Note | null;
    },

    writeNote(kind, key, note): void {
      const name = join(kind, `${key}.note`);
      notes.set(name, note);
      if (sharedRoot === null) return;

      try {
        recordGrowth(sharedRoot, writeNoteAt(join(sharedRoot, name), note), limitBytes);
      } catch (error) {
        if (!UNWRITABLE_CODES.includes(errorCode(error))) throw error;
      }
    },
  };
}

function findIn(root: string, kind: string, key: string): string | null {
  const entry = join(root, kind, key);
  return isIntact(entry) ? locateFiles(entry) : null;
}

/** Fills the entry in a staging folder and renames it into place, so no run sees half of it. Gives the bytes added. */
async function storeIn(root: string, kind: string, key: string, fill: Fill): Promise<number> {
  const entry = join(root, kind, key);
  mkdirSync(dirname(entry), { recursive: true });
  mkdirSync(join(root, STAGING_FOLDER), { recursive: true });
  const staged = mkdtempSync(join(root, STAGING_FOLDER, 'new-'));

  try {
    mkdirSync(locateFiles(staged));
    await fill(locateFiles(staged));
    const sizeBytes = sealEntry(staged);

    for (let triesLeft = 3; !isIntact(entry); triesLeft--) {
      try {
        renameWhenFree(staged, entry);
        return sizeBytes;
      } catch (error) {
        if (triesLeft === 0) throw error;
        // The place is taken, either by a damaged entry or by one that another run has just stored.
        if (!isIntact(entry)) discard(root, entry);
      }
    }
    return 0;
  } finally {
    rmSync(staged, REMOVE_ALL);
  }
}

function readNoteAt(path: string): unknown {
  try {
    const [checksum, text = ''] = readFileSync(path, 'utf8').split('\n');
    if (checksum !== hashParts(text)) return null;
    markUsed(path);
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The checksum makes a note that is damaged or half written count as missing. Returns its size. */
function writeNoteAt(path: string, note: unknown): number {
  const text = JSON.stringify(note);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${hashParts(text)}\n${text}`);
  return text.length;
}
