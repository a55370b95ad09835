import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Comparison } from '../../../model/comparison.ts';
import { UserError, withPlace } from '../../../model/error.ts';
import type { Limits } from '../../../model/limits.ts';
import { isWithin, PACKAGE_FOLDER } from '../../../model/locations.ts';
import {
  type Group,
  type JudgeProgram,
  type Judging,
  PLAIN_JUDGING,
  type Policies,
  REGRESSIONS_FOLDER,
} from '../../../model/problem.ts';
import { suggestWord } from '../../../model/suggest.ts';
import { parseDurationMs, parseSizeBytes } from '../../../model/units.ts';
import { BUILT_IN_FOLDER, PROBLEM_FILE_PATTERN } from '../../built-in.ts';
import { emptyProblem, type OpenedProblem } from '../../empty.ts';
import { readClaims } from './claims.ts';
import { readGraders } from './graders.ts';
import { type FindProgram, readGroups, readScoring } from './groups.ts';
import { type ProblemFile, readProblemFile } from './problem-file.ts';
import { findSolutions } from './solutions.ts';
import { findStatements } from './statement.ts';
import { findStoredCases } from './stored-cases.ts';
import { noticeUnusedFiles } from './unused-files.ts';
import { findInvalidInputs, readGuarantees, readValidators } from './validation.ts';

/** The setter writes the generators and the reference for judgekit, and the reference is the authority. */
const POLICIES: Policies = {
  keepsBytes: false,
  modules: 'in-thread',
  validatesGenerated: true,
  referenceDecides: true,
  boundsCheckerScores: false,
};

/** Polygon knows checkers such as `wcmp` and `rcmp6` by name, and setters expect the same here. */
const STANDARD_CHECKER = /^(std::)?[a-z]cmp\d?(\.cpp)?$/;

function createProgramFinder(folder: string, { describePlace }: ProblemFile): FindProgram {
  return (name, keys) => {
    const path = resolve(folder, name.replaceAll('\\', '/'));
    if (existsSync(path)) return { kind: 'path', path: realpathSync.native(path) };
    const neighbours = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
    throw new UserError(
      `${describePlace(keys)} names ${name}, which does not exist.`,
      STANDARD_CHECKER.test(name)
        ? "Copy that checker of testlib's into the problem's folder, or write compare: { mode: tokens } in its place, with a tolerance for real numbers."
        : `The path starts from the problem's folder. ${suggestWord(basename(path), neighbours)}`,
    );
  };
}

function readLimits({
  settings: { limits: { time, memory, output } = {} },
  describePlace,
}: ProblemFile): Partial<Limits> {
  return {
    ...(time !== undefined && { cpuMs: parseDurationMs(String(time), describePlace(['limits', 'time'])) }),
    ...(memory !== undefined && {
      memoryBytes: parseSizeBytes(String(memory), describePlace(['limits', 'memory'])),
    }),
    ...(output !== undefined && {
      outputBytes: parseSizeBytes(String(output), describePlace(['limits', 'output'])),
    }),
  };
}

/** Warns of a limit with no unit that looks like milliseconds or kilobytes, which other judges count in. */
function noticeBareLimits({
  settings: { limits: { time, memory } = {} },
  describePlace,
}: ProblemFile): string[] {
  return [
    ...(Number(time) >= 100
      ? [
          `${describePlace(['limits', 'time'])} is read as ${time} seconds. For milliseconds, write ${time}ms.`,
        ]
      : []),
    ...(Number(memory) >= 32_768
      ? [`${describePlace(['limits', 'memory'])} is read as ${memory} MB. Give it a unit, as in 256MB.`]
      : []),
  ];
}

function readComparison({ settings }: ProblemFile): Comparison {
  const { tolerance, ...rest } = settings.compare ?? {};
  if (tolerance === undefined) return { rules: 'judgekit', ...rest };

  const bounds = typeof tolerance === 'object' ? tolerance : { absolute: tolerance, relative: tolerance };

  return {
    rules: 'judgekit',
    ...rest,
    tolerance: Object.fromEntries(Object.entries(bounds).map(([kind, bound]) => [kind, String(bound)])),
  };
}

function readJudging(file: ProblemFile, findProgram: FindProgram): Judging {
  const judgeProgram = (key: 'checker' | 'interactor'): JudgeProgram | null => {
    const value = file.settings[key];
    if (value === undefined) return null;
    const { file: path, protocol = 'testlib' } = typeof value === 'string' ? { file: value } : value;
    return { source: findProgram(path, [key]), protocol };
  };

  const fileName = (key: 'input' | 'output'): string | null => {
    const name = file.settings.files?.[key] ?? null;
    if (name === null || !/[/\\]|^\.\.?$/.test(name)) return name;
    throw new UserError(
      `${file.describePlace(['files', key])} cannot be a path.`,
      'Give a plain name, such as sum.in.',
    );
  };

  const checker = judgeProgram('checker');

  return {
    ...PLAIN_JUDGING,
    comparison: readComparison(file),
    checkers: checker === null ? [] : [checker],
    interactor: judgeProgram('interactor'),
    inputFileName: fileName('input'),
    outputFileName: fileName('output'),
  };
}

/**
 * Parses the description and each group's ranges now, so that a mistake is reported with its line in the
 * file. Returns notices of words that may not be meant as tokens.
 */
async function checkDescription(
  { settings, describePlace }: ProblemFile,
  groups: readonly Group[],
): Promise<string[]> {
  if (settings.input === undefined) {
    const narrowed = groups.find(({ narrowing }) => narrowing !== undefined);
    if (narrowed === undefined) return [];
    throw new UserError(
      `${describePlace(['groups', narrowed.name, 'input'])} narrows the description, and there is none.`,
      'Add "input" at the top level.',
    );
  }

  const { parseDescription } = await import('../../../generator/description/parse.ts');
  const { narrowDescription } = await import('../../../generator/description/narrow.ts');
  const { findStrayWords } = await import('../../../generator/description/stray-words.ts');
  const description = parseDescription(settings.input, describePlace(['input']));

  for (const { name, narrowing } of groups) {
    if (narrowing === undefined) continue;
    withPlace(describePlace(['groups', name, 'input']), () => narrowDescription(description, narrowing));
  }
  return findStrayWords(description).map(({ error }) => error.message);
}

async function readFlags(
  { settings: { compileFlags }, describePlace }: ProblemFile,
  folder: string,
  allowedPaths: readonly string[],
): Promise<string[] | undefined> {
  if (compileFlags === undefined) return undefined;
  const { readCompileFlags } = await import('./compile-flags.ts');
  return withPlace(describePlace(['compileFlags']), () =>
    readCompileFlags(compileFlags, folder, allowedPaths),
  );
}

/** Reads a folder that has a judgekit.yaml. `allowedPaths` are those of `--allow-read`. */
export async function readNativeProblem(
  folder: string,
  allowedPaths: readonly string[] = [],
): Promise<OpenedProblem> {
  const path = join(
    folder,
    readdirSync(folder)
      .sort()
      .find((name) => PROBLEM_FILE_PATTERN.test(name)) ?? '',
  );
  const file = readProblemFile(path);
  const { settings } = file;
  const findProgram = createProgramFinder(folder, file);

  const statements = findStatements(folder);
  const stored = findStoredCases(folder, Object.values(statements), file.groupNames);
  const groups = readGroups(file, stored.cases, findProgram);
  const strayWords = await checkDescription(file, groups);

  const reference = settings.reference === undefined ? null : findProgram(settings.reference, ['reference']);
  const scoring = readScoring(file);
  const groupNames = groups.map(({ name }) => name);
  const { solutions, secretPaths, unsortedSolutions } = findSolutions(
    folder,
    reference?.kind === 'path' ? reference.path : null,
    readClaims(file, groupNames, scoring !== null),
  );
  const isBuiltIn = isWithin(folder, BUILT_IN_FOLDER);

  return {
    ...emptyProblem(String(settings.name ?? basename(folder)), 'judgekit', folder, POLICIES),
    howToAddCases:
      'Give judgekit.yaml an "input" or a "generator", or put NAME.in files in samples/ or tests/.',
    saveFolder: isBuiltIn ? null : join(folder, REGRESSIONS_FOLDER),
    statements,
    groups,
    limits: readLimits(file),
    judging: readJudging(file, findProgram),
    ...(settings.compare !== undefined && { comparisonPlace: file.describePlace(['compare', 'tolerance']) }),
    ...(settings.interactive && { interactivePlace: file.describePlace(['interactive']) }),
    compileFlags: await readFlags(file, folder, allowedPaths),
    scoring,
    reference,
    description: settings.input ?? null,
    validators: await readValidators(file, findProgram),
    validatorTests: findInvalidInputs(folder, groupNames),
    guarantees: readGuarantees(file, findProgram),
    pythonImports: settings.imports?.python ?? null,
    ...readGraders(file, folder, findProgram),
    solutions,
    unsortedSolutions,
    ignoredChecks: settings.ignore,
    auditNotices: [...stored.notices, ...noticeUnusedFiles(folder, file)],
    secretPaths: [
      ...stored.secretPaths,
      ...secretPaths,
      ...(reference?.kind === 'path' ? [reference.path] : []),
      // All built-in problems are hidden, because they share code and a solution to one can solve another.
      ...(isBuiltIn ? [BUILT_IN_FOLDER, join(PACKAGE_FOLDER, 'reference')] : []),
    ],
    notices: [...noticeBareLimits(file), ...strayWords],
  };
}
