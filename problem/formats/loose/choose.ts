import { basename, relative, sep } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { TestCase } from '../../../model/problem.ts';
import { quoteWord } from '../../../model/shell-words.ts';
import { listChoices } from '../../../model/suggest.ts';
import { isCommonName, isContestName, nameSolution, readStem } from './names.ts';
import { type Item, type Owned, Owners } from './owners.ts';
import { type LooseRequest, settlesCases } from './request.ts';

type Entry = Item & ({ readonly testCase: TestCase } | { readonly companionPath: string });

/** The part of a folder that is for the solutions. */
export interface Choice {
  readonly cases: readonly TestCase[];
  readonly companionPaths: readonly string[];
  /** The name that a new case must bear, so that it is not taken for another problem's. */
  readonly owner: string | null;
  readonly notices: readonly string[];
}

const STRESS_CASE = /(?:^|\/)([^/]+)-stress-\d+$/;
/** cph names its file `.SOURCE_HASH.prob`. */
const CPH_FILE = /^\.(.+)_[\da-f]+\.prob$/i;

export function showFolder(folder: string): string {
  return folder === process.cwd() ? 'this folder' : displayPath(folder);
}

function findCphSource(path: string): string | undefined {
  return CPH_FILE.exec(basename(path))?.[1];
}

function toEntries(folder: string, cases: readonly TestCase[], companionPaths: readonly string[]): Entry[] {
  return [
    ...companionPaths.map((companionPath): Entry => {
      const source = findCphSource(companionPath);
      const name = relative(folder, companionPath)
        .replaceAll(sep, '/')
        .replace(/\.\w+$/, '');
      return { companionPath, name, savedFor: source === undefined ? null : readStem(source) };
    }),
    ...cases.map((testCase): Entry => {
      const savedFor = STRESS_CASE.exec(testCase.name)?.[1]?.toLowerCase() ?? null;
      return { testCase, name: testCase.name, savedFor };
    }),
  ];
}

function spellChoice({ item }: Owned<Entry>): string {
  if ('companionPath' in item) return `-p ${quoteWord(displayPath(item.companionPath))}`;
  const isInOwnFolder = item.name.includes('/') && /^[\d_-]*$|^sample/i.test(basename(item.name));
  return `--case '${item.name.replace(isInOwnFolder ? /[^/]*$/ : /(?<=\D)\d+$/, '*')}'`;
}

function unclearError(folder: string, owners: Owners<Entry>, solutionPaths: readonly string[]): UserError {
  const names = owners.listOwners();
  const subject = solutionPaths.length === 0 ? 'meant' : `for ${listChoices(solutionPaths.map(displayPath))}`;
  const sign = names.length === 0 ? 'several problems' : listChoices(names.map((name) => `"${name}"`));
  const everyCase = owners.owned.some(({ item }) => 'testCase' in item) ? ", or --case '*' for all" : '';

  return new UserError(
    `It is not clear which cases in ${showFolder(folder)} are ${subject}: some are named after ${sign}.`,
    `Judge one problem at a time. Name its cases after its source, or choose: ${listChoices([...new Set(owners.owned.map(spellChoice))])}${everyCase}.`,
  );
}

/** a.cpp and a.py may each have a file of cph's. */
function preferExactSource(paths: readonly string[], solutionPaths: readonly string[]): readonly string[] {
  const exact = paths.filter((path) => solutionPaths.some((one) => basename(one) === findCphSource(path)));
  return exact.length > 0 ? exact : paths;
}

function noticeBorrowed(companionPath: string, solutionPaths: readonly string[]): string[] {
  const source = findCphSource(companionPath);
  const isOwn = source === undefined || solutionPaths.some((path) => readStem(path) === readStem(source));
  return isOwn ? [] : [`The samples and limits are those that cph saved for ${source}.`];
}

/** Takes the cases and Companion files that are for the solutions, and refuses to guess where that is unclear. */
export function chooseOwn(
  folder: string,
  allCases: readonly TestCase[],
  allCompanionPaths: readonly string[],
  request: LooseRequest,
): Choice {
  const { solutionPaths = [] } = request;
  const entries = toEntries(folder, allCases, allCompanionPaths);
  const owners = new Owners(folder, entries, solutionPaths);
  const shares = (solutionPaths.length > 0 ? solutionPaths : [null]).map((path) => owners.share(path));

  const lists = shares.map((share) => (share.kind === 'clear' ? share.items : null));
  const [first = null] = lists;
  const isClear = lists.every(
    (list) => list !== null && list.length === first?.length && list.every((one, at) => one === first[at]),
  );
  if (!isClear && !settlesCases(request)) throw unclearError(folder, owners, solutionPaths);

  const chosen =
    isClear && first !== null
      ? first
      : owners.owned.flatMap(({ item, owner }) => ('testCase' in item || owner === null ? [item] : []));
  const cases = chosen.flatMap((entry) => ('testCase' in entry ? [entry.testCase] : []));
  const companionPaths = chosen.flatMap((entry) => ('companionPath' in entry ? [entry.companionPath] : []));

  // Where all solutions share the folder's cases, they share a new one too.
  const name = solutionPaths[0] === undefined ? null : nameSolution(solutionPaths[0], folder);
  const needsName =
    name !== null && (chosen.length === 0 || !isClear || (isContestName(name) && owners.hasRival(name)));
  const owner = (shares[0]?.kind === 'clear' ? shares[0].owner : null) ?? (needsName ? name : null);

  const ownPaths = preferExactSource(companionPaths, solutionPaths);
  const leftCount = allCases.length - cases.length;
  const isWorthSaying = leftCount > 0 && !request.skipsStoredCases;
  return {
    cases,
    companionPaths: ownPaths,
    owner: owner === null || isCommonName(owner) ? null : owner,
    notices: [
      ...(isWorthSaying
        ? [`Cases named after other problems were left out: ${leftCount} of ${allCases.length}.`]
        : []),
      ...ownPaths.flatMap((path) => noticeBorrowed(path, solutionPaths)),
    ],
  };
}
