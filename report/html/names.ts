import type { SolutionResult } from '../../model/result.ts';
import { type Markup, markup } from '../markup.ts';

/** A solution that was given with `-c` is named by its command, which may hold a path but lies in no folder. */
const COMMAND = /^[^\\/]*\s|\s[-./]/;

/** The folder in which all the solutions lie, with its last slash. The page names it once, and not in every row. */
export function findSharedFolder(solutions: readonly SolutionResult[]): string {
  let folder = (solutions[0]?.name ?? '').replace(/[^\\/]*$/, '');
  while (!solutions.every(({ name }) => name.startsWith(folder) && name !== folder) && folder !== '')
    folder = folder.replace(/[^\\/]*[\\/]$/, '');
  return COMMAND.test(folder) ? '' : folder;
}

/** Lets a long path wrap after a slash or an underscore, and not in the middle of a word. */
export function allowBreaks(text: string): Markup[] {
  return text.split(/(?<=[/_])(?=\D)/).map((part, index) => markup`${index > 0 && markup`<wbr>`}${part}`);
}
