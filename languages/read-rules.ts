import type { Dirent } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, extname, relative, sep } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { cacheFolder, isWithin } from '../model/locations.ts';
import type { BuildContext, SourceJob, Submission } from './job.ts';
import { isSource } from './languages.ts';
import { isInstalledPackage, isWithinAny, resolveFolderLinks, resolveLinks } from './reach.ts';
import { isReport } from './report-file.ts';
import { isClutter, walkFolders } from './walk.ts';

const MOST_DATA_FOLDERS = 32;
/** Each file is a rule that every start-up pays for. Past this many, the program must name the file or its folder. */
const MOST_UNNAMED_DATA_FILES = 32;
const MOST_DATA_FILES = 1000;
const MOST_TOOL_FOLDERS = 500;
/** Hiding one file takes a rule for each of its neighbours, so a source among more than these stays readable. */
const MOST_NEIGHBOURS = 200;
const COMPILED_ENDING = /\.(exe|o|class|pyc)$/i;
/** Such a file may be a case of another problem, so it is data only if the program names it and it has no partner. */
const CASE_ENDING = /\.(in|out|ans)$/i;
/** A problem may have thousands of files, so only those with these endings are opened to look for reports. */
const REPORT_ENDING = /\.(json|xml|html?|csv|log)$/i;
/** A tool whose text has one of these may run or load a source that its toolchain cannot tell us of. */
const RUNS_OTHER_CODE =
  /\b(subprocess|runpy|importlib|__import__|child_process|worker_threads|ProcessBuilder|process::Command|os\/exec)\b|\b(system|popen|exec\w{0,3}|eval)\s*\(/;

/** An import of a name that is not one plain string, which no toolchain can follow. */
export const COMPUTED_IMPORT =
  /(?:\b(?:import_module|__import__)|(?<![.\w])(?:require|import))\((?!\s*(['"])[^'"]*\1\s*[,)])/;

/** Whether `text` has the file's name as a word. A name with no ending must open a string or follow a slash. */
export function mentionsFile(text: string, path: string): boolean {
  const name = basename(path);
  const opening = name.includes('.') ? /[^\w.-]/ : /["'`/\\]/;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (opening.test(text[at - 1] ?? '/') && !/[\w.-]/.test(text[at + name.length] ?? ' ')) return true;
  }
  return false;
}

export function locateSubmission(givenPath: string): Submission {
  const isFolder = tryStat(givenPath)?.isDirectory();
  const path = isFolder ? resolveLinks(givenPath) : resolveFolderLinks(givenPath);
  return { path, folder: isFolder ? path : dirname(path) };
}

/**
 * Whether the program at `ownPath` may include or import a file. It may have code from anywhere, and other files
 * from its own, the current and the granted folders. Of what is hidden it may have only itself, and the code in a
 * hidden folder that it lies in, as a setter's solutions do.
 */
export function createImportRule(
  context: BuildContext,
  ownPath: string,
  grantedPaths: readonly string[],
): (path: string) => boolean {
  const { launcher, languages, secrets, settings } = context;
  let foreignFolders: string[] | undefined;

  return (path): boolean => {
    const realPath = resolveLinks(path);
    if (!launcher.confines || realPath === resolveLinks(ownPath)) return true;

    const isCode = isSource(languages, realPath) || isInstalledPackage(realPath);
    const cover = secrets.findCover(realPath);
    if (cover !== null) return isWithin(ownPath, cover) && (isCode || isWithin(realPath, ownPath));
    if (isWithinAny(realPath, settings.readablePaths.map(resolveLinks)) && settings.role === 'solution')
      return true;

    foreignFolders ??= context.submissions
      .map(({ folder }): string => folder)
      .filter((folder): boolean => !isWithin(ownPath, folder) && !isWithin(folder, ownPath));
    if (isWithinAny(realPath, foreignFolders) || basename(realPath).startsWith('.')) return false;

    const isBelow = (folder: string): boolean =>
      isWithin(realPath, folder) && !`${sep}${relative(folder, realPath)}`.includes(`${sep}.`);
    const folders = [dirname(ownPath), process.cwd(), ...grantedPaths, ...settings.readablePaths];
    return isCode || (folders.map(resolveLinks).some(isBelow) && !isReport(realPath));
  };
}

/** In such a folder, a file beside the program is as likely to be private or somebody else's as to be its data. */
function isSharedFolder(job: SourceJob): boolean {
  const { ownFolder, ownPath } = job.sources;
  return (
    isWithin(resolveLinks(homedir()), ownFolder) ||
    [tmpdir(), '/tmp', '/var/tmp', '/dev/shm'].map(resolveLinks).includes(ownFolder) ||
    job.submissions.some(({ path }): boolean => path !== ownPath && isWithin(path, ownFolder))
  );
}

function hasPartner(name: string, entries: readonly Dirent[]): boolean {
  const stem = name.replace(CASE_ENDING, '');
  return entries.some(
    (other) =>
      other.name !== name && CASE_ENDING.test(other.name) && other.name.replace(CASE_ENDING, '') === stem,
  );
}

/** The data files below a source file's folder. `usedPaths` are the program's sources, and `text` is what they say. */
export function findDataFiles(job: SourceJob, usedPaths: readonly string[], text: string): string[] {
  const { ownFolder, namedPath } = job.sources;
  if (namedPath === null || isSharedFolder(job)) return [];

  const isNamed = (path: string): boolean => mentionsFile(text, path);
  // Any module that it would be allowed to import by name may be the one whose name it computes.
  const computesImports = /\.(py|[cm]?js)$/.test(namedPath) && COMPUTED_IMPORT.test(text);
  const mayBeImported = (path: string): boolean =>
    computesImports && extname(path) === extname(namedPath) && job.sources.mayImport(path);

  const paths: string[] = [];
  walkFolders(ownFolder, MOST_DATA_FOLDERS, (folder, entries): string[] => {
    const isAnotherProgram =
      folder !== ownFolder &&
      !(computesImports && text.includes(basename(folder))) &&
      !usedPaths.some((path): boolean => isWithin(path, folder)) &&
      entries.some(({ name }): boolean => isSource(job.languages, name));
    if (isAnotherProgram) return [];

    const subfolders: string[] = [];
    for (const entry of entries) {
      const { name } = entry;
      if (COMPILED_ENDING.test(name) || isClutter(name) || name === 'node_modules') continue;
      if (CASE_ENDING.test(name) && (!isNamed(name) || hasPartner(name, entries))) continue;
      const path = folder + sep + name;
      const isData = entry.isFile() && (!isSource(job.languages, name) || mayBeImported(path));
      if ((isData || entry.isDirectory()) && job.secrets.findCover(path) === null)
        (isData ? paths : subfolders).push(path);
    }
    return [...new Set([...subfolders.filter(isNamed), ...subfolders])];
  });

  const liesInNamedFolder = (path: string): boolean => dirname(path) !== ownFolder && isNamed(dirname(path));
  const chosenPaths =
    paths.length <= MOST_UNNAMED_DATA_FILES
      ? paths
      : [...new Set([...paths.filter(isNamed), ...paths.filter(liesInNamedFolder)])].slice(
          0,
          MOST_DATA_FILES,
        );
  return chosenPaths.filter((path): boolean => !isReport(path)).sort();
}

export interface Exclusions {
  /** For the program's `Access`. */
  readonly hiddenPaths: readonly string[];
  /** What its fingerprint leaves out; null where it is not known what the program can read. */
  readonly unreadPaths: readonly string[] | null;
}

/**
 * What a tool is kept from in the folders that it may read: dot-files, reports, and sources that it has no use for.
 * So writing a report or editing a solution leaves generated cases valid.
 * `text` is that of its sources; null if its imports are not known.
 */
function findToolExclusions(
  { settings, languages, secrets }: BuildContext,
  grantedPaths: ReadonlySet<string>,
  text: string | null,
): { paths: string[]; isComplete: boolean } {
  const clutterPaths: string[] = [];
  const sourcePaths: string[] = [];

  function visit(folder: string, entries: Dirent[]): string[] {
    const subfolders: string[] = [];
    for (const entry of entries) {
      const { name } = entry;
      const path = folder + sep + name;
      // To hide a link would hide its target.
      if (entry.isSymbolicLink() || name === 'node_modules' || grantedPaths.has(path)) continue;
      if (isClutter(name) || (REPORT_ENDING.test(name) && isReport(path))) clutterPaths.push(path);
      else if (entry.isDirectory()) subfolders.push(path);
      else if (entries.length <= MOST_NEIGHBOURS && isSource(languages, name)) sourcePaths.push(path);
    }
    return subfolders.filter((path): boolean => secrets.findCover(path) === null);
  }

  const walks = settings.readablePaths.map((root) =>
    walkFolders(resolveLinks(root), MOST_TOOL_FOLDERS, visit),
  );
  const isComplete = walks.every(Boolean);
  const keepsSources = !isComplete || text === null || RUNS_OTHER_CODE.test(text);
  const unusedPaths = keepsSources ? [] : sourcePaths.filter((path): boolean => !mentionsFile(text, path));
  return { paths: [...clutterPaths, ...unusedPaths], isComplete };
}

/** What a program may not read inside its readable folders. Its toolchain and its libraries stay whole. */
export function findExclusions(
  context: BuildContext,
  {
    toolchainPaths,
    libraryPaths,
    rivalPaths = [],
  }: Record<'toolchainPaths' | 'libraryPaths', readonly string[]> & { rivalPaths?: readonly string[] },
  text: string | null,
): Exclusions {
  const { settings, launcher, workFolder } = context;
  const { paths, isComplete } =
    settings.role === 'tool'
      ? findToolExclusions(context, new Set([...toolchainPaths, ...libraryPaths].map(resolveLinks)), text)
      : { paths: rivalPaths, isComplete: true };

  // The launcher prepares each list of hidden paths once, so an unchanged one is handed on as it is.
  const hiddenPaths = paths.length === 0 ? settings.hiddenPaths : [...settings.hiddenPaths, ...paths];
  const isKnown = launcher.confines && isComplete;
  return {
    hiddenPaths,
    unreadPaths: isKnown ? [...hiddenPaths, ...toolchainPaths, workFolder, cacheFolder()] : null,
  };
}
