import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, statfsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { type Content, writeContent } from '../model/content.ts';
import { errorCode } from '../model/error.ts';
import type { RunRequest } from './launcher.ts';
import { emptyFolder } from './remove-folder.ts';

/** Outputs up to this size are held in memory. */
export const SMALL_OUTPUT_BYTES = 64 * 1024;

/** Leaves in the folder just what the request asks for. */
export function prepareScratch(folder: string, { files, folders }: RunRequest): void {
  // Wanted folders are kept: removing one and making it again costs half as much as running a small checker.
  emptyFolder(folder, folders);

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
