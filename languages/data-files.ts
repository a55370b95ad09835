import type { Dirent } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, extname, sep } from 'node:path';
import { isWithin } from '../model/locations.ts';
import type { SourceJob } from './job.ts';
import { isSource } from './languages.ts';
import { resolveLinks } from './paths.ts';
import { isReport } from './report-file.ts';
import { isClutter, walkFolders } from './walk.ts';

const MOST_DATA_FOLDERS = 32;
/** Each file is a rule that every start-up pays for. Past this many, the program must name the file or its folder. */
const MOST_UNNAMED_DATA_FILES = 32;
const MOST_DATA_FILES = 1000;
const COMPILED_ENDING = /\.(exe|o|class|pyc)$/i;
/** Such a file may be a case of another problem, so it is data only if the program names it and it has no partner. */
const CASE_ENDING = /\.(in|out|ans)$/i;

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
