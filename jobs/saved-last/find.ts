import { realpathSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { listEntries } from '../../execution/real-paths.ts';
import { languageFilePath } from '../../languages/language-table.ts';
import { BUILT_IN_LANGUAGES } from '../../languages/languages.ts';
import { findOnPath } from '../../languages/search-path.ts';
import { hasSolutionName } from '../../languages/solution-names.ts';
import { readContentHead } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { isSameFile } from '../../model/file-system.ts';
import type { Language } from '../../model/language.ts';
import { displayPath } from '../../model/locations.ts';
import { listChoices } from '../../model/suggest.ts';
import { readTextFile } from '../../model/text-file.ts';
import { isBuiltInName } from '../../problem/built-in.ts';
import { CASE_FOLDER } from '../../problem/case-files/find.ts';
import { isSettingsPath } from '../../problem/file-kinds.ts';
import { readStem } from '../../problem/formats/loose/names.ts';
import { holdsCases } from '../../problem/formats/loose/read.ts';
import { findReader } from '../../problem/formats/recognize.ts';
import { isImported, isOneProgram, listProblemPrograms } from './roles.ts';
import { isTemplateCopy } from './template-copies.ts';

interface Search {
  readonly problem?: string;
  readonly allowRead?: readonly string[];
  /** The programs that flags name. */
  readonly otherPrograms: readonly string[];
  /** Of source files. */
  readonly endings: ReadonlySet<string>;
}

export interface FoundSolution {
  readonly path: string;
  /** Set where the solution's place alone would not lead to its problem. */
  readonly problem?: string;
  readonly notice: string;
}

/** An executable of any format has a zero byte this early, and a script has none. */
const BINARY_HEAD_BYTES = 256;

/** A folder that is closed to the user holds no solution of theirs. */
function listPaths(folder: string): string[] {
  return listEntries(folder).map(({ name }) => join(folder, name));
}

function isReachableFolder(path: string): boolean {
  return tryStat(path)?.isDirectory() === true;
}

function listSources(folder: string, { endings }: Search): string[] {
  return listPaths(folder).filter(
    (path) => endings.has(extname(path)) && hasSolutionName(path) && tryStat(path)?.isFile(),
  );
}

function holdsProblem(folder: string): boolean {
  return !CASE_FOLDER.test(basename(folder)) && (findReader(folder) !== undefined || holdsCases(folder));
}

function findProblemFolder({ problem }: Search): string | null {
  if (problem === undefined || isBuiltInName(problem)) return null;
  const folder = isSettingsPath(problem) ? dirname(problem) : problem;
  return isReachableFolder(folder) ? resolve(folder) : null;
}

async function hasOtherRole(path: string, search: Search): Promise<boolean> {
  const folder = realpathSync.native(findProblemFolder(search) ?? dirname(path));
  const programs = [...search.otherPrograms, ...(await listProblemPrograms(folder, search.allowRead ?? []))];
  return programs.some((program) => isSameFile(program, path));
}

async function pickSavedLast(paths: readonly string[], search: Search): Promise<string | null> {
  const newestFirst = paths
    .filter((path) => !isTemplateCopy(path))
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

/** For a problem that was asked for, and has no other source than a copy of the template. */
async function findLoneCopy(paths: readonly string[], search: Search): Promise<FoundSolution | null> {
  const copies: string[] = [];
  for (const path of paths.filter(isTemplateCopy)) if (!(await hasOtherRole(path, search))) copies.push(path);

  const [only, other] = copies.map(displayPath);
  if (only === undefined || other !== undefined) return null;
  return { path: only, problem: search.problem, notice: `Took ${only}, which is still the template.` };
}

/** A contest's folder is searched with its problems' folders. */
async function findUnnamed(search: Search): Promise<FoundSolution | null> {
  const current = process.cwd();
  const mayBeContest = search.problem === undefined && findReader(current) === undefined;
  const nested = (mayBeContest ? listPaths(current) : [])
    .filter((path) => !basename(path).startsWith('.') && isReachableFolder(path))
    .flatMap((folder) => {
      const sources = listSources(folder, search);
      return sources.length > 0 && holdsProblem(folder) ? sources : [];
    });

  const problemFolder = findProblemFolder(search);
  const path =
    (await pickSavedLast([...listSources(current, search), ...nested], search)) ??
    (problemFolder && (await pickSavedLast(listSources(problemFolder, search), search)));
  if (path) return { path, notice: `Took ${path}, the source saved last.` };
  if (nested.length === 0) return findLoneCopy(listSources(problemFolder ?? current, search), search);
  if (!nested.every(isTemplateCopy)) return null;

  throw new UserError(
    "No solution was named, and every problem's source is still the template.",
    `Edit and save one, or name its problem, such as ${basename(dirname(nested[0] ?? ''))}.`,
  );
}

/** The folder of that name, or else the only one that differs from it in letter case. */
function findFolder(name: string): string | null {
  if (isReachableFolder(name)) return resolve(name);
  const wanted = resolve(name);
  const [only = null, other] = listPaths(dirname(wanted)).filter(
    (path) => path.toLowerCase() === wanted.toLowerCase() && isReachableFolder(path),
  );
  return other === undefined ? only : null;
}

/** Whether a folder stands for a problem's source, for a whole program, or for neither, as one of cases alone does. */
function classifyFolder(folder: string, search: Search): 'problem' | 'program' | 'neither' {
  const entries = listPaths(folder);
  if (entries.length > 0 && findReader(folder) !== undefined) return 'problem';
  if (entries.length > 0 && search.problem === undefined && holdsProblem(folder))
    return isOneProgram(folder, search.endings) ? 'program' : 'problem';

  // An entry with no ending is a subfolder or a script, such as `run`.
  const mayBeCode = (path: string): boolean => extname(path) === '' || search.endings.has(extname(path));
  return entries.some(mayBeCode) ? 'program' : 'neither';
}

/** The sources that bear the name, as a.cpp does `a`. */
function listNamesakes(name: string, search: Search): string[] {
  return listSources(dirname(resolve(name)), search).filter(
    (path) => readStem(path) === basename(name).toLowerCase(),
  );
}

async function findNamesake(name: string, search: Search): Promise<FoundSolution | null> {
  const path = await pickSavedLast(listNamesakes(name, search), search);
  return path === null ? null : { path, problem: search.problem, notice: `Took ${path} for ${name}.` };
}

async function findInProblemFolder(name: string, folder: string, given: Search): Promise<FoundSolution> {
  const shown = displayPath(folder);
  // With `./`, a folder is never taken for the built-in problem of that name.
  const problem = given.problem ?? (shown === folder || shown === '.' ? shown : `.${sep}${shown}`);
  const search = { ...given, problem };

  const path = await pickSavedLast(listSources(folder, search), search);
  if (path !== null) return { path, problem, notice: `Took ${path}, the source saved last in ${shown}.` };
  const fallback =
    (await findNamesake(name, search)) ??
    (await findLoneCopy([...listSources(folder, search), ...listNamesakes(name, search)], search));
  if (fallback !== null) return fallback;

  throw new UserError(
    `${shown} holds a problem, but no source that looks like its solution.`,
    'Save one there, or name its file. A reference, generator, checker or template is taken only by name.',
  );
}

/** A name that is no problem's folder below this one. It may be this folder's own, as in `cd a; judgekit test a`. */
async function findByName(name: string, search: Search): Promise<FoundSolution | null> {
  const found =
    (await findNamesake(name, search)) ?? (await findLoneCopy(listNamesakes(name, search), search));
  const current = process.cwd();
  const isCurrentProblem = name.toLowerCase() === basename(current).toLowerCase() && holdsProblem(current);
  return found ?? (isCurrentProblem ? findUnnamed(search) : null);
}

/** A compiled `a` may be left over from an earlier version of problem a's source, whose verdict it must not pass for. */
function explainExecutable(name: string, search: Search): FoundSolution | null {
  if (!readContentHead({ kind: 'file', path: name }, BINARY_HEAD_BYTES).includes(0)) return null;

  const folder = findFolder(name);
  const sources = [...listNamesakes(name, search), ...(folder === null ? [] : listSources(folder, search))];
  const builtMs = tryStat(name)?.mtimeMs ?? 0;
  const newer = sources.filter((path) => (tryStat(path)?.mtimeMs ?? 0) > builtMs).map(displayPath);
  if (newer.length > 0) {
    throw new UserError(
      `It is not clear which solution is meant: the executable ${name} is older than ${listChoices(newer)}.`,
      `Name the source, or write .${sep}${name} for the executable.`,
    );
  }

  const passedOver = listChoices(sources.map(displayPath));
  return sources.length === 0
    ? null
    : { path: name, notice: `Took the executable ${name}, not ${passedOver}.` };
}

/** The endings of the built-in languages and of the user's own. */
async function listSourceEndings(): Promise<Set<string>> {
  const path = languageFilePath();
  const languages =
    tryStat(path) === null
      ? BUILT_IN_LANGUAGES
      : (await import('../../languages/language-file.ts')).parseLanguageFile(readTextFile(path), path);

  // A stray file in a rarer language is no candidate on a machine that could not run it.
  const isUsable = (language: Language): boolean =>
    language.habits === undefined || language.programs.some((name) => findOnPath(name) !== null);
  return new Set(languages.filter(isUsable).flatMap(({ extensions }) => extensions));
}

/** The source that is meant by no name at all, or by a problem's. Null leaves the name to stand for itself. */
export async function findSolution(
  name: string | undefined,
  given: Omit<Search, 'endings'>,
): Promise<FoundSolution | null> {
  const search = { ...given, endings: await listSourceEndings() };
  if (name === undefined) return findUnnamed(search);
  if (tryStat(name)?.isFile()) return explainExecutable(name, search);

  const folder = findFolder(name);
  const kind = folder === null ? 'neither' : classifyFolder(folder, search);
  if (folder === null || kind === 'neither') return findByName(name, search);
  if (kind === 'problem') return findInProblemFolder(name, folder, search);

  const path = displayPath(folder);
  return isReachableFolder(name) ? null : { path, notice: `Took ${path} for ${name}.` };
}
