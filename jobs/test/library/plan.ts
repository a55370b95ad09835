import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { CASE_FOLDER } from '../../../problem/case-files/find.ts';
import { type FoundProblem, findProblems } from '../../../problem/find-problems.ts';
import { holdsAnsweredCases } from '../../../problem/formats/loose/read.ts';
import type { NamedSource } from '../../solution-sources.ts';
import { findValues, type Mark, nameProblem } from './marks.ts';

const GROUP_FOLDER = /^(subtask|group|batch|sample|secret|small|large)|^\d{1,2}$/i;

export interface MarkedSource extends NamedSource {
  readonly marks: readonly Mark[];
}

export interface LibrarySource extends MarkedSource {
  /** Its problem, or why it has none. */
  readonly problem: FoundProblem | UserError;
}

/** Which source is judged on which of the problems below a folder. */
export interface LibraryPlan {
  /** As the user wrote it. */
  readonly folder: string;
  readonly sources: readonly LibrarySource[];
  readonly ignoredNames: readonly string[];
}

function isCalled(path: string, url: string): boolean {
  return basename(path).toLowerCase() === nameProblem(url).toLowerCase();
}

function chooseProblem(
  { name, marks }: MarkedSource,
  folder: string,
  problems: readonly FoundProblem[],
): FoundProblem | UserError {
  const urls = findValues(marks, 'PROBLEM').filter(Boolean);
  const [url] = urls;
  if (url === undefined) {
    return new UserError(
      `${name} names no problem, so it was not judged.`,
      'Add #define PROBLEM "URL" or the comment "competitive-verifier: PROBLEM URL", or leave the file out.',
    );
  }
  if (urls.length > 1) return new UserError(`${name} names ${urls.join(' and ')}.`, 'Keep one problem.');

  const [first, ...rest] = problems.filter(({ relativePath }) => isCalled(relativePath, url));
  if (first === undefined) {
    return new UserError(
      `${name} names ${url}, and there is no problem called ${nameProblem(url)} below ${folder}.`,
      'Put it there in a folder of that name. Nothing is downloaded.',
    );
  }
  if (rest.length === 0) return first;

  const paths = [first, ...rest].map(({ relativePath }) => join(folder, relativePath));
  return new UserError(`${name} names ${url}, which may be ${paths.join(' or ')}.`, 'Keep one of them.');
}

/** The subfolders of a problem of loose cases look like problems too. */
function isOneProblem(folder: string, problems: readonly FoundProblem[], urls: readonly string[]): boolean {
  const isNamed = (path: string): boolean => urls.some((url) => isCalled(path, url));
  if (problems.some(({ isLoose, relativePath }) => !isLoose || isNamed(relativePath))) return false;

  const path = realpathSync.native(folder);
  if (isNamed(path) || CASE_FOLDER.test(basename(path)) || holdsAnsweredCases(path)) return true;
  return problems.every(({ relativePath }) => GROUP_FOLDER.test(basename(relativePath)));
}

/** Null where the folder is one problem, and not a collection of them. */
export function planLibrary(folder: string, marked: readonly MarkedSource[]): LibraryPlan | null {
  const problems = findProblems(folder);
  const urls = marked.flatMap(({ marks }) => findValues(marks, 'PROBLEM'));
  if (isOneProblem(folder, problems, urls)) return null;

  const isIgnored = ({ marks }: MarkedSource): boolean => findValues(marks, 'IGNORE').length > 0;
  const sources = marked
    .filter((source) => !isIgnored(source))
    .map((source): LibrarySource => ({ ...source, problem: chooseProblem(source, folder, problems) }));
  if (sources.length === 0)
    throw new UserError('Every source is marked IGNORE, so nothing was judged.', 'Name another source.');

  return { folder, sources, ignoredNames: marked.filter(isIgnored).map(({ name }) => name) };
}
