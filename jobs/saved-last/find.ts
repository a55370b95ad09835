import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { errorCode, UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import { builtInNames } from '../../problem/built-in.ts';
import { CASE_FOLDER } from '../../problem/case-files/find.ts';
import { listChoices } from '../../problem/formats/loose/choose.ts';
import { isSourceFile, readStem } from '../../problem/formats/loose/names.ts';
import { holdsCases } from '../../problem/formats/loose/read.ts';
import { findReader } from '../../problem/formats/recognize.ts';
import { isSameFile } from '../own-reference.ts';
import { hasSolutionName } from './names.ts';
import { isImported, isOneProgram, listProblemPrograms } from './roles.ts';

interface Search {
  readonly problem?: string;
  readonly allowRead?: readonly string[];
  /** The programs that flags name. */
  readonly otherPrograms: readonly string[];
}

export interface FoundSolution {
  readonly path: string;
  /** Set where the solution's place alone would not lead to its problem. */
  readonly problem?: string;
  readonly notice: string;
}

function isFolder(path: string): boolean {
  return tryStat(path)?.isDirectory() === true;
}

/** A folder that is closed to the user holds no solution of theirs. */
function listEntries(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch (error) {
    if (['EACCES', 'EPERM', 'ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) return [];
    throw error;
  }
}

function listSources(folder: string): string[] {
  return listEntries(folder).filter((path) => hasSolutionName(path) && tryStat(path)?.isFile());
}

function holdsProblem(folder: string): boolean {
  return !CASE_FOLDER.test(basename(folder)) && (findReader(folder) !== undefined || holdsCases(folder));
}

function findProblemFolder({ problem }: Search): string | null {
  if (problem === undefined || builtInNames().includes(problem)) return null;
  const folder = /\.(ya?ml|xml)$/i.test(problem) ? dirname(problem) : problem;
  return isFolder(folder) ? resolve(folder) : null;
}

async function hasOtherRole(path: string, search: Search): Promise<boolean> {
  const folder = realpathSync.native(findProblemFolder(search) ?? dirname(path));
  const programs = [...search.otherPrograms, ...(await listProblemPrograms(folder, search.allowRead ?? []))];
  return programs.some((program) => isSameFile(program, path));
}

async function pickSavedLast(paths: readonly string[], search: Search): Promise<string | null> {
  const newestFirst = paths
    .map((path) => ({ path, savedMs: tryStat(path)?.mtimeMs ?? 0 }))
    .sort((left, right) => right.savedMs - left.savedMs);

  const latest: typeof newestFirst = [];
  for (const file of newestFirst) {
    if (file.savedMs < (latest[0]?.savedMs ?? 0)) break;
    const isLinkToTaken = latest.some(({ path }) => isSameFile(path, file.path));
    if (!isLinkToTaken && !isImported(file.path, paths) && !(await hasOtherRole(file.path, search)))
      latest.push(file);
  }

  const names = latest.map(({ path }) => displayPath(path));
  if (names.length <= 1) return names[0] ?? null;
  throw new UserError(
    `It is not clear which solution is meant: ${listChoices(names)} were saved at the same moment.`,
    'Name one, or save it again.',
  );
}

/** A contest's folder is searched with its problems' folders. */
async function findUnnamed(search: Search): Promise<FoundSolution | null> {
  const current = process.cwd();
  const mayBeContest = search.problem === undefined && findReader(current) === undefined;
  const nested = (mayBeContest ? listEntries(current) : [])
    .filter((path) => !basename(path).startsWith('.') && isFolder(path))
    .flatMap((folder) => {
      const sources = listSources(folder);
      return sources.length > 0 && holdsProblem(folder) ? sources : [];
    });

  const problemFolder = findProblemFolder(search);
  const path =
    (await pickSavedLast([...listSources(current), ...nested], search)) ??
    (problemFolder && (await pickSavedLast(listSources(problemFolder), search)));
  return path ? { path, notice: `Took ${path}, the source saved last.` } : null;
}

/** The folder of that name, or else the only one that differs from it in letter case. */
function findFolder(name: string): string | null {
  if (isFolder(name)) return resolve(name);
  const wanted = resolve(name);
  const [only = null, other] = listEntries(dirname(wanted)).filter(
    (path) => path.toLowerCase() === wanted.toLowerCase() && isFolder(path),
  );
  return other === undefined ? only : null;
}

async function findOfProblem(name: string, search: Search): Promise<FoundSolution | null> {
  const folder = findFolder(name);
  const inside = folder === null ? [] : listEntries(folder);
  const isPackage = inside.length > 0 && folder !== null && findReader(folder) !== undefined;
  const isLoose = !isPackage && folder !== null && search.problem === undefined && holdsProblem(folder);
  if (folder !== null && !isPackage && (!isLoose || isOneProgram(folder))) {
    // A program's folder is judged whole, and needs finding only where it was named in another letter case.
    const path = displayPath(folder);
    if (isFolder(name) && (isLoose || inside.some((one) => isSourceFile(one) || !/\.\w+$/.test(one))))
      return null;
    if (!isFolder(name)) return { path, notice: `Took ${path} for ${name}.` };
  }

  const shown = folder === null ? null : displayPath(folder);
  // With `./`, a folder is never taken for the built-in problem of that name.
  const ownProblem = shown === folder || shown === '.' ? shown : `.${sep}${shown}`;
  const problem = search.problem ?? (isPackage || isLoose ? (ownProblem ?? undefined) : undefined);
  const own = folder && (await pickSavedLast(listSources(folder), { ...search, problem }));
  if (own) return { path: own, problem, notice: `Took ${own}, the source saved last in ${shown}.` };

  const namesakes = listSources(dirname(resolve(name))).filter(
    (path) => readStem(path) === basename(name).toLowerCase(),
  );
  const beside = await pickSavedLast(namesakes, { ...search, problem });
  if (beside !== null) return { path: beside, problem, notice: `Took ${beside} for ${name}.` };
  if (!isPackage && !isLoose) return null;

  throw new UserError(
    `${shown} holds a problem, but no source that looks like its solution.`,
    'Save one there, or name its file. A reference, generator, checker or template is taken only by name.',
  );
}

/** The source that is meant by no name at all, or by a problem's. Null leaves the name to stand for itself. */
export function findSolution(name: string | undefined, search: Search): Promise<FoundSolution | null> {
  return name === undefined ? findUnnamed(search) : findOfProblem(name, search);
}
