import { realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../model/error.ts';
import { suggestWord } from '../model/suggest.ts';
import { builtInFolder, builtInNames } from './built-in.ts';
import type { OpenedProblem } from './empty.ts';
import { COMPANION_EXTENSION } from './formats/loose/companion.ts';
import { type Reach, readCompanionProblem, readLooseProblem } from './formats/loose/read.ts';
import { findReader } from './formats/recognize.ts';

async function openFolder(
  folder: string,
  allowedPaths: readonly string[],
  solutionPaths: readonly string[] = [],
  reach: Reach = 'everywhere',
): Promise<OpenedProblem> {
  return findReader(folder)?.(folder, allowedPaths) ?? readLooseProblem(folder, reach, solutionPaths);
}

async function openFile(
  name: string,
  workFolder: string,
  allowedPaths: readonly string[],
): Promise<OpenedProblem> {
  const path = realpathSync.native(name);
  if (COMPANION_EXTENSION.test(path)) return readCompanionProblem(path);
  if (/\.(ya?ml|xml)$/i.test(path)) return openFolder(dirname(path), allowedPaths);
  if (/\.(zip|kpp)$/i.test(name)) {
    const { readZip } = await import('./zip/read.ts');
    return readZip(path, workFolder, (folder) => openFolder(folder, allowedPaths));
  }

  throw new UserError(
    `${name} is not a problem.`,
    'Name a folder, a zip, a Competitive Companion file or a built-in problem.',
  );
}

/**
 * Opens the built-in problem, folder or file called `name`, or the current folder if there is no name.
 * A zip is unpacked below `workFolder`. Where cph saved several problems in one folder, `solutionPaths` tell
 * which is meant. A package's links may also lead to `allowedPaths`.
 */
export async function openProblem(
  name: string | undefined,
  workFolder: string,
  solutionPaths: readonly string[] = [],
  allowedPaths: readonly string[] = [],
): Promise<OpenedProblem> {
  if (name === undefined) return openFolder(process.cwd(), allowedPaths, solutionPaths, 'nearby');

  const isBare = !/[/\\.]/.test(name);
  if (isBare && builtInNames().includes(name)) return openFolder(builtInFolder(name), allowedPaths);

  const status = statSync(name, { throwIfNoEntry: false });
  if (status === undefined) {
    throw new UserError(
      `There is no ${isBare ? 'built-in problem, ' : ''}folder or file named "${name}".`,
      isBare ? suggestWord(name, builtInNames()) : 'Check the path.',
    );
  }

  if (!status.isDirectory()) return openFile(name, workFolder, allowedPaths);
  return openFolder(realpathSync.native(name), allowedPaths, solutionPaths);
}
