import { PLAIN_JUDGING, type Policies, type Problem } from '../model/problem.ts';

export type ProblemFormat =
  'judgekit' | 'loose' | 'kattis' | 'polygon' | 'hydro' | 'luogu' | 'library-checker';

/** A problem as a reader returns it. Code outside problem/ sees only the `Problem`, and goes by its policies. */
export interface OpenedProblem extends Problem {
  readonly format: ProblemFormat;
}

/** The policies of a package that was written for another judge, whose programs are never modules. */
export const PACKAGE_POLICIES: Policies = {
  keepsBytes: false,
  modules: 'never',
  validatesGenerated: false,
  referenceDecides: false,
  boundsCheckerScores: false,
};

/** A problem with nothing in it, for a reader to fill. */
export function emptyProblem(
  name: string,
  format: ProblemFormat,
  folder: string,
  policies: Policies,
): OpenedProblem {
  return {
    name,
    format,
    policies,
    howToAddCases: null,
    folder,
    saveFolder: null,
    statements: {},
    groups: [],
    limits: {},
    timeLimitRule: null,
    judging: PLAIN_JUDGING,
    scoring: null,
    reference: null,
    description: null,
    validators: [],
    validatorTests: [],
    checkerTests: [],
    guarantees: null,
    pythonImports: null,
    solutionExtras: {},
    solutions: [],
    secretPaths: [],
    notices: [],
  };
}
