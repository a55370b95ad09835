import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type Judging, PLAIN_JUDGING, type TestCase, type Validator } from '../../../model/problem.ts';
import { groupStoredCases } from '../../case-files/find.ts';
import { emptyProblem, type OpenedProblem, PACKAGE_POLICIES } from '../../empty.ts';
import { type PackageFolder, unsupported } from '../../package/folder.ts';
import {
  findSourcePath,
  listValidatorElements,
  type PolygonPackage,
  readProgram,
  readSolutions,
  readValidator,
} from './assets.ts';
import {
  descriptorError,
  type Element,
  elementsAt,
  parseNumber,
  readAttribute,
  readDescriptor,
  textAt,
} from './descriptor.ts';
import { lacksGrader, readGraders } from './graders.ts';
import { readOwnTests } from './own-tests.ts';
import { refuseUnsupported } from './refusals.ts';
import { readScoring } from './scoring.ts';
import { type PolygonCase, readTests } from './tests.ts';

const MAIN_TESTSET = 'tests';
/** The standard testlib checkers that Polygon offers. */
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

function readJudging(polygon: PolygonPackage, judging: Element | undefined): Judging {
  const [checker] = elementsAt(polygon.problem, 'assets/checker');
  const [interactor] = elementsAt(polygon.problem, 'assets/interactor');
  if (checker === undefined) throw descriptorError(polygon.path, 'it names no <checker>.');

  const type = readAttribute(checker, 'type') || 'testlib';
  if (type !== 'testlib') throw unsupported(polygon.path, `a checker of the type "${type}"`);

  const [, stockName = ''] = /^std::(\w+)\.cpp$/.exec(readAttribute(checker, 'name')) ?? [];
  const readFileName = (attribute: string): string | null =>
    /^(std(in|out))?$/.test(readAttribute(judging, attribute))
      ? null
      : basename(readAttribute(judging, attribute));

  // judgekit has the stock checkers built in, which saves compiling and starting one.
  const isStock = interactor === undefined && STOCK_CHECKER_NAMES.includes(stockName);

  return {
    ...PLAIN_JUDGING,
    ...(isStock
      ? { comparison: { rules: 'testlib', name: stockName } }
      : { checkers: [{ source: readProgram(polygon, checker), protocol: 'testlib' }] }),
    interactor:
      interactor === undefined ? null : { source: readProgram(polygon, interactor), protocol: 'testlib' },
    inputFileName: readFileName('input-file'),
    outputFileName: readFileName('output-file'),
  };
}

/**
 * Whether the checker reads `--testset` or `--group`. Only such a checker gets them, because older copies of
 * testlib.h take them for the name of a report file.
 */
function checkerAsksForGroup(polygon: PolygonPackage, { checkers }: Judging): boolean {
  const [checker] = checkers.length > 0 ? elementsAt(polygon.problem, 'assets/checker') : [];
  return (
    checker !== undefined &&
    /\bchecker\s*\.\s*(group|testset)\s*\(/.test(readFileSync(findSourcePath(polygon, checker), 'latin1'))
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
      .filter((statement) => readAttribute(statement, 'type') === 'application/x-tex')
      .flatMap((statement) => {
        const [language, path] = [
          readAttribute(statement, 'language'),
          files.find(readAttribute(statement, 'path')),
        ];
        return path === null ? [] : [[LANGUAGE_CODES[language] ?? language, path]];
      }),
  );
}

function noticeUnused({ problem }: PolygonPackage, otherTestsets: readonly Element[]): string[] {
  const unused = [
    ...otherTestsets.map((testset) => `the testset ${readAttribute(testset, 'name')}`),
    ...(elementsAt(problem, 'stresses/list/stress').length > 0 ? ['the stresses'] : []),
  ];
  return unused.length > 0 ? [`Not run: ${unused.join(', ')}.`] : [];
}

export function readPolygon(files: PackageFolder): OpenedProblem {
  const path = files.require(files.findInAnyCase('problem.xml') ?? 'problem.xml', files.path);
  const polygon: PolygonPackage = { files, path, problem: readDescriptor(path) };
  const [judgingElement] = elementsAt(polygon.problem, 'judging');
  const testsets = elementsAt(judgingElement, 'testset');
  const testset = testsets.find((candidate) => readAttribute(candidate, 'name') === MAIN_TESTSET);
  if (testset === undefined) throw descriptorError(path, `it has no <testset name="${MAIN_TESTSET}">.`);

  refuseUnsupported(polygon, testset);
  const judging = readJudging(polygon, judgingElement);
  const tests = readTests(polygon, testset);
  const validators = listValidatorElements(polygon).map((element) => readValidator(polygon, element));
  const ownTests = readOwnTests(polygon);
  const tellsChecker = checkerAsksForGroup(polygon, judging);
  const graders = readGraders(polygon);
  const { solutions, reference, notices } = readSolutions(polygon, (source) => lacksGrader(graders, source));

  const cpuMs = parseNumber(path, '<time-limit>', textAt(testset, 'time-limit'));
  const memoryBytes = parseNumber(path, '<memory-limit>', textAt(testset, 'memory-limit'));
  const testFolder = textAt(testset, 'input-path-pattern').replace(/[/\\].*/s, '');

  return {
    ...emptyProblem(
      readAttribute(polygon.problem, 'short-name') || basename(files.path),
      'polygon',
      files.path,
      PACKAGE_POLICIES,
    ),
    statements: readStatements(polygon),
    groups: groupStoredCases(tests.map((test) => withGroupArgs(test, validators, tellsChecker))),
    limits: { ...(cpuMs && { cpuMs }), ...(memoryBytes && { memoryBytes }) },
    judging,
    scoring: readScoring(path, judgingElement, testset, tests),
    reference,
    validators,
    validatorTests: ownTests.validatorTests,
    checkerTests: ownTests.checkerTests,
    ...graders,
    solutions,
    secretPaths: files.secrets([testFolder, 'solutions', 'files', 'statements', 'statement-sections']),
    notices: [
      ...notices,
      ...ownTests.notices,
      ...noticeUnused(
        polygon,
        testsets.filter((other) => other !== testset),
      ),
    ],
  };
}
