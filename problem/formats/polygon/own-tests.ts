import type { CheckerTest, Problem, Validator, ValidatorTest } from '../../../model/problem.ts';
import { fileContent } from '../../package/folder.ts';
import { listValidatorElements, type PolygonPackage, readValidator } from './assets.ts';
import { type Element, elementsAt, readAttribute, textAt } from './descriptor.ts';
import { fillPattern } from './tests.ts';

// The tests that a package keeps of its own checker and validators.

const CHECKER_VERDICTS = new Map<string, CheckerTest['expected']>([
  ['ok', 'accepted'],
  ['wrong-answer', 'rejected'],
  ['presentation-error', 'rejected'],
  ['crashed', 'checker-failed'],
]);

interface ListedTest {
  readonly element: Element;
  readonly name: string;
  /** Null where the package lacks that file. */
  readonly find: (part: 'input' | 'output' | 'answer') => string | null;
}

function listTests({ files }: PolygonPackage, owner: Element | undefined): ListedTest[] {
  return elementsAt(owner, 'testset').flatMap((testset) =>
    elementsAt(testset, 'tests/test').map((element, index): ListedTest => {
      const nameFile = (part: string): string =>
        fillPattern(textAt(testset, `${part}-path-pattern`), index + 1);
      return {
        element,
        name: nameFile('input'),
        find: (part) => (nameFile(part) === '' ? null : files.find(nameFile(part))),
      };
    }),
  );
}

function readValidatorTest(validator: Validator, { element, name, find }: ListedTest): ValidatorTest | null {
  const [inputPath, verdict] = [find('input'), readAttribute(element, 'verdict')];
  if (inputPath === null || !['valid', 'invalid'].includes(verdict)) return null;

  const args = ['testset', 'group'].flatMap((key) =>
    readAttribute(element, key) === '' ? [] : [`--${key}`, readAttribute(element, key)],
  );
  return {
    name,
    group: '',
    origin: { kind: 'stored', input: fileContent(inputPath), answer: null },
    settings: { validators: [{ ...validator, args }] },
    isValid: verdict === 'valid',
  };
}

function readCheckerTest({ element, name, find }: ListedTest): CheckerTest | null {
  const [inputPath, outputPath, answerPath] = [find('input'), find('output'), find('answer')];
  const expected = CHECKER_VERDICTS.get(readAttribute(element, 'verdict'));
  if (inputPath === null || outputPath === null || answerPath === null || expected === undefined) return null;

  return {
    name,
    group: '',
    origin: { kind: 'stored', input: fileContent(inputPath), answer: fileContent(answerPath) },
    output: fileContent(outputPath),
    expected,
  };
}

export function readOwnTests(
  polygon: PolygonPackage,
): Pick<Problem, 'validatorTests' | 'checkerTests' | 'notices'> {
  const unreadNames: string[] = [];
  function readEach<Test>(owner: Element | undefined, read: (listed: ListedTest) => Test | null): Test[] {
    return listTests(polygon, owner).flatMap((listed) => {
      const test = read(listed);
      if (test === null) unreadNames.push(listed.name);
      return test === null ? [] : [test];
    });
  }

  const validatorTests = listValidatorElements(polygon).flatMap((element) => {
    const validator = readValidator(polygon, element);
    return readEach(element, (listed) => readValidatorTest(validator, listed));
  });
  const checkerTests = readEach(elementsAt(polygon.problem, 'assets/checker')[0], readCheckerTest);

  const notice = `Not tried, for want of a file or a known verdict: ${unreadNames.join(', ')}.`;
  return { validatorTests, checkerTests, notices: unreadNames.length > 0 ? [notice] : [] };
}
