import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { displayPath, isWithin } from '../../../model/locations.ts';
import { PLAIN_JUDGING, type Policies } from '../../../model/problem.ts';
import {
  CASE_FOLDER,
  findLooseCases,
  groupStoredCases,
  type LooseCases,
  NUMBERED_FOLDER,
} from '../../case-files/find.ts';
import { isStrayFile } from '../../case-files/pair.ts';
import { emptyProblem, type OpenedProblem } from '../../empty.ts';
import { OJ_SCRIPT_NAME, readOjScript } from '../oj/script.ts';
import { chooseOwn } from './choose.ts';
import { findCompanionFiles, readCompanion } from './companion.ts';
import { refuseNestedProblems } from './nested.ts';
import { type LooseRequest, settlesCases } from './request.ts';
import { refuseUnreadFiles } from './unread-files.ts';

/**
 * How far to search for cases. `nearby` searches only the usual subfolders, such as tests/. It is for a
 * folder that the user did not name, which may hold anything.
 */
export type Reach = 'nearby' | 'everywhere';

/** Any generator or reference comes from the command line, so it may be a module. */
const POLICIES: Policies = {
  keepsBytes: false,
  modules: 'in-thread',
  validatesGenerated: false,
  referenceDecides: false,
  boundsCheckerScores: false,
};

const NUMBERED_CASE = /^(?:tests?\/)?(?:sample-?)?(\d+)$/;
const LAYOUT_FOLDER = /^(in|out)(puts?)?$/i;

function searchNearby(folder: string, entersNumbered = true): LooseCases {
  const found = findLooseCases(folder, (name) => CASE_FOLDER.test(name) || LAYOUT_FOLDER.test(name));
  return found.cases.length > 0 || !entersNumbered
    ? found
    : findLooseCases(folder, (name) => CASE_FOLDER.test(name) || NUMBERED_FOLDER.test(name));
}

function chooseSaveFolder(folder: string, { cases }: LooseCases): string {
  const findTop = (name: string): string => name.slice(0, Math.max(0, name.indexOf('/')));
  const inCaseFolder = cases.find(({ name }) => CASE_FOLDER.test(findTop(name)));
  return join(folder, (inCaseFolder && findTop(inCaseFolder.name)) ?? (cases.length > 0 ? '' : 'test'));
}

function noticeLoneAnswers({ otherPaths }: LooseCases): string[] {
  const [first, ...rest] = otherPaths.filter((path) => /\d\.(out|ans)$/i.test(path) && !isStrayFile(path));
  const others = rest.length > 0 ? ` The same goes for ${rest.length} more.` : '';
  return first === undefined ? [] : [`${first} is the answer to no input, so it was not used.${others}`];
}

/** Whether a search of the usual places finds anything to judge. */
export function holdsCases(folder: string, entersNumbered = true): boolean {
  const { cases, otherPaths } = searchNearby(folder, entersNumbered);
  return cases.length > 0 || findCompanionFiles(folder, otherPaths).length > 0;
}

/** A surer sign than `holdsCases`, for a folder that nobody has named: an input alone may be a Makefile.in. */
export function holdsAnsweredCases(folder: string): boolean {
  const { cases } = searchNearby(folder, false);
  return cases.some(({ origin }) => origin.kind === 'stored' && origin.answer !== null);
}

function withCompanion(problem: OpenedProblem, path: string, { options }: LooseRequest): OpenedProblem {
  const { cases, limits, judging } = readCompanion(path, options);
  const storedCases = problem.groups.flatMap((group) => group.cases);

  return {
    ...problem,
    groups: groupStoredCases([...cases, ...storedCases]),
    limits,
    judging: { ...PLAIN_JUDGING, ...judging },
    secretPaths: [...problem.secretPaths, path],
  };
}

export function readCompanionProblem(path: string, request: LooseRequest = {}): OpenedProblem {
  return withCompanion(emptyProblem(basename(path), 'loose', dirname(path), POLICIES), path, request);
}

/** Whether cases are only numbered, and so are every solution's. Most runs are such, and skip the work of choosing. */
function isPlain(
  { cases, otherPaths }: LooseCases,
  companionPaths: readonly string[],
  request: LooseRequest,
): boolean {
  if (companionPaths.length > 0 || request.skipsStoredCases) return false;
  const startsWithDigit = (path: string): boolean => Number.isInteger(Number.parseInt(basename(path), 10));
  const hasNumberedFile = [...otherPaths, ...(request.solutionPaths ?? [])].some(startsWithDigit);
  // A longer number may be a problem's, as in 1001.in, unless there are so many cases.
  const mostDigits = Math.max(3, String(cases.length).length);
  const isNumbered = (name: string): boolean =>
    (NUMBERED_CASE.exec(name)?.[1]?.length ?? Infinity) <= mostDigits;
  return !hasNumberedFile && cases.every(({ name }) => isNumbered(name));
}

/** The request's paths are absolute. */
export function readLooseProblem(folder: string, reach: Reach, request: LooseRequest = {}): OpenedProblem {
  const isNearby = reach === 'nearby' || isWithin(homedir(), folder);
  const found = isNearby ? searchNearby(folder) : findLooseCases(folder);
  const allCompanionPaths = findCompanionFiles(folder, found.otherPaths);
  const { cases, companionPaths, owner, notices } = isPlain(found, allCompanionPaths, request)
    ? { cases: found.cases, companionPaths: [], owner: null, notices: [] }
    : chooseOwn(folder, found.cases, allCompanionPaths, request);
  refuseNestedProblems(folder, cases, found.otherPaths, settlesCases(request));
  const script = found.otherPaths.includes(OJ_SCRIPT_NAME) ? readOjScript(folder) : null;
  const unreadPaths = found.otherPaths.filter((path) => path !== script?.judgeName);
  if (!request.skipsJudging) refuseUnreadFiles(folder, cases, unreadPaths, owner, request);

  const problem: OpenedProblem = {
    ...emptyProblem(basename(folder), 'loose', folder, POLICIES),
    saveFolder: chooseSaveFolder(folder, found),
    ...(owner !== null && { savePrefix: `${owner}-` }),
    groups: groupStoredCases(cases),
    ...(script !== null && {
      limits: script.limits,
      judging: { ...PLAIN_JUDGING, ...script.judging },
    }),
    secretPaths: [...found.secretPaths, ...allCompanionPaths],
    notices: [...notices, ...noticeLoneAnswers(found)],
  };

  const [first, second] = companionPaths;
  if (first === undefined) return problem;
  if (second === undefined) return withCompanion(problem, first, request);

  const cause = `${displayPath(first)} and ${displayPath(second)} each hold a problem.`;
  const nextStep = 'Name one with -p FILE to judge its samples.';
  if (settlesCases(request)) return { ...problem, notices: [...problem.notices, `${cause} ${nextStep}`] };
  throw new UserError(
    cause,
    cases.length > 0 ? `${nextStep} For the case files alone, add --case '*'.` : nextStep,
  );
}
