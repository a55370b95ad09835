import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { isFolder } from '../../../model/file-system.ts';
import { displayPath, isWithin } from '../../../model/locations.ts';
import { quoteWord } from '../../../model/shell-words.ts';
import { listChoices } from '../../../model/suggest.ts';
import { CASE_FOLDER } from '../../case-files/find.ts';
import { findReader } from '../recognize.ts';
import { holdsCases, readLooseProblem } from './read.ts';
import type { LooseRequest } from './request.ts';

/** The nearest folder around a solution that holds a problem, short of the current one. */
function findOwnFolder(solutionPath: string, current: string): string | null {
  const status = statSync(solutionPath, { throwIfNoEntry: false });
  if (status === undefined) return null;

  let folder = status.isDirectory() ? solutionPath : dirname(solutionPath);
  for (; folder !== current; folder = dirname(folder)) {
    if (!CASE_FOLDER.test(basename(folder)) && (findReader(folder) || holdsCases(folder))) return folder;
    if (!isWithin(folder, current)) break;
  }
  return null;
}

function hasCasesFor(folder: string, request: LooseRequest): boolean {
  try {
    return readLooseProblem(folder, 'nearby', { solutionPaths: request.solutionPaths }).groups.length > 0;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The numbered folders of a contest are refused as cases, and are no rival to one of themselves.
    return holdsCases(folder, false);
  }
}

/** Where the problem is when none is named: here, or with the solution, as in a/main.cpp and a/test/. */
export function locateProblem(request: LooseRequest): string {
  const current = process.cwd();
  const { solutionPaths = [] } = request;
  if (solutionPaths.every((path) => dirname(path) === current && !isFolder(path))) return current;
  if (findReader(current) !== undefined) return current;

  const ownFolders = new Set(solutionPaths.map((path) => findOwnFolder(path, current)));
  const found = [...ownFolders].filter((folder) => folder !== null);
  if (found.length === 0) return current;

  const hasCasesHere = hasCasesFor(current, request);
  // In a class, a student who hands in cases of their own is still judged on everybody's.
  if (hasCasesHere && ownFolders.has(null)) return current;
  if (!hasCasesHere && ownFolders.size === 1 && found[0] !== undefined) return found[0];

  const choices = [...(hasCasesHere ? [current] : []), ...found].map(displayPath);
  throw new UserError(
    `It is not clear which cases are for ${listChoices(solutionPaths.map(displayPath))}: there are some in ${listChoices(choices)}.`,
    `Judge one problem at a time, and name it: ${listChoices(choices.map((folder) => `-p ${quoteWord(folder)}`))}.`,
  );
}
