import { basename } from 'node:path';
import { PLAIN_JUDGING } from '../../../model/problem.ts';
import { listCasePaths } from '../../../model/stored-files.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import { withExtraData } from '../../package/extras.ts';
import { type PackageFolder, unsupported } from '../../package/folder.ts';
import { noticeAllowedLanguages } from '../../package/languages.ts';
import { readHydroConfig, readLimits } from './config.ts';
import { readOutputJudging, readProgram } from './programs.ts';
import { readModelSolutions } from './solutions.ts';
import { type HydroPackage, readSubtasks } from './subtasks.ts';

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
  const model = readModelSolutions(outer);

  return {
    ...emptyProblem(basename(outer.path), 'hydro', outer.path, {
      ...PACKAGE_POLICIES,
      missingFileIsCrash: true,
    }),
    statements: readStatements(outer),
    groups: groupStoredCases(withExtraData(cases, extraPaths)),
    limits: readLimits(hydro.path, [config]),
    judging,
    scoring,
    validators: validator?.file
      ? [{ source: readProgram(hydro, validator), args: [], validExitCodes: [0] }]
      : [],
    solutionExtras: extras.length > 0 ? { default: extraPaths } : {},
    solutions: model.solutions,
    secretPaths: files.secrets(files === outer ? [...listCasePaths(cases), 'std'] : ['.', '../std']),
    notices: [...notices, ...model.notices, ...(langs.length > 0 ? [noticeAllowedLanguages(langs)] : [])],
  };
}
