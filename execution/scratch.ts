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
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { type Content, writeContent } from '../model/content.ts';
import { errorCode } from '../model/error.ts';
import type { RunRequest } from './launcher.ts';

/** Outputs up to this size are held in memory. */
export const SMALL_OUTPUT_BYTES = 64 * 1024;

// A path of this length, with one more name added, still fits the 1,024 bytes that macOS allows.
const LONGEST_PATH_BYTES = 700;
const LONGEST_BUSY_PAUSE_MS = 512;

/**
 * Removes what a program left, which `fs.rm` cannot always do. A name may not be valid text, so paths are bytes. A
 * folder may have no permissions, so they are restored. A folder may lie deeper than a path can reach, so it is moved
 * up to `top` for another pass. Returns whether any was moved.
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

/** Windows will not remove what is open, as in a virus scanner or a process that is just ending. */
function isBusyError(error: unknown): boolean {
  return (
    process.platform === 'win32' && ['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'].includes(errorCode(error) ?? '')
  );
}

function retryWhileBusy(remove: () => void): void {
  for (let pauseMs = 1; ; pauseMs *= 2) {
    try {
      remove();
      return;
    } catch (error) {
      if (!isBusyError(error) || pauseMs > LONGEST_BUSY_PAUSE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

/** Removes a folder that a program has used, unless the program did so itself. */
export function removeFolder(folder: string): void {
  if (!existsSync(folder)) return;

  try {
    retryWhileBusy((): void => {
      chmodSync(folder, 0o700);
      emptyFolder(folder);
      rmdirSync(folder);
    });
  } catch (error) {
    // A folder that stays in the temporary folder is no reason to lose a result.
    if (!isBusyError(error)) throw error;
  }
}

/** Leaves in the folder just what the request asks for. */
export function prepareScratch(folder: string, { files, folders }: RunRequest): void {
  // Wanted folders are kept: removing one and making it again costs half as much as running a small checker.
  retryWhileBusy((): void => emptyFolder(folder, folders));

  for (const name of folders ?? []) mkdirSync(join(folder, name), { recursive: true });
  for (const [name, content] of Object.entries(files ?? {})) {
    if (name.includes('/')) mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeContent(content, join(folder, name));
  }
}

/** The arguments of a request that runs in this scratch folder. */
export function listArgs(folder: string, { pathArgs, args = [] }: RunRequest): readonly string[] {
  if (pathArgs === undefined) return args;
  return [...pathArgs.map((path) => (isAbsolute(path) ? path : join(folder, path))), ...args];
}

export function loadFileContent(path: string, sizeBytes: number): Content {
  return sizeBytes <= SMALL_OUTPUT_BYTES
    ? { kind: 'bytes', bytes: readFileSync(path) }
    : { kind: 'file', path };
}

/** Fetches the named files from `folder`, which is a real path. Links are skipped: one could lead to the answer. */
export function collectFiles(folder: string, names: readonly string[] = []): Record<string, Content> {
  const collected: Record<string, Content> = {};
  for (const name of names) {
    // `resolve` drops a trailing slash, with which `lstat` would follow a link to a folder.
    const path = resolve(folder, name);
    try {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (name.endsWith('/') && stats?.isDirectory()) {
        const children = readdirSync(path, { withFileTypes: true });
        const childNames = children.map((child) => name + child.name + (child.isDirectory() ? '/' : ''));
        Object.assign(collected, collectFiles(folder, childNames));
      }

      if (!stats?.isFile() || (name.includes('/') && realpathSync.native(path) !== path)) continue;
      collected[name] = loadFileContent(path, stats.size);
    } catch (error) {
      // The program made its own file unreadable, so the file counts as missing.
      if (!['EACCES', 'ENOTDIR', 'ELOOP'].includes(errorCode(error) ?? '')) throw error;
    }
  }

  return collected;
}

/** Whether the disk that holds `folder` is out of space. One that reports no size is never taken for full. */
export function isDiskFull(folder: string): boolean {
  const { blocks, bavail, bsize, files, ffree } = statfsSync(folder);
  return (blocks > 0 && bavail * bsize < SMALL_OUTPUT_BYTES) || (files > 0 && ffree === 0);
}
