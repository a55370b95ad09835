import { mkdtempSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import { walkFiles } from '../case-files/walk.ts';
import type { OpenedProblem } from '../empty.ts';
import { unpackZip } from './unpack.ts';

/** The cases of a whole contest, taken together, would be judged by the wrong rules. */
function refuseCollection(folder: string): void {
  const inner = walkFiles(folder).paths.find((path) => /\/problem\.(yaml|xml)$/.test(path));
  if (inner === undefined) return;
  throw new UserError(
    `${displayPath(folder)} is not one problem: it holds the package ${dirname(inner)} among other things.`,
    'Unpack it, and name that folder.',
  );
}

/** Unpacks the zip at `path` below `workFolder`, and has `readFolder` read whatever format it holds. */
export async function readZip(
  path: string,
  workFolder: string,
  readFolder: (folder: string) => Promise<OpenedProblem>,
): Promise<OpenedProblem> {
  const parent = realpathSync.native(mkdtempSync(join(workFolder, 'zip-')));
  // A format that states no name takes its folder's.
  const root = join(parent, basename(path, extname(path)).replace(/^\.*$/, 'problem'));
  const folder = await unpackZip(path, root);
  try {
    const problem = await readFolder(folder);
    if (problem.format === 'loose') refuseCollection(folder);

    // A zip usually comes from somebody else, so its modules are confined like any other program.
    const { policies } = problem;
    const modules = policies.modules === 'in-thread' ? 'confined' : policies.modules;
    return {
      ...problem,
      policies: { ...policies, modules },
      saveFolder: null,
      secretPaths: [...problem.secretPaths, path],
    };
  } catch (error) {
    // The unpacked files are gone by the time that anybody reads this.
    throw error instanceof UserError
      ? new UserError(error.message.replaceAll(displayPath(root), () => displayPath(path)))
      : error;
  }
}
