import { basename } from 'node:path';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { type JudgeProgram, type Judging, PLAIN_JUDGING } from '../../../model/problem.ts';
import type { ProgramSource } from '../../../model/program.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import { withExtraData } from '../../package/extras.ts';
import { listCasePaths, type PackageFolder, unsupported } from '../../package/folder.ts';
import { noticeAllowedLanguages } from '../../package/languages.ts';
import { readHydroConfig, readLimits } from './config.ts';
import { type HydroPackage, readSubtasks } from './subtasks.ts';

function readProgram({ files, path, config }: HydroPackage, name: string): ProgramSource {
  const extraPaths = (config.judge_extra_files ?? []).map((extra) => files.require(extra, path));
  return { kind: 'path', path: files.require(name, path), ...(extraPaths.length > 0 && { extraPaths }) };
}

function requireKey({ path, config }: HydroPackage, key: 'checker' | 'interactor'): string {
  const name = config[key];
  if (name) return name;
  throw new UserError(
    `${displayPath(path)} needs a program as its ${key}, and names none.`,
    `Add "${key}: FILE".`,
  );
}

function readOutputJudging(hydro: HydroPackage): Partial<Judging> {
  const { type = 'default', checker_type: checkerType = 'default' } = hydro.config;
  if (type === 'interactive') {
    return { interactor: { source: readProgram(hydro, requireKey(hydro, 'interactor')), protocol: 'hydro' } };
  }
  if (type !== 'default') throw unsupported(hydro.path, `a problem of the type "${type}"`);
  if (checkerType === 'default') return { comparison: { rules: 'judgekit', mode: 'lines' } };
  if (checkerType === 'strict') return { comparison: { rules: 'hydro-strict' } };

  const name = requireKey(hydro, 'checker');
  if (!name.includes('.')) return { comparison: { rules: 'testlib', name } };

  const checker: JudgeProgram = {
    source: readProgram(hydro, name),
    protocol: checkerType === 'testlib' ? 'hydro' : checkerType,
  };

  return { checkers: [checker] };
}

function refuseRates({ path, config }: HydroPackage): void {
  for (const key of ['time_limit_rate', 'memory_limit_rate'] as const) {
    if (Object.values(config[key] ?? {}).some((rate) => rate !== 1))
      throw unsupported(path, `limits by language (${key})`);
  }
}

function readStatements(files: PackageFolder): Record<string, string> {
  return Object.fromEntries(
    files.list('').flatMap(({ name, path }) => {
      const match = /^problem(?:_(\w+))?\.md$/.exec(name);
      return match === null ? [] : [[match[1] ?? 'zh', path]];
    }),
  );
}

/** Reads a folder of test data, or an exported problem that holds one as `testdata/`. */
export function readHydro(outer: PackageFolder): OpenedProblem {
  const files = outer.find('testdata') === null ? outer : outer.enter('testdata');
  const configPath = files.findInAnyCase('config.yaml', 'config.yml', 'config.ini');
  const config = configPath === null ? {} : readHydroConfig(configPath);
  const hydro: HydroPackage = { files, path: configPath ?? files.path, config };
  refuseRates(hydro);

  const { filename, multi_pass: passes, validator, langs = [], user_extra_files: extras = [] } = config;
  const readFileName = (extension: string): string | null =>
    filename && config.type !== 'interactive' ? `${basename(filename)}.${extension}` : null;
  const judging = {
    ...PLAIN_JUDGING,
    ...readOutputJudging(hydro),
    maxPasses: passes || 1,
    inputFileName: readFileName('in'),
    outputFileName: readFileName('out'),
  };

  const { cases, scoring, notices } = readSubtasks(hydro);
  const extraPaths = extras.map((name) => files.require(name, hydro.path));
  const script = extras.find((name) => /^(compile|execute)\.sh$/.test(name));
  if (script !== undefined) throw unsupported(hydro.path, `solutions to be built or run by ${script}`);

  return {
    ...emptyProblem(basename(outer.path), 'hydro', outer.path, PACKAGE_POLICIES),
    statements: readStatements(outer),
    groups: groupStoredCases(withExtraData(cases, extraPaths)),
    limits: readLimits(hydro.path, [config]),
    judging,
    scoring,
    validators: validator ? [{ source: readProgram(hydro, validator), args: [], validExitCodes: [0] }] : [],
    solutionExtras: extras.length > 0 ? { default: extraPaths } : {},
    secretPaths: files.secrets(files === outer ? listCasePaths(cases) : ['.', '../std']),
    notices: [...notices, ...(langs.length > 0 ? [noticeAllowedLanguages(langs)] : [])],
  };
}
