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
import { findCompanionFiles, readCompanion } from './companion.ts';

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

const LAYOUT_FOLDER = /^(in|out)(puts?)?$/i;

function searchNearby(folder: string): LooseCases {
  const found = findLooseCases(folder, (name) => CASE_FOLDER.test(name) || LAYOUT_FOLDER.test(name));
  return found.cases.length > 0
    ? found
    : findLooseCases(folder, (name) => CASE_FOLDER.test(name) || NUMBERED_FOLDER.test(name));
}

function chooseSaveFolder(folder: string, { cases }: LooseCases): string {
  const top = cases
    .map(({ name }) => name.split('/'))
    .find(([first = '', second]) => second && CASE_FOLDER.test(first));
  return join(folder, top?.[0] ?? (cases.length > 0 ? '' : 'test'));
}

function noticeLoneAnswers({ otherPaths }: LooseCases): string[] {
  const [first, ...rest] = otherPaths.filter((path) => /\d\.(out|ans)$/i.test(path) && !isStrayFile(path));
  const others = rest.length > 0 ? ` The same goes for ${rest.length} more.` : '';
  return first === undefined ? [] : [`${first} is the answer to no input, so it was not used.${others}`];
}

/** cph names its file `.SOURCE_HASH.prob`, so the solution tells which problem is meant. */
function chooseCompanions(paths: readonly string[], solutionPaths: readonly string[]): readonly string[] {
  const own = paths.filter((path) =>
    solutionPaths.some((solution) => basename(path).startsWith(`.${basename(solution)}_`)),
  );
  return own.length > 0 ? own : paths;
}

function withCompanion(problem: OpenedProblem, path: string): OpenedProblem {
  const { cases, limits, judging } = readCompanion(path);
  const storedCases = problem.groups.flatMap((group) => group.cases);

  return {
    ...problem,
    groups: groupStoredCases([...cases, ...storedCases]),
    limits,
    judging: { ...PLAIN_JUDGING, ...judging },
    secretPaths: [...problem.secretPaths, path],
  };
}

export function readCompanionProblem(path: string): OpenedProblem {
  return withCompanion(emptyProblem(basename(path), 'loose', dirname(path), POLICIES), path);
}

export function readLooseProblem(
  folder: string,
  reach: Reach,
  solutionPaths: readonly string[] = [],
): OpenedProblem {
  const isNearby = reach === 'nearby' || isWithin(homedir(), folder);
  const found = isNearby ? searchNearby(folder) : findLooseCases(folder);
  const problem: OpenedProblem = {
    ...emptyProblem(basename(folder), 'loose', folder, POLICIES),
    saveFolder: chooseSaveFolder(folder, found),
    groups: groupStoredCases(found.cases),
    secretPaths: found.secretPaths,
    notices: noticeLoneAnswers(found),
  };

  const [first, second] = chooseCompanions(findCompanionFiles(folder, found.otherPaths), solutionPaths);
  if (first === undefined) return problem;
  if (second === undefined) return withCompanion(problem, first);

  const cause = `${displayPath(first)} and ${displayPath(second)} each hold a problem.`;
  const nextStep = 'Name one with -p FILE to judge its samples.';
  if (found.cases.length === 0) throw new UserError(cause, nextStep);
  return { ...problem, notices: [...problem.notices, `${cause} ${nextStep}`] };
}
