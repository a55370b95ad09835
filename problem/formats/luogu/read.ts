import { basename } from 'node:path';
import * as z from 'zod/mini';
import { readContentText } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import type { Limits } from '../../../model/limits.ts';
import { displayPath } from '../../../model/locations.ts';
import { type Judging, PLAIN_JUDGING, type TestCase } from '../../../model/problem.ts';
import { emptyScoring, type Scoring } from '../../../model/scoring.ts';
import { listCasePaths } from '../../../model/stored-files.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { type CaseFiles, pairCaseFiles } from '../../case-files/pair.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import { fileContent, type PackageFolder, refuseUnknownKeys, unsupported } from '../../package/folder.ts';
import { FULL_SCORE, shareScores, sum } from '../../package/scores.ts';
import { number, positive, readSettings, settings } from '../../yaml/settings.ts';

const CASE_KEYS = { timeLimit: positive, memoryLimit: positive, score: number, subtaskId: number };
const CASE = settings(CASE_KEYS);
type CaseConfig = z.output<typeof CASE>;

/** Reads the settings of each case. Luogu's file names a case by either its input or its answer. */
function readCaseConfigs(files: PackageFolder, pairs: readonly CaseFiles[]): CaseConfig[] {
  const path = files.findInAnyCase('config.yml', 'config.yaml');
  const file = path === null ? {} : readSettings(path, z.record(z.string(), CASE));
  // A pretest is judged like any other case once the contest is over.
  for (const [name, config] of Object.entries(file))
    refuseUnknownKeys(path ?? files.path, config, [...Object.keys(CASE_KEYS), 'isPretest'], ` for ${name}`);

  const byName = new Map(Object.entries(file).map(([name, config]) => [name.toLowerCase(), config]));
  const known = new Set(pairs.flatMap(({ input, answer }) => [input.toLowerCase(), answer?.toLowerCase()]));
  const stray = Object.keys(file).find((name) => !known.has(name.toLowerCase()));
  if (path !== null && stray !== undefined) {
    throw new UserError(
      `${displayPath(path)} names ${stray}, which is not among the cases.`,
      'Add the case, or correct the name.',
    );
  }

  return pairs.map(({ input, answer }) => ({
    ...byName.get(answer?.toLowerCase() ?? ''),
    ...byName.get(input.toLowerCase()),
  }));
}

function readLimits({ timeLimit, memoryLimit }: CaseConfig): Partial<Limits> {
  return {
    ...(timeLimit && { cpuMs: timeLimit }),
    ...(memoryLimit && { memoryBytes: Math.round(memoryLimit * 1024) }),
  };
}

/** Beside an empty interactive_lib.cpp, checker.cpp is an interactor. */
function readJudging(files: PackageFolder): Judging {
  const [checkerPath, libraryPath] = [files.findInAnyCase('checker.cpp'), files.find('interactive_lib.cpp')];
  if (libraryPath !== null && readContentText(fileContent(libraryPath)).trim() !== '') {
    throw unsupported(libraryPath, 'itself to be linked into every solution');
  }
  if (checkerPath === null) return { ...PLAIN_JUDGING, comparison: { rules: 'judgekit', mode: 'lines' } };

  if (
    libraryPath === null &&
    /^\s*registerInteraction\s*\(/m.test(readContentText(fileContent(checkerPath)))
  ) {
    throw new UserError(
      `${displayPath(checkerPath)} is an interactor, and there is no interactive_lib.cpp beside it.`,
      'Add that file; it may be empty.',
    );
  }

  const program = { source: { kind: 'path', path: checkerPath }, protocol: 'luogu' } as const;
  return { ...PLAIN_JUDGING, ...(libraryPath === null ? { checkers: [program] } : { interactor: program }) };
}

function readScoring(cases: readonly TestCase[], configs: readonly CaseConfig[]): Scoring {
  const scores = shareScores(
    FULL_SCORE,
    configs.map(({ score }) => score),
  );
  const worths = new Map(cases.map(({ name }, index) => [name, scores[index] ?? 0]));
  const sumWorths = (members: readonly TestCase[]): number =>
    sum(members.map(({ name }) => worths.get(name) ?? 0));

  const subtasks = groupStoredCases(cases).map(
    ({ name, cases: members }): Scoring => ({
      ...emptyScoring(name, sumWorths(members), 'sum'),
      groups: [name],
      caseScores: Object.fromEntries(members.map((member) => [member.name, worths.get(member.name) ?? 0])),
      roundsDown: true,
    }),
  );

  return { ...emptyScoring('total', sumWorths(cases), 'sum'), subtasks };
}

export function readLuogu(files: PackageFolder): OpenedProblem {
  const pairs = pairCaseFiles(files.list('').flatMap(({ name, isFolder }) => (isFolder ? [] : [name])));
  const configs = readCaseConfigs(files, pairs);
  const limits = configs.map(readLimits);
  const isUniform = new Set(limits.map((own) => JSON.stringify(own))).size <= 1;
  const cases = pairs.map(
    ({ name, input, answer }, index): TestCase => ({
      name,
      group: `subtask${configs[index]?.subtaskId ?? 0}`,
      origin: {
        kind: 'stored',
        input: fileContent(files.require(input, files.path)),
        answer: answer === null ? null : fileContent(files.require(answer, files.path)),
      },
      ...(!isUniform && { settings: { limits: limits[index] } }),
    }),
  );

  const validatorPath = files.find('validator.cpp');
  const added = readScoring(cases, configs);
  // Luogu keeps each subtask's rule on its site. Scores that add up to 100 were meant to be added.
  const isRuleUnknown =
    added.maxScore !== FULL_SCORE &&
    configs.some(({ subtaskId }) => subtaskId !== undefined) &&
    added.subtasks.length < cases.length;

  return {
    ...emptyProblem(basename(files.path), 'luogu', files.path, PACKAGE_POLICIES),
    groups: groupStoredCases(cases),
    limits: isUniform ? (limits[0] ?? {}) : {},
    judging: readJudging(files),
    scoring: isRuleUnknown ? null : added,
    validators:
      validatorPath === null
        ? []
        : [{ source: { kind: 'path', path: validatorPath }, args: [], validExitCodes: [0] }],
    secretPaths: files.secrets(listCasePaths(cases)),
    notices: isRuleUnknown
      ? [
          `No score is given: the cases add up to ${added.maxScore}, and the package does not say whether a subtask takes their sum, the least or the most.`,
        ]
      : [],
  };
}
