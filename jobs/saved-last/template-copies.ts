// A copy of the template that nobody has worked on is no solution, however new the file is.
import { readFileSync, utimesSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { languageFilePath } from '../../languages/language-table.ts';

/** Long before any contest, and a time that every file system can store. */
const UNTOUCHED_MS = Date.UTC(2000, 0, 1);

/** Backdates a fresh copy. The first save removes the mark, and it holds even if the template is changed or moved. */
export function markAsTemplateCopy(path: string): void {
  utimesSync(path, new Date(), new Date(UNTOUCHED_MS));
}

/** Whether a source still has that mark, or equals the template of its folder, its contest or the user. */
export function isTemplateCopy(path: string): boolean {
  const status = tryStat(path);
  if (status === null) return false;
  if (status.mtimeMs === UNTOUCHED_MS) return true;

  return [dirname(path), dirname(dirname(path)), dirname(languageFilePath())]
    .flatMap((folder) => ['template', 'Template'].map((stem) => join(folder, stem + extname(path))))
    .filter((template) => tryStat(template)?.isFile() && tryStat(template)?.size === status.size)
    .some((template) => readFileSync(template).equals(readFileSync(path)));
}
