import type { Content } from '../../../model/content.ts';
import type { CheckerTest, Problem, TestCase, ValidatorTest } from '../../../model/problem.ts';
import { fileContent } from '../../package/folder.ts';
import { configureValidators, type KattisPackage, readJudging, readOrigin } from './cases.ts';
import { type DataCase, type DataConfig, listCases, readSideFolder } from './data.ts';
import { listPrograms } from './programs.ts';
import { TEST_KINDS, type TestKind } from './test-kinds.ts';

/** A case that tests the package's validators, and on which no solution is run. */
export interface ValidationCase extends Pick<TestCase, 'origin' | 'copies'> {
  readonly name: string;
  readonly kind: TestKind;
  readonly config: DataConfig;
  /** Null where it has no `.out`. */
  readonly output: Content | null;
}

export interface ValidationTests extends Pick<Problem, 'validatorTests' | 'checkerTests'> {
  /** Says which tests cannot be run, and why. */
  readonly notices: readonly string[];
}

/** BAPCtools holds an answer to the output validator with these. */
const ANSWER_ARGS = ['case_sensitive', 'space_change_sensitive'];

function readCase(kattis: KattisPackage, folderName: string, item: DataCase): ValidationCase[] {
  const { name, config, rule, answerPath } = item;
  // In bad/, the oldest of these folders, a case with an answer tests the answer.
  const kind = folderName === 'bad' && answerPath !== null ? 'invalid-answer' : TEST_KINDS.get(folderName);
  if (kind === undefined) return [];

  const outputPath = kattis.files.find(`data/${name}.out`);
  const output = rule?.output ?? (outputPath === null ? null : fileContent(outputPath));
  const { origin, copies } = readOrigin(kattis, item, () =>
    answerPath === null ? null : fileContent(answerPath),
  );
  // No solution may be asked to answer an invalid input, so only its input is compared.
  const compared = copies && kind === 'invalid-input' ? { ...copies, answerPath: null } : copies;
  return [{ name, kind, config, origin, copies: compared, output }];
}

/** The cases in data/invalid_input/ and its kin, stored or listed in generators.yaml. */
export function readValidationCases(kattis: KattisPackage): ValidationCase[] {
  const { files, metadata, root, listed } = kattis;
  const storedNames = files.list('data').flatMap(({ name, isFolder }) => (isFolder ? name : []));
  return [...new Set([...storedNames, ...(listed?.folders.keys() ?? [])])]
    .filter((name) => TEST_KINDS.has(name))
    .flatMap((name) =>
      listCases(readSideFolder(files, metadata, name, root.config, listed?.folders.get(name))).flatMap(
        (item) => readCase(kattis, name, item),
      ),
    );
}

/** Why a case's output or answer cannot be put to the output validator. Null if it can. */
function findObstacle(kattis: KattisPackage, { kind, origin, output }: ValidationCase): string | null {
  const { files, metadata, validators } = kattis;
  if (metadata.kinds.has('interactive') || metadata.maxPasses > 1)
    return 'the problem is interactive or multi-pass';
  if (origin.kind === 'stored' && origin.answer === null) return 'there is no .ans file';
  if (kind !== 'invalid-answer') return output === null ? 'there is no .out file' : null;

  const restsOnOutputValidator =
    validators.outputs.length > 0 && listPrograms(files, 'answer_validators').length === 0;
  return restsOnOutputValidator ? null : 'answer validators are not run';
}

function toValidatorTest(kattis: KattisPackage, one: ValidationCase): ValidatorTest {
  const { name, kind, config, origin, copies } = one;
  const settings = { validators: configureValidators(kattis, config) };
  return { name, group: '', origin, copies, settings, isValid: kind !== 'invalid-input' };
}

function toCheckerTest(kattis: KattisPackage, one: ValidationCase): CheckerTest {
  const { name, kind, config, origin, output } = one;
  const judging = readJudging(kattis, config);
  const testCase = { name, group: '', origin, settings: { judging } };
  if (kind !== 'invalid-answer')
    return { ...testCase, output, expected: kind === 'valid-output' ? 'accepted' : 'rejected' };

  const settings = { judging: { ...judging, args: [...ANSWER_ARGS, ...judging.args] } };
  return { ...testCase, settings, output: null, expected: 'not-accepted' };
}

/** Every case tests the input validators, since that of an output or an answer must have a valid input. */
export function toValidationTests(kattis: KattisPackage, cases: readonly ValidationCase[]): ValidationTests {
  const checkerTests: CheckerTest[] = [];
  const namesByObstacle = new Map<string, string[]>();
  for (const one of cases.filter(({ kind }) => kind !== 'invalid-input')) {
    const obstacle = findObstacle(kattis, one);
    if (obstacle === null) checkerTests.push(toCheckerTest(kattis, one));
    else namesByObstacle.set(obstacle, [...(namesByObstacle.get(obstacle) ?? []), one.name]);
  }

  return {
    validatorTests: cases.map((one) => toValidatorTest(kattis, one)),
    checkerTests,
    notices: [...namesByObstacle].map(
      ([obstacle, [first, ...rest]]) =>
        `Not tried, as ${obstacle}: data/${first}${rest.length > 0 ? ` and ${rest.length} more` : ''}.`,
    ),
  };
}
