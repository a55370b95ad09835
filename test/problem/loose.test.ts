import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MEBIBYTE } from '../../model/limits.ts';
import { sortNaturally } from '../../problem/case-files/natural-order.ts';
import { pairCaseFiles } from '../../problem/case-files/pair.ts';
import { readLooseProblem } from '../../problem/formats/loose/read.ts';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { casesOf, storedTexts } from '../support/packages.ts';

const emptyFiles = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));
const listNames = (problem) => casesOf(problem).map(({ name }) => name);

describe('pairing', () => {
  test.each([
    ['1.in', '1.out', '1'],
    ['a b.in', 'a b.ans', 'a b'],
    ['1.IN', '1.OUT', '1'],
    ['Big.in', 'big.Out', 'Big'],
    ['I.1', 'O.1', 'I.1'],
    ['input1.txt', 'output1.txt', 'input1'],
    ['a.in1', 'a.ou1', 'a.in1'],
    ['a.in1', 'a.out1', 'a.in1'],
    ['1.in.txt', '1.out.txt', '1'],
    ['in/max.txt', 'out/max.txt', 'in/max'],
    ['in/1.in', 'out/1.out', 'in/1'],
    ['input/input00.txt', 'output/output00.txt', 'input/input00'],
    ['tests/01', 'tests/01.a', 'tests/01'],
    ['01/SUM.INP', '01/SUM.OUT', '01/SUM'],
    ['01/input.txt', '01/output.txt', '01/input'],
    ['$1 题.in', '$1 题.out', '$1 题'],
  ])('%s with %s', (input, answer, name) => {
    expect(pairCaseFiles([answer, 'sol.cpp', input])).toEqual([{ name, input, answer }]);
  });

  test('.ans wins over .out', () => {
    expect(pairCaseFiles(['1.in', '1.out', '1.ans'])[0].answer).toBe('1.ans');
  });

  test('inputs that differ only in letter case keep their own answers', () => {
    const answers = pairCaseFiles(['A.in', 'a.in', 'a.out']).map(({ answer }) => answer);
    expect(answers).toEqual([null, 'a.out']);
  });

  test('stray files, scratch files and build templates are no cases', () => {
    const names = [
      '.DS_Store',
      '__MACOSX/1.in',
      '._1.in',
      '1.in~',
      'Makefile.in',
      'config.h.in',
      'input.txt',
      'output.txt',
      '1234',
    ];
    expect(pairCaseFiles(names)).toEqual([]);
  });

  test.each([
    [['1.in', '1.out', '2.in'], '2.in'],
    [['01', '01.a', '02'], '02'],
    [['in/a.txt', 'out/a.txt', 'in/b.txt'], 'in/b.txt'],
  ])('an input with no answer is kept: %j', (paths, input) => {
    expect(pairCaseFiles(paths).at(-1)).toMatchObject({ input, answer: null });
  });

  test('two inputs never share a name', () => {
    expect(pairCaseFiles(['1.in', '1.inp']).map(({ name }) => name)).toEqual(['1', '1.inp']);
  });

  test('100,000 cases pair', () => {
    const paths = Array.from({ length: 100_000 }, (_, index) => [`${index}.out`, `${index}.in`]).flat();
    expect(pairCaseFiles(paths).at(-1)).toEqual({ name: '99999', input: '99999.in', answer: '99999.out' });
  });
});

test('natural order is that of the numbers, at any length', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.bigInt(0n, 10n ** 30n)), (numbers) => {
      const sorted = sortNaturally(numbers, (number) => `case-${number}.in`);
      expect(sorted).toEqual(numbers.toSorted((left, right) => (left < right ? -1 : 1)));
    }),
    { seed: 1 },
  );
  expect(sortNaturally(['b1', 'A10', 'a02', 'a1'], String)).toEqual(['a1', 'a02', 'A10', 'b1']);
});

describe('folders', () => {
  const files = emptyFiles(
    ...['10', '2', 'test/1', 'tests/big/1', 'other/1', 'node_modules/x/1', '.git/1'].flatMap((name) => [
      `${name}.in`,
      `${name}.out`,
    ]),
  );

  test('one that was named is searched to any depth', () => {
    expect(listNames(readLooseProblem(makeFolder(files), 'everywhere'))).toEqual([
      '2',
      '10',
      'other/1',
      'test/1',
      'tests/big/1',
    ]);
  });

  test('the current one is searched only where cases are kept', () => {
    const problem = readLooseProblem(makeFolder(files), 'nearby');
    expect(listNames(problem)).toEqual(['2', '10', 'test/1', 'tests/big/1']);
    expect(problem.groups.map(({ name }) => name)).toEqual(['cases', 'test', 'tests/big']);
    expect(problem.saveFolder).toBe(join(problem.folder, 'test'));
  });

  test('one folder a case makes one group', () => {
    const problem = readLooseProblem(
      makeFolder(emptyFiles('01/A.INP', '01/A.OUT', '02/A.INP', '02/A.OUT')),
      'nearby',
    );
    expect(problem.groups.map(({ name, cases }) => [name, cases.length])).toEqual([['cases', 2]]);
  });

  test("a compiler's a.out is not an answer", () => {
    const problem = readLooseProblem(makeFolder({ 'a.in': '1\n', 'a.out': '\x7fELF\0\0' }), 'nearby');
    expect(casesOf(problem)[0].origin.answer).toBeNull();
  });

  test('a loop of links ends, and what a link leads to is secret', () => {
    const elsewhere = makeFolder({ answer: '1\n' });
    const folder = makeFolder({ 'tests/1.in': '1\n' });
    symlinkSync(folder, join(folder, 'tests', 'loop'));
    symlinkSync(join(elsewhere, 'answer'), join(folder, 'tests', '1.out'));
    const problem = readLooseProblem(folder, 'everywhere');
    expect(listNames(problem)).toEqual(['tests/1']);
    expect(problem.secretPaths).toContain(join(elsewhere, 'answer'));
  });

  test('a folder is hidden whole only if it holds nothing but cases', () => {
    const folder = makeFolder(
      emptyFiles('sol.py', 'test/1.in', 'test/1.out', 'tests/1.in', 'tests/1.out', 'tests/run.py'),
    );
    const { secretPaths } = readLooseProblem(folder, 'nearby');
    expect(secretPaths.map((path) => relative(folder, path))).toEqual([
      'test',
      join('tests', '1.in'),
      join('tests', '1.out'),
    ]);
  });

  test('an answer with no input is mentioned', () => {
    expect(readLooseProblem(makeFolder(emptyFiles('1.in', '1.out', '2.out')), 'nearby').notices).toEqual([
      expect.stringContaining('2.out'),
    ]);
  });

  test('an unknown name suggests a built-in problem', async () => {
    await expect(openProblem('pca-frist', makeFolder())).rejects.toThrow('Did you mean "pca-first"?');
  });
});

describe('Competitive Companion', () => {
  const saved = (input: string, rest = {}) =>
    JSON.stringify({
      name: 'A',
      tests: [{ id: 1, input, output: '3' }],
      timeLimit: 1500,
      memoryLimit: 64,
      ...rest,
    });

  test('gives samples and limits, with a BOM too', async () => {
    const problem = await openProblem(
      join(makeFolder({ 'a.json': `\uFEFF${saved('1 2')}` }), 'a.json'),
      makeFolder(),
    );
    expect(storedTexts(problem)).toEqual(['sample/1: 1 2\n -> 3\n']);
    expect(problem.limits).toEqual({ cpuMs: 1500, memoryBytes: 64 * MEBIBYTE });
  });

  test('is found in a folder, and a limit of 0 is unknown', () => {
    const folder = makeFolder({
      'a.json': saved('1', { timeLimit: 0, memoryLimit: 0 }),
      'package.json': '{"tests":[]}',
    });
    const problem = readLooseProblem(folder, 'nearby');
    expect([listNames(problem), problem.limits]).toEqual([['sample/1'], {}]);
  });

  test('one that is too large is refused, even if its tests come last', () => {
    const text = `{"statement":"${'x'.repeat(17 * MEBIBYTE)}",${saved('1').slice(1)}`;
    expect(() => readLooseProblem(makeFolder({ 'a.json': text }), 'nearby')).toThrow('larger than 16 MB');
  });

  test("the solution chooses among cph's files", () => {
    const folder = makeFolder({ '.cph/.a.cpp_01.prob': saved('a'), '.cph/.b.cpp_02.prob': saved('b') });
    expect(
      storedTexts(readLooseProblem(folder, 'nearby', { solutionPaths: [join(folder, 'b.cpp')] })),
    ).toEqual(['sample/1: b\n -> 3\n']);
    expect(() => readLooseProblem(folder, 'nearby')).toThrow(/-p .*a\.cpp_01\.prob, -p .*b\.cpp_02\.prob/);
  });

  test.each([
    [saved('1').slice(0, -9), 'is not valid JSON'],
    [saved('1', { timeLimit: '2 s' }), '"timeLimit" is not a number of milliseconds'],
    [saved('1', { memoryLimit: true }), '"memoryLimit" is not a number of megabytes'],
    ['null', 'has no list of "tests"'],
    ['{"tests":[{"input":"1"}]}', 'test 1 lacks'],
    [saved('1', { interactive: true }), 'interactive'],
  ])('refuses %s', async (text, cause) => {
    await expect(openProblem(join(makeFolder({ 'a.json': text }), 'a.json'), makeFolder())).rejects.toThrow(
      cause,
    );
  });
});
