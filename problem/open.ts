import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import { quoteWord } from '../model/shell-words.ts';
import { findNearestWord, suggestWord } from '../model/suggest.ts';
import { builtInFolder, builtInNames, isBuiltInName, PROBLEM_FILE_NAME } from './built-in.ts';
import type { OpenedProblem } from './empty.ts';
import { isSettingsPath, isZipPath } from './file-kinds.ts';
import { COMPANION_EXTENSION } from './formats/loose/companion.ts';
import { locateProblem } from './formats/loose/locate.ts';
import { type Reach, readCompanionProblem, readLooseProblem } from './formats/loose/read.ts';
import type { LooseRequest } from './formats/loose/request.ts';
import { findReader } from './formats/recognize.ts';

/** Out of their problem, the samples that `listen` saved would look like plain cases. */
function refuseInteractiveSamples(folder: string, { options, skipsJudging }: LooseRequest): void {
  if (basename(folder) !== 'samples' || options?.interactor !== undefined || skipsJudging) return;
  const problemFile = join(dirname(folder), PROBLEM_FILE_NAME);
  if (!existsSync(problemFile) || !/^interactive:\s*true\b/m.test(readFileSync(problemFile, 'utf8'))) return;

  throw new UserError(
    `${displayPath(folder)} holds the samples of an interactive problem, which cannot be compared as plain cases.`,
    `Name the problem itself: -p ${quoteWord(displayPath(dirname(folder)))}.`,
  );
}

async function openFolder(
  folder: string,
  request: LooseRequest,
  reach: Reach = 'everywhere',
): Promise<OpenedProblem> {
  const allowedPaths = request.options?.allowRead ?? [];
  const reader = findReader(folder);
  if (reader !== undefined) return reader(folder, allowedPaths);

  refuseInteractiveSamples(folder, request);
  if (request.options?.scorer !== undefined && reach === 'everywhere')
    return (await import('./formats/loose/inputs.ts')).readInputFolder(folder, request);
  return readLooseProblem(folder, reach, request);
}

async function openFile(name: string, workFolder: string, request: LooseRequest): Promise<OpenedProblem> {
  const path = realpathSync.native(name);
  if (COMPANION_EXTENSION.test(path)) return readCompanionProblem(path, request);
  if (isSettingsPath(path)) return openFolder(dirname(path), request);
  if (isZipPath(name)) {
    const { readZip } = await import('./zip/read.ts');
    return readZip(path, workFolder, (folder) => openFolder(folder, request));
  }

  throw new UserError(
    `${name} is not a problem.`,
    'Name a folder, a zip, a Competitive Companion file or a built-in problem.',
  );
}

/** Resolves the links in a file's folder, as in a problem's, so that the two can be compared. */
function resolveFolder(path: string): string {
  const folder = dirname(resolve(path));
  return join(existsSync(folder) ? realpathSync.native(folder) : folder, basename(resolve(path)));
}

function adviseOnName(name: string, isBare: boolean): string {
  if (name.includes('*')) return '-p takes no pattern. For verify, name the folder that holds the problems.';
  if (!isBare) return 'Check the path.';

  const folders = readdirSync('.', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const known = [...builtInNames(), ...folders.map((entry) => entry.name)];
  return suggestWord(name, findNearestWord(name, known) === undefined ? builtInNames() : known);
}

/**
 * Opens the built-in problem, folder or file called `name`. With no name, it is the problem in the current folder
 * or in the solution's. A zip is unpacked below `workFolder`.
 */
export async function openProblem(
  name: string | undefined,
  workFolder: string,
  given: LooseRequest = {},
): Promise<OpenedProblem> {
  const request = { ...given, solutionPaths: given.solutionPaths?.map(resolveFolder) };
  if (
    name === undefined &&
    request.options?.scorer !== undefined &&
    findReader(process.cwd()) === undefined
  ) {
    const seedFolder = (await import('./formats/loose/inputs.ts')).findSeedFolder();
    if (seedFolder !== undefined) return openFolder(seedFolder, request);
  }
  if (name === undefined) return openFolder(locateProblem(request), request, 'nearby');

  const isBare = !/[/\\.]/.test(name);
  if (isBare && isBuiltInName(name)) return openFolder(builtInFolder(name), request);

  const status = statSync(name, { throwIfNoEntry: false });
  if (status === undefined) {
    throw new UserError(
      `There is no ${isBare ? 'built-in problem, ' : ''}folder or file named "${name}".`,
      adviseOnName(name, isBare),
    );
  }

  if (!status.isDirectory()) return openFile(name, workFolder, request);
  return openFolder(realpathSync.native(name), request);
}
