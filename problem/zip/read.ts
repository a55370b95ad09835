import { mkdtempSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import { walkFiles } from '../case-files/walk.ts';
import type { OpenedProblem } from '../empty.ts';
import { findReader } from '../formats/recognize.ts';
import { unpackZip } from './unpack.ts';

/**
 * Refuses a zip that holds packages in subfolders. Read as loose cases, they would lose their checkers and
 * limits.
 */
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
  // A problem with no stated name is named after its folder, so the folder takes the zip's name.
  const root = join(parent, basename(path, extname(path)).replace(/^\.*$/, 'problem'));
  const folder = await unpackZip(path, root);
  try {
    if (findReader(folder) === undefined) refuseCollection(folder);
    const problem = await readFolder(folder);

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
    // The unpacked files are deleted before the user reads the message, so it names the zip in their place.
    if (!(error instanceof UserError)) throw error;
    const message = error.message.replaceAll(displayPath(root), () => displayPath(path));
    const offersInnerPath = ['-p', '--checker', '--interactor'].some((flag) =>
      error.message.includes(`${flag} ${displayPath(root)}`),
    );
    throw new UserError(
      message,
      offersInnerPath ? 'To name something inside the zip, unpack it first.' : undefined,
    );
  }
}
