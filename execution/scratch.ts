import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statfsSync,
  unlinkSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Content, writeContent } from '../model/content.ts';
import { errorCode } from '../model/error.ts';
import type { RunRequest } from './launcher.ts';

/** Outputs up to this size are held in memory. */
export const SMALL_OUTPUT_BYTES = 64 * 1024;

// With one more name below it, a path still fits the 1,024 bytes that macOS allows.
const LONGEST_PATH_BYTES = 700;

/**
 * Names are bytes here, since a program may leave one that is not valid text, or a folder closed to us. A folder
 * that lies too deep for a path to reach into is moved up to `top`. Tells whether any was.
 */
function removeEntries(folder: Buffer, top: string, keptFolders: readonly string[]): boolean {
  let hasMoved = false;
  for (const entry of readdirSync(folder, { withFileTypes: true, encoding: 'buffer' })) {
    const path = Buffer.concat([folder, Buffer.from('/'), entry.name]);
    if (!entry.isDirectory()) {
      unlinkSync(path);
      continue;
    }
    chmodSync(path, 0o700);
    if (path.length > LONGEST_PATH_BYTES && folder.length > Buffer.byteLength(top)) {
      renameSync(path, join(top, crypto.randomUUID()));
      hasMoved = true;
      continue;
    }
    hasMoved = removeEntries(path, top, []) || hasMoved;
    if (!keptFolders.includes(String(entry.name))) rmdirSync(path);
  }
  return hasMoved;
}

function emptyFolder(folder: string, keptFolders: readonly string[] = []): void {
  while (removeEntries(Buffer.from(folder), folder, keptFolders));
}

/** Removes a folder that a program has used, unless the program did so itself. */
export function removeFolder(folder: string): void {
  if (!existsSync(folder)) return;
  chmodSync(folder, 0o700);
  emptyFolder(folder);
  rmdirSync(folder);
}

/** Leaves in the folder just what the request asks for. */
export function prepareScratch(folder: string, { files, folders }: RunRequest): void {
  // Removing a folder and making it again costs half as much as running a small checker.
  emptyFolder(folder, folders);
  for (const name of folders ?? []) mkdirSync(join(folder, name), { recursive: true });
  for (const [name, content] of Object.entries(files ?? {})) {
    if (name.includes('/')) mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeContent(content, join(folder, name));
  }
}

export function fileAsContent(path: string, sizeBytes: number): Content {
  return sizeBytes <= SMALL_OUTPUT_BYTES
    ? { kind: 'bytes', bytes: readFileSync(path) }
    : { kind: 'file', path };
}

/** `folder` is a real path. A link is passed over: it could lead to the answer. */
export function collectFiles(folder: string, names: readonly string[] = []): Record<string, Content> {
  const collected: Record<string, Content> = {};
  for (const name of names) {
    // With its slash, a link to a folder would be followed.
    const path = resolve(folder, name);
    try {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (name.endsWith('/') && stats?.isDirectory()) {
        const entries = readdirSync(path, { withFileTypes: true });
        Object.assign(
          collected,
          collectFiles(
            folder,
            entries.map((entry) => name + entry.name + (entry.isDirectory() ? '/' : '')),
          ),
        );
      }
      if (!stats?.isFile() || (name.includes('/') && realpathSync.native(path) !== path)) continue;
      collected[name] = fileAsContent(path, stats.size);
    } catch (error) {
      // The program spoiled its own file, which then counts as missing.
      if (!['EACCES', 'ENOTDIR', 'ELOOP'].includes(errorCode(error) ?? '')) throw error;
    }
  }
  return collected;
}

/** Whether a program that wrote in `folder` may have run out of space. A file system with no size counts none. */
export function isDiskFull(folder: string): boolean {
  const { blocks, bavail, bsize, files, ffree } = statfsSync(folder);
  return (blocks > 0 && bavail * bsize < SMALL_OUTPUT_BYTES) || (files > 0 && ffree === 0);
}

// An empty file uses up the disk too.
const ENTRY_BYTES = 4096;

/** What a running program has put in the folder, counted no further than `limitBytes`. */
export function scratchSizeBytes(folder: string, limitBytes: number): number {
  let totalBytes = 0;
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (totalBytes > limitBytes) break;
      const path = join(folder, entry.name);
      totalBytes += ENTRY_BYTES;
      totalBytes += entry.isDirectory()
        ? scratchSizeBytes(path, limitBytes - totalBytes)
        : (lstatSync(path, { throwIfNoEntry: false })?.size ?? 0);
    }
  } catch {
    // The program is changing the folder as we read it; the next look counts again.
  }
  return totalBytes;
}
