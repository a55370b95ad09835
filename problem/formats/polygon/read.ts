import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import {
  type Judging,
  PLAIN_JUDGING,
  type Policies,
  type TestCase,
  type Validator,
} from '../../../model/problem.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { emptyProblem, type OpenedProblem } from '../../empty.ts';
import { type PackageFolder, unsupported } from '../../package/folder.ts';
import { type PolygonPackage, programOf, readSolutions, sourcePathOf } from './assets.ts';
import {
  attributeOf,
  descriptorFault,
  type Element,
  elementsAt,
  numberIn,
  readDescriptor,
  textAt,
} from './descriptor.ts';
import { polygonScoring } from './scoring.ts';
import { type PolygonCase, readTests } from './tests.ts';

/** A package's programs are written for Polygon, so none of them is a module. */
const POLICIES: Policies = {
  keepsBytes: false,
  modules: 'never',
  validatesGenerated: false,
  referenceDecides: false,
  boundsCheckerScores: false,
};

const MAIN_TESTSET = 'tests';
/** Those that Polygon offers. */
const STOCK_CHECKER_NAMES = [
  'wcmp',
  'lcmp',
  'fcmp',
  'ncmp',
  'hcmp',
  'yesno',
  'nyesno',
  'rcmp4',
  'rcmp6',
  'rcmp9',
];
const LANGUAGE_CODES: Readonly<Record<string, string>> = { english: 'en', russian: 'ru', chinese: 'zh' };

function refuseUnsupported({ path, problem }: PolygonPackage, judging: Element | undefined): void {
  if (Number(attributeOf(judging, 'run-count') || 1) !== 1)
    throw unsupported(path, 'each solution to be run twice');
  const grader = elementsAt(problem, 'files/resources/file').find((file) =>
    elementsAt(file, 'assets/asset').some((asset) => attributeOf(asset, 'name') === 'solution'),
  );
  if (grader !== undefined)
    throw unsupported(path, `the grader ${attributeOf(grader, 'path')} to be built into solutions`);
}

function readJudging(polygon: PolygonPackage, judging: Element | undefined): Judging {
  const [checker] = elementsAt(polygon.problem, 'assets/checker');
  const [interactor] = elementsAt(polygon.problem, 'assets/interactor');
  if (checker === undefined) throw descriptorFault(polygon.path, 'it names no <checker>.');
  const type = attributeOf(checker, 'type') || 'testlib';
  if (type !== 'testlib') throw unsupported(polygon.path, `a checker of the type "${type}"`);
  const [, stockName = ''] = /^std::(\w+)\.cpp$/.exec(attributeOf(checker, 'name')) ?? [];
  const fileNameOf = (attribute: string): string | null =>
    /^(std(in|out))?$/.test(attributeOf(judging, attribute))
      ? null
      : basename(attributeOf(judging, attribute));
  // Our own engine gives a stock checker's verdicts with nothing to compile or start.
  const isStock = interactor === undefined && STOCK_CHECKER_NAMES.includes(stockName);
  return {
    ...PLAIN_JUDGING,
    ...(isStock
      ? { comparison: { rules: 'testlib', name: stockName } }
      : { checkers: [{ source: programOf(polygon, checker), protocol: 'testlib' }] }),
    interactor:
      interactor === undefined ? null : { source: programOf(polygon, interactor), protocol: 'testlib' },
    inputFileName: fileNameOf('input-file'),
    outputFileName: fileNameOf('output-file'),
  };
}

/** Older copies of testlib.h take these arguments for the name of a report, so only a checker that asks gets them. */
function checkerAsksForGroup(polygon: PolygonPackage, { checkers }: Judging): boolean {
  const [checker] = checkers.length > 0 ? elementsAt(polygon.problem, 'assets/checker') : [];
  return (
    checker !== undefined &&
    /\bchecker\s*\.\s*(group|testset)\s*\(/.test(readFileSync(sourcePathOf(polygon, checker), 'latin1'))
  );
}

function withGroupArgs(test: PolygonCase, validators: readonly Validator[], tellsChecker: boolean): TestCase {
  const { name, group, origin, ownGroup } = test;
  const args = ['--testset', MAIN_TESTSET, ...(ownGroup === '' ? [] : ['--group', ownGroup])];
  const settings = {
    validators: validators.map((validator) => ({ ...validator, args })),
    ...(tellsChecker && { judging: { args } }),
  };
  return { name, group, origin, settings };
}

function readStatements({ files, problem }: PolygonPackage): Record<string, string> {
  return Object.fromEntries(
    elementsAt(problem, 'statements/statement')
      .filter((statement) => attributeOf(statement, 'type') === 'application/x-tex')
      .flatMap((statement) => {
        const [language, path] = [
          attributeOf(statement, 'language'),
          files.find(attributeOf(statement, 'path')),
        ];
        return path === null ? [] : [[LANGUAGE_CODES[language] ?? language, path]];
      }),
  );
}

function noticeUnused({ problem }: PolygonPackage, otherTestsets: readonly Element[]): string[] {
  const unused = [
    ...otherTestsets.map((testset) => `the testset ${attributeOf(testset, 'name')}`),
    ...(elementsAt(problem, 'assets/checker/testset/tests/test').length > 0
      ? ["the checker's own tests"]
      : []),
    ...(elementsAt(problem, 'assets/validators/validator/testset/tests/test').length > 0
      ? ["the validator's own tests"]
      : []),
    ...(elementsAt(problem, 'stresses/list/stress').length > 0 ? ['the stresses'] : []),
  ];
  return unused.length > 0 ? [`Not run: ${unused.join(', ')}.`] : [];
}

export function readPolygon(files: PackageFolder): OpenedProblem {
  const path = files.require(files.findInAnyCase('problem.xml') ?? 'problem.xml', files.path);
  const polygon: PolygonPackage = { files, path, problem: readDescriptor(path) };
  const [judgingElement] = elementsAt(polygon.problem, 'judging');
  const testsets = elementsAt(judgingElement, 'testset');
  const testset = testsets.find((candidate) => attributeOf(candidate, 'name') === MAIN_TESTSET);
  if (testset === undefined) throw descriptorFault(path, `it has no <testset name="${MAIN_TESTSET}">.`);
  refuseUnsupported(polygon, judgingElement);
  const judging = readJudging(polygon, judgingElement);
  const tests = readTests(polygon, testset);
  const validators = elementsAt(polygon.problem, 'assets/validators/validator')
    .concat(elementsAt(polygon.problem, 'assets/validator'))
    .map(
      (validator): Validator => ({ source: programOf(polygon, validator), args: [], validExitCodes: [0] }),
    );
  const tellsChecker = checkerAsksForGroup(polygon, judging);
  const { solutions, reference, notices } = readSolutions(polygon);
  const cpuMs = numberIn(path, '<time-limit>', textAt(testset, 'time-limit'));
  const memoryBytes = numberIn(path, '<memory-limit>', textAt(testset, 'memory-limit'));
  const testFolder = textAt(testset, 'input-path-pattern').replace(/[/\\].*/s, '');
  return {
    ...emptyProblem(
      attributeOf(polygon.problem, 'short-name') || basename(files.path),
      'polygon',
      files.path,
      POLICIES,
    ),
    statements: readStatements(polygon),
    groups: groupStoredCases(tests.map((test) => withGroupArgs(test, validators, tellsChecker))),
    limits: { ...(cpuMs && { cpuMs }), ...(memoryBytes && { memoryBytes }) },
    judging,
    scoring: polygonScoring(path, judgingElement, testset, tests),
    reference,
    validators,
    solutions,
    secretPaths: files.secrets([testFolder, 'solutions', 'files', 'statements', 'statement-sections']),
    notices: [
      ...notices,
      ...noticeUnused(
        polygon,
        testsets.filter((other) => other !== testset),
      ),
    ],
  };
}
