import { mkdtempSync, realpathSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import type { Problem } from '../model/problem.ts';
import { unpackZip } from './zip/unpack.ts';

/** Unpacks the zip at `path` below `workFolder`, and has `readFolder` read whatever format it holds. */
export async function readZip(
  path: string,
  workFolder: string,
  readFolder: (folder: string) => Promise<Problem>,
): Promise<Problem> {
  const parent = realpathSync.native(mkdtempSync(join(workFolder, 'zip-')));
  // A format that states no name takes its folder's.
  const root = join(parent, basename(path, extname(path)).replace(/^\.*$/, 'problem'));
  const folder = await unpackZip(path, root);
  try {
    const problem = await readFolder(folder);
    return { ...problem, saveFolder: null, secretPaths: [...problem.secretPaths, path] };
  } catch (error) {
    // The unpacked files are gone by the time that anybody reads this.
    throw error instanceof UserError
      ? new UserError(error.message.replaceAll(displayPath(root), () => displayPath(path)))
      : error;
  }
}
