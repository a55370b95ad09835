import { basename, dirname, relative, sep } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { isWithin } from '../model/locations.ts';
import type { BuildContext, Submission } from './job.ts';
import { isSource } from './languages.ts';
import { isInstalledPackage, isWithinAny, resolveFolderLinks, resolveLinks } from './paths.ts';
import { isReport } from './report-file.ts';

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
