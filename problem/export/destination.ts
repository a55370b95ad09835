import {
  chmodSync,
  closeSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { contentChunks, contentSizeBytes, writeContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { REMOVE_ALL, renameWhenFree } from '../../model/file-system.ts';
import { displayPath } from '../../model/locations.ts';
import { isZipPath } from '../file-kinds.ts';
import type { Files } from './source.ts';

const SCRIPT = /(^|\/)(build|run)$|\.(ba)?sh$/;
const UNIX_HOST = 3;
const ZIP_ENTRY_LIMIT = 0xffff;
const ZIP_LIMIT_BYTES = 2 ** 31;

function chooseMode(name: string): number {
  return SCRIPT.test(name) ? 0o755 : 0o644;
}

/** Refuses a path that exists, unless it is an empty folder. */
export function requireUnused(path: string): void {
  const status = lstatSync(path, { throwIfNoEntry: false });
  if (status === undefined || (!isZipPath(path) && status.isDirectory() && readdirSync(path).length === 0))
    return;
  throw new UserError(
    `${displayPath(path)} exists, and an export never overwrites anything.`,
    'Name a new path with --out.',
  );
}

function writeFolder(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeContent(content, path);
    chmodSync(path, chooseMode(name));
  }
}

async function writeZip(path: string, files: Files): Promise<void> {
  const sizeBytes = Object.values(files).reduce((sum, content) => sum + contentSizeBytes(content), 0);
  if (Object.keys(files).length > ZIP_ENTRY_LIMIT || sizeBytes > ZIP_LIMIT_BYTES) {
    throw new UserError('A zip is written only up to 65,535 files and 2 GB.', 'Export to a folder.');
  }

  const { Zip, ZipDeflate } = await import('fflate');
  const descriptor = openSync(path, 'wx');
  try {
    const zip = new Zip((error, bytes): void => {
      if (error !== null) throw error;
      writeFileSync(descriptor, bytes);
    });
    for (const [name, content] of Object.entries(files)) {
      const entry = Object.assign(new ZipDeflate(name), {
        os: UNIX_HOST,
        attrs: (0o100000 | chooseMode(name)) << 16,
      });
      zip.add(entry);
      for (const chunk of contentChunks(content)) entry.push(new Uint8Array(chunk));
      entry.push(new Uint8Array(), true);
    }
    zip.end();
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a folder, or a zip if the path ends like one. It is moved into place only once it is complete. */
export async function writeExport(path: string, files: Files): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const staging = mkdtempSync(join(dirname(path), '.judgekit-export-'));
  const staged = join(staging, 'export');

  try {
    if (isZipPath(path)) await writeZip(staged, files);
    else writeFolder(staged, files);
    requireUnused(path);
    if (lstatSync(path, { throwIfNoEntry: false })) rmdirSync(path);
    renameWhenFree(staged, path);
  } finally {
    rmSync(staging, REMOVE_ALL);
  }
}
