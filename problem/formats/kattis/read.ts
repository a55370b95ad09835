import type { Policies } from '../../../model/problem.ts';
import { usesCustomGrader } from '../../../model/scoring.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import { withExtraData } from '../../package/extras.ts';
import { type PackageFolder, unsupported } from '../../package/folder.ts';
import { configureValidators, type KattisPackage, readCases, readJudging } from './cases.ts';
import { listCases, listFolders, readData } from './data.ts';
import { RuleOrigins } from './generators/origins.ts';
import { type Metadata, readMetadata } from './metadata.ts';
import { readGrader, readIncludes, readValidators } from './programs.ts';
import { readScoring } from './scoring.ts';
import { readSubmissions } from './submissions.ts';
import { readValidationCases, toValidationTests } from './validation-tests.ts';

/** Kattis passes case files on unchanged, and calls a score outside a case's range a judge error. */
const POLICIES: Policies = {
  ...PACKAGE_POLICIES,
  keepsBytes: true,
  boundsCheckerScores: true,
  // As in the languages.yaml of problemtools.
  linksStatically: true,
  prefersPyPy: true,
  guessesStart: true,
};

const UNUSED_FOLDERS = ['answer_validators', 'input_visualizer', 'output_visualizer'];
const SECRET_FOLDERS = [
  'data',
  'submissions',
  'solution',
  'generators',
  'graders',
  'output_validator',
  'output_validators',
];

function readValidatorScores({ isLegacy, kinds }: Metadata): Policies['validatorScores'] {
  if (isLegacy) return kinds.has('score') ? 'required' : 'forbidden';
  return kinds.has('scoring') ? 'optional' : 'forbidden';
}

function readStatements(files: PackageFolder): Record<string, string> {
  const entries = [...files.list('problem_statement'), ...files.list('statement')];
  // Markdown is read last, so that it wins.
  return Object.fromEntries(
    ['tex', 'md'].flatMap((extension) =>
      entries.flatMap(({ name, path }) => {
        const match = /^problem(?:\.([\w-]+))?\.(\w+)$/.exec(name);
        return match?.[2] === extension ? [[match[1] ?? 'en', path]] : [];
      }),
    ),
  );
}

/** Reads the legacy and the 2025-09 versions, and the drafts between them. */
export async function readKattis(files: PackageFolder): Promise<OpenedProblem> {
  const metadata = await readMetadata(files);
  if (files.list('static_validator').length > 0) throw unsupported(metadata.path, 'a static validator');

  const generatorsPath = files.findInAnyCase('generators/generators.yaml', 'generators/generators.yml');
  const generators =
    generatorsPath === null
      ? null
      : (await import('./generators/open.ts')).openGenerators(files, metadata, generatorsPath);
  const listed = generators?.listed;
  const { root, skippedNames } = readData(files, metadata, listed);

  const scoring = readScoring(metadata, root);
  const validators = readValidators(files, metadata);
  const solutionExtras = readIncludes(files);
  const { solutions, timed, reference, notices } = await readSubmissions(files, metadata, scoring);

  // A reference is run with nothing but an input, so a problem whose solutions need more cannot have one.
  const takesOnlyInput =
    !metadata.kinds.has('interactive') &&
    metadata.maxPasses === 1 &&
    Object.keys(solutionExtras).length === 0 &&
    listCases(root).every(({ filesFolder, config }) => filesFolder === null && !config.args?.length);

  const ruleOrigins = new RuleOrigins(metadata, { solutions, usual: reference, isReference: takesOnlyInput });
  const kattis: KattisPackage = { files, metadata, root, validators, listed, ruleOrigins };
  const { config } = listFolders(root).find(({ name }) => name === 'secret') ?? root;
  const cases = readCases(kattis, config);
  const judging = readJudging(kattis, config);

  const tests = toValidationTests(kattis, readValidationCases(kattis));

  const unused = [
    ...kattis.validators.skippedNames,
    ...skippedNames,
    ...UNUSED_FOLDERS.filter((name) => files.find(name)),
  ];

  const { timeMargins, timeResolutionMs: resolutionMs } = metadata;
  const multiplier = timeMargins.acceptedFactor;

  return {
    ...emptyProblem(metadata.name, 'kattis', files.path, {
      ...POLICIES,
      forbidsFileWriting: !metadata.allowsFileWriting,
      limitsStderr: metadata.limitsStderr,
      validatorScores: readValidatorScores(metadata),
    }),
    statements: readStatements(files),
    groups: groupStoredCases(withExtraData(cases, Object.values(solutionExtras).flat(), metadata.constants)),
    limits: metadata.limits,
    codeLimitBytes: metadata.codeLimitBytes,
    timeLimitRule:
      metadata.limits.cpuMs === undefined ? { solutions: timed, multiplier, resolutionMs } : null,
    timeMargins,
    judging,
    scoring,
    ...(usesCustomGrader(scoring) && { customGrader: readGrader(files, metadata) }),
    reference: takesOnlyInput ? reference : null,
    validators: configureValidators(kattis, config),
    validatorTests: tests.validatorTests,
    checkerTests: tests.checkerTests,
    hasUnrunValidators: kattis.validators.skippedNames.length > 0,
    solutionExtras,
    solutionConstants: metadata.constants,
    solutions,
    secretPaths: files.secrets([...SECRET_FOLDERS, ...(generators?.secretPaths ?? [])]),
    staleFiles: generators?.staleFiles,
    notices: [
      ...metadata.notices,
      ...(generators?.notices ?? []),
      ...(unused.length > 0 ? [`Not used: ${unused.join(', ')}.`] : []),
      ...tests.notices,
      ...notices,
    ],
  };
}
