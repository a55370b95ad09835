import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readHeadText } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { isFolder } from '../../../model/file-system.ts';
import { isWithin } from '../../../model/locations.ts';
import type { Expectation, KnownSolution, UnsortedSolution } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/result.ts';
import { findNearestWord, suggestWord } from '../../../model/suggest.ts';
import { sortNaturally } from '../../case-files/natural-order.ts';
import { isStrayFile } from '../../case-files/pair.ts';
import { walkFiles } from '../../case-files/walk.ts';
import { ANY_VERDICT, type Claims } from './claims.ts';

export interface SolutionFolders {
  readonly solutions: readonly KnownSolution[];
  readonly secretPaths: readonly string[];
  readonly unsortedSolutions: readonly UnsortedSolution[];
}

/** A solution in each folder must get one of these verdicts on some case. It may pass the other cases. */
const FAILURES_BY_FOLDER: ReadonlyMap<string, readonly Verdict[]> = new Map([
  ['accepted', []],
  ['wrong_answer', ['WA']],
  ['time_limit_exceeded', ['TLE']],
  ['run_time_error', ['RE', 'MLE']],
  ['memory_limit_exceeded', ['MLE']],
  ['output_limit_exceeded', ['OLE']],
  ['compile_error', ['CE']],
]);

const PARTIAL_FOLDER = 'partial';
const NOT_A_SOLUTION = /^_|\.(h|hh|hpp|hxx|inc|d\.ts|md|txt|json|in|out|ans|o|class|pyc)$/i;
const COMMENT_BYTES = 16 * 1024;

function mayBeSolution(name: string): boolean {
  return !isStrayFile(name) && !NOT_A_SOLUTION.test(name);
}

function listCandidates(folder: string): string[] {
  return sortNaturally(readdirSync(folder).filter(mayBeSolution), (name) => name);
}

/** The source files of a solution, which is one file or a folder of them. */
function listSources(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = walkFiles(path).paths.filter((name) => name.split('/').every(mayBeSolution));
  return sortNaturally(names, (name) => name).map((name) => join(path, name));
}

/** Reads the opt-in groups that a source file asks for in a `judgekit-groups:` comment. */
function readExtraGroups(path: string): string[] {
  const head = readHeadText({ kind: 'file', path }, COMMENT_BYTES);
  return /judgekit-groups:(.*)/.exec(head)?.[1]?.match(/[\p{L}\p{N}][\p{L}\p{N}_.-]*/gu) ?? [];
}

function normalizeFolderName(folderName: string): string {
  return folderName.toLowerCase().replace(/[- ]/g, '_');
}

function readSolution(
  root: string,
  name: string,
  expectation: Expectation,
  claims: readonly Claims[],
): KnownSolution {
  const claimed = claims.filter(({ path }) => path === name).flatMap(({ expectations }) => expectations);
  return {
    name,
    source: { kind: 'path', path: join(root, name) },
    expectations: [expectation, ...claimed],
    extraGroups: [
      ...listSources(join(root, name)).flatMap(readExtraGroups),
      ...claimed.flatMap(({ cases }) => cases ?? []),
    ],
  };
}

function refuseUnknownClaims(claims: readonly Claims[], names: readonly string[]): void {
  const unknown = claims.find(({ path }) => !names.includes(path));
  if (unknown === undefined) return;
  throw new UserError(
    `${unknown.place} names no solution.`,
    `The path starts from solutions/. ${suggestWord(unknown.path, names)}`,
  );
}

/** How to have a solution verified whose path, from solutions/, names no verdict. */
function adviseOnPlace(name: string): string {
  const [folderName = '', fileName] = name.split('/');
  if (normalizeFolderName(folderName) === PARTIAL_FOLDER)
    return 'State its score under "solutions" in judgekit.yaml.';

  const known = [...FAILURES_BY_FOLDER.keys(), PARTIAL_FOLDER];
  const meant = fileName && findNearestWord(folderName, known);
  return meant
    ? `Rename the folder ${folderName} to ${meant}.`
    : `If it is no solution, start its name with _. Otherwise move it to one of these folders: ${known.join(', ')}.`;
}

export function findSolutions(
  folder: string,
  referencePath: string | null,
  claims: readonly Claims[],
): SolutionFolders {
  const rootName = readdirSync(folder).find(
    (name) => name.toLowerCase() === 'solutions' && isFolder(join(folder, name)),
  );
  if (rootName === undefined) {
    refuseUnknownClaims(claims, []);
    return { solutions: [], secretPaths: [], unsortedSolutions: [] };
  }

  const root = join(folder, rootName);
  const listNames = (folderName: string): string[] =>
    listCandidates(join(root, folderName)).map((name) => `${folderName}/${name}`);
  const isClaimed = (name: string): boolean => claims.some(({ path }) => path === name);

  const folderNames = listCandidates(root).filter((name) => isFolder(join(root, name)));
  const otherFolders = folderNames.filter((name) => !FAILURES_BY_FOLDER.has(normalizeFolderName(name)));
  const looseNames = listCandidates(root).filter((name) => !folderNames.includes(name));
  refuseUnknownClaims(claims, [...folderNames.flatMap(listNames), ...looseNames]);

  const sorted = [...FAILURES_BY_FOLDER].flatMap(([kind, failures]) =>
    folderNames
      .filter((name) => normalizeFolderName(name) === kind)
      .flatMap(listNames)
      .map((name) =>
        readSolution(root, name, { cases: null, permitted: ['AC', ...failures], required: failures }, claims),
      ),
  );
  const otherNames = [...otherFolders.flatMap(listNames), ...looseNames];
  const partial = otherNames
    .filter(isClaimed)
    .map((name) => readSolution(root, name, { cases: null, permitted: ANY_VERDICT, required: [] }, claims));

  return {
    solutions: [...sorted, ...partial],
    secretPaths: [root],
    unsortedSolutions: otherNames
      .filter(
        (name) => !isClaimed(name) && !(referencePath !== null && isWithin(referencePath, join(root, name))),
      )
      .map((name) => ({ name, path: join(root, name), advice: adviseOnPlace(name) })),
  };
}
