import { basename, join, posix } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TestCase } from '../../../model/problem.ts';
import { quoteWord } from '../../../model/shell-words.ts';
import { listChoices } from '../../../model/suggest.ts';
import { findReader } from '../recognize.ts';
import { showFolder } from './choose.ts';
import { isCommonName, isSourceFile, readStem } from './names.ts';

const PACKAGE_FILE =
  /\/(judgekit\.ya?ml|problem\.(xml|yaml)|domjudge-problem\.ini|info\.toml|config\.(ya?ml|ini))$/i;
const OWN_CASE_FOLDER = /^(tests?|testcases|testdata|data|samples?)$/i;
/** As contests and USACO's downloads name the folder of a problem. */
const PROBLEM_FOLDER =
  /^(prob(lem)?[-_ ]?([a-z]|\d+)|task[-_ ]?[a-z])(?![a-z])|_(bronze|silver|gold|platinum)(_|$)/i;

export class NestedProblemsError extends UserError {}

/** The folders above a relative path, from the top. */
function listAncestors(path: string): string[] {
  const parts = path.split('/').slice(0, -1);
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'));
}

/** The folders that hold cases, at any depth. */
export function listCaseFolders(cases: readonly TestCase[]): Set<string> {
  const parents = new Set(cases.map(({ name }) => name.slice(0, name.lastIndexOf('/') + 1)));
  return new Set([...parents].flatMap(listAncestors));
}

/** Finds the subfolders that are problems of their own, and not groups of cases. */
function findProblemFolders(
  folder: string,
  caseFolders: ReadonlySet<string>,
  otherPaths: readonly string[],
): string[] {
  const solved = new Set(
    otherPaths
      .filter((path) => isSourceFile(path) && !readStem(path).startsWith('gen'))
      .map((path) => posix.dirname(path)),
  );
  const withCaseFolder = new Set(
    [...caseFolders]
      .filter((path) => OWN_CASE_FOLDER.test(posix.basename(path)))
      .map((path) => posix.dirname(path)),
  );
  const holdsGroups = OWN_CASE_FOLDER.test(basename(folder));

  return [...caseFolders].filter((path) => {
    const name = posix.basename(path).toLowerCase();
    if (OWN_CASE_FOLDER.test(name)) return false;
    if (withCaseFolder.has(path) || PROBLEM_FOLDER.test(name)) return true;
    if (solved.has(path) && !isCommonName(name)) return true;
    return !holdsGroups && /^[a-z]$/i.test(path);
  });
}

/** Refuses to pool the cases of several problems, or to read a package below the folder as loose cases. */
export function refuseNestedProblems(
  folder: string,
  cases: readonly TestCase[],
  otherPaths: readonly string[],
  isChosenByHand: boolean,
): void {
  const caseFolders = listCaseFolders(cases);
  if (caseFolders.size <= 1 && !otherPaths.some((path) => path.includes('/'))) return;

  const packages = otherPaths
    .filter((path) => PACKAGE_FILE.test(path))
    .map((path) => posix.dirname(path))
    .filter((path) => findReader(join(folder, path)) !== undefined);
  const plain = isChosenByHand ? [] : findProblemFolders(folder, caseFolders, otherPaths);

  const all = new Set([...packages, ...plain]);
  const outermost = [...all].filter((path) => !listAncestors(path).some((above) => all.has(above))).sort();
  const inner = plain.filter((path) => !plain.some((other) => other.startsWith(`${path}/`))).sort();
  const choices = outermost.length < 2 && packages.length === 0 ? inner : outermost;
  const takesPackage = packages.some((path) => cases.length === 0 || caseFolders.has(path));
  if (!takesPackage && (choices.length < 2 || plain.length < 2)) return;

  const flags = listChoices(choices.map((path) => `-p ${quoteWord(displayPath(join(folder, path)))}`));
  throw new NestedProblemsError(
    `There ${choices.length > 1 ? 'are several problems' : 'is a problem with a folder of its own'} in ${showFolder(folder)}: ${listChoices(choices)}.`,
    `Name one: ${flags}.${takesPackage ? '' : " If they are groups of one problem, add --case '*'."}`,
  );
}
