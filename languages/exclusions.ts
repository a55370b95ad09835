import type { Dirent } from 'node:fs';
import { sep } from 'node:path';
import { cacheFolder } from '../model/locations.ts';
import { mentionsFile } from './data-files.ts';
import type { BuildContext } from './job.ts';
import { isSource } from './languages.ts';
import { resolveLinks } from './paths.ts';
import { isReport } from './report-file.ts';
import { isClutter, walkFolders } from './walk.ts';

const MOST_TOOL_FOLDERS = 500;
/** Hiding one file takes a rule for each of its neighbours, so a source among more than these stays readable. */
const MOST_NEIGHBOURS = 200;
/** A problem may have thousands of files, so only those with these endings are opened to look for reports. */
const REPORT_ENDING = /\.(json|xml|html?|csv|log)$/i;
/** A tool whose text has one of these may run or load a source that its toolchain cannot tell us of. */
const RUNS_OTHER_CODE =
  /\b(subprocess|runpy|importlib|__import__|child_process|worker_threads|ProcessBuilder|process::Command|os\/exec)\b|\b(system|popen|exec\w{0,3}|eval)\s*\(/;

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
