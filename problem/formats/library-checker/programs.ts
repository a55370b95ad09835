import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Expectation, KnownSolution } from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import type { Verdict } from '../../../model/result.ts';
import type { PackageFolder } from '../../package/folder.ts';
import type { Info, ListedSolution } from './info.ts';
import { makeParamsHeaders } from './params.ts';

const CPP_STANDARD = 17;
/** A problem lies in a category's folder, beside which is common/. */
const COMMON_PLACES = ['common', '../common', '../../common', '../../../common'];

export const REFERENCE_NAME = 'correct.cpp';

type PathSource = Extract<ProgramSource, { kind: 'path' }>;

/** Finds a program by its path in the problem's folder. */
export type FindProgram = (name: string) => PathSource;

function findCommonFolder(files: PackageFolder): string | null {
  const holdsHeaders = (place: string): boolean =>
    ['testlib.h', 'random.h'].some((name) => existsSync(join(files.path, place, name)));
  return files.find(...COMMON_PLACES.filter(holdsHeaders));
}

export function createProgramFinder(files: PackageFolder, infoPath: string, info: Info): FindProgram {
  const common = findCommonFolder(files);
  const cppSettings = {
    cppStandard: CPP_STANDARD,
    includePaths: common === null ? [] : [common],
    suppliedHeaders: makeParamsHeaders(files, info),
  };
  return (name): PathSource => ({
    kind: 'path',
    path: files.require(name, infoPath),
    ...(name.endsWith('.cpp') && cppSettings),
  });
}

/** Library Checker's tool sets no memory limit, so a solution that crashes there may get MLE here. */
function widenVerdict(verdict: Verdict): Verdict[] {
  return verdict === 'RE' ? ['RE', 'MLE'] : [verdict];
}

function readExpectation(listed: ListedSolution): Expectation {
  const expected = listed.expect ?? (listed.wrong ? 'WA' : undefined);
  const required = expected === undefined ? [] : widenVerdict(expected);
  const allowed = (['WA', 'RE', 'TLE'] as const).filter(
    (verdict) => listed[`allow_${verdict.toLowerCase()}`] === true,
  );
  return {
    cases: null,
    permitted: [...new Set<Verdict>(['AC', ...required, ...allowed.flatMap(widenVerdict)])],
    required,
  };
}

/** The reference, then the solutions that info.toml lists. One that is only a function is built with the grader. */
export function readSolutions(info: Info, findProgram: FindProgram): KnownSolution[] {
  const listed = info.solutions ?? [];
  const isReferenceListed = listed.some(({ name }) => name === REFERENCE_NAME);

  return [...(isReferenceListed ? [] : [{ name: REFERENCE_NAME }]), ...listed].map(
    (solution: ListedSolution): KnownSolution => {
      const name = `sol/${solution.name}`;
      const extraPaths = solution.function ? [dirname(findProgram('grader/grader.cpp').path)] : undefined;
      return {
        name,
        source: { ...findProgram(name), ...(extraPaths && { extraPaths }) },
        expectations: [readExpectation(solution)],
        extraGroups: [],
      };
    },
  );
}
