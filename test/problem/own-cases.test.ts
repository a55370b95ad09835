import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { casesOf } from '../support/packages.ts';

/** A word with no extension is a case, and stands for its input and its answer. */
function layOut(words: string, more = {}) {
  const names = words
    .split(' ')
    .flatMap((word) => (/\.\w+$/.test(word) ? [word] : [`${word}.in`, `${word}.out`]));
  return makeFolder({ ...Object.fromEntries(names.map((name) => [name, ''])), ...more });
}

async function listOwn(folder: string, solutions: string, options = {}) {
  const solutionPaths = solutions === '' ? [] : solutions.split(' ').map((name) => join(folder, name));
  const problem = await openProblem(folder, folder, { solutionPaths, options });
  return casesOf(problem)
    .map(({ name }) => name)
    .join(' ');
}

const saved = (rest = {}) => JSON.stringify({ tests: [{ input: '1', output: '1' }], ...rest });

describe('a solution gets its own cases', () => {
  test.each([
    ['a.cpp b.cpp a1 a2 b1', 'a.cpp', 'a1 a2'],
    ['a.cpp a1 b1 c1', 'a.cpp', 'a1'],
    ['h.cpp h1 i1 j1', 'h.cpp', 'h1'],
    ['A.cpp B.cpp a-1 b-1', 'B.cpp', 'b-1'],
    ['a.cpp b.cpp a b', 'b.cpp', 'b'],
    ['a.cpp b.cpp tests/a/1 tests/b/1', 'b.cpp', 'tests/b/1'],
    ['a/main.cpp b/main.cpp tests/a/1 tests/b/1', 'b/main.cpp', 'tests/b/1'],
    ['a/test/1 b/test/1 b.cpp', 'b.cpp', 'b/test/1'],
    ['a.cpp b.cpp test/sample-a-1 test/sample-b-1', 'a.cpp', 'test/sample-a-1'],
    ['a.cpp a_slow.py b.cpp a1 b1', 'a.cpp a_slow.py', 'a1'],
    ['c1.cpp c2.cpp c1_1 c2_1', 'c2.cpp', 'c2_1'],
    ['p1.py p10.py p1_1 p10_1', 'p1.py', 'p1_1'],
    ['1850A.cpp 1850A-1 1850B-1', '1850A.cpp', '1850A-1'],
    ['1.cpp 2.cpp 1 2', '2.cpp', '2'],
    ['paint.cpp gates.cpp paint gates', 'gates.cpp', 'gates'],
    ['Sum.py Sum_input0.txt Sum_output0.txt Max_input0.txt Max_output0.txt', 'Sum.py', 'Sum_input0'],
    ['a.cpp b.cpp test/1 test/a-stress-1 test/b-stress-1', 'b.cpp', 'test/1 test/b-stress-1'],
    ['S.py Max.py S_input0.txt S_output0.txt Max_input0.txt Max_output0.txt', 'Max.py', 'Max_input0'],
    ['a.cpp b.cpp test/1 test/a-stress-1', 'b.cpp', 'test/1'],
  ])('%s: %s', async (files, solutions, cases) => {
    expect(await listOwn(layOut(files), solutions)).toBe(cases);
  });

  test.each([
    ['alice.cpp bob.cpp test/1 test/2', 'alice.cpp bob.cpp', 'test/1 test/2'],
    ['class/a.py class/b.py test/a test/b', 'class/a.py class/b.py', 'test/a test/b'],
    ['class/1.py class/2.py test/1 test/2', 'class/1.py class/2.py', 'test/1 test/2'],
    ['sum.cpp class/alice.cpp sum1 sum2', 'class/alice.cpp', 'sum1 sum2'],
    ['sol.cpp brute.cpp gen.py big.py sample1 small big', 'sol.cpp', 'big sample1 small'],
    ['sol.cpp a b', 'sol.cpp', 'a b'],
    ['sum.cpp brute.cpp sum1 big stress-1', 'sum.cpp brute.cpp', 'big stress-1 sum1'],
    ['a.cpp tests/s1/1 tests/s2/1', 'a.cpp', 'tests/s1/1 tests/s2/1'],
    ['sol.cpp tests/a/1 tests/b/1', 'sol.cpp', 'tests/a/1 tests/b/1'],
    ['sol.cpp check.sh subtask1/1 subtask1/gen.py subtask2/1', 'sol.cpp', 'subtask1/1 subtask2/1'],
    ['sum.cpp sum2.cpp sum1 sum2 sum3', 'sum.cpp', 'sum1 sum2 sum3'],
    ['a.cpp a2.cpp a1 a2 a3', 'a2.cpp', 'a1 a2 a3'],
    ['sum.cpp stupid.cpp sum1', 'sum.cpp stupid.cpp', 'sum1'],
    ['dp.cpp greedy.cpp dp_killer greedy_killer', 'dp.cpp', 'dp_killer greedy_killer'],
    ['al.py bo.py test/1 test/al-bug', 'al.py bo.py', 'test/1 test/al-bug'],
    ['sol.cpp prime_checker.py 1', 'sol.cpp', '1'],
  ])('one problem stays whole: %s', async (files, solutions, cases) => {
    expect(await listOwn(layOut(files), solutions)).toBe(cases);
  });

  test.each([
    ['a.cpp b.cpp a1 b1', 'a.cpp b.cpp', "--case 'a*', --case 'b*'"],
    ['a.cpp b.cpp a1 b1', '', "--case 'a*'"],
    ['a.cpp b.cpp brute.py a1 b1', 'brute.py', "--case 'b*'"],
    ['a.cpp b.cpp a1 b1', 'a.out', "--case 'b*'"],
    ['a.cpp b.cpp a1', 'b.cpp', 'named after "a"'],
    ['c.cpp a1 b1', 'c.cpp', "--case 'a*'"],
    ['a.cpp b.cpp a1 b1 sample', 'a.cpp', "--case 'sample'"],
    ['a.cpp a_small n_max', 'a.cpp', "--case 'n_max'"],
    ['paint.cpp paint gates', 'paint.cpp', "--case 'gates'"],
    ['paint.cpp gates.cpp paint', 'gates.cpp', "--case 'paint'"],
    ['sol.cpp sum/test/1 max/test/1', 'sol.cpp', 'several problems'],
    ['sol.cpp A/1 B/1', 'sol.cpp', 'several problems'],
    ['sum/1 sum/main.cpp gcd/1 gcd/main.cpp', '', 'several problems'],
    ['sol.cpp prob1_bronze_dec20/1 prob2_bronze_dec20/1', 'sol.cpp', 'several problems'],
  ])('an unclear folder is refused, until --case chooses: %s: %s', async (files, solutions, message) => {
    const folder = layOut(files);
    await expect(listOwn(folder, solutions)).rejects.toThrow(message);
    expect(await listOwn(folder, solutions, { cases: ['*'] })).not.toBe('');
  });

  test('a package below the folder is never read as loose cases', async () => {
    const folder = layOut('sum/judgekit.yaml sum/tests/1');
    await expect(listOwn(folder, '', { cases: ['*'] })).rejects.toThrow(`-p ${join(folder, 'sum')}`);
  });

  test('cases from elsewhere are not divided by a guess at their letters', async () => {
    const solutionPaths = [join(layOut('a.cpp'), 'a.cpp')];
    const folder = layOut('a1 b1');
    await expect(openProblem(folder, folder, { solutionPaths })).rejects.toThrow("--case '*'");
  });

  test("a testlib checker does not make a contest's folder one package", async () => {
    const folder = layOut('a.cpp b.cpp a1 b1', { 'checker.cpp': '#include "testlib.h"' });
    expect(await listOwn(folder, 'a.cpp', { checker: 'checker.cpp' })).toBe('a1');
  });

  test("cph's samples are for their own source, and for a brute force", async () => {
    const folder = layOut('A.py B.py brute.py', { '.cph/.A.py_0f.prob': saved() });
    await expect(listOwn(folder, 'B.py')).rejects.toThrow('.A.py_0f.prob');
    expect(await listOwn(folder, 'A.py brute.py')).toBe('sample/1');
  });
});

describe('what would change a verdict is not ignored', () => {
  const limits = { cpuMs: 1000 };
  test.each([
    [{ 'checker.cpp': '' }, '--checker', { checker: 'checker.cpp' }],
    [{ 'check.py': 'open(sys.argv[1])' }, 'check.py', { compare: { mode: 'lines' } }],
    [{ 'sum_checker.py': '_, case, output = sys.argv' }, '--checker', { checker: 'sum_checker.py' }],
    [{ 'interactor.py': '' }, '--interactor', { interactor: 'interactor.py' }],
    [{ 'info.toml': '' }, 'info.toml', { checker: 'c.cpp', limits }],
    [{ 'p.json': saved({ customCheckerPath: '/x/any.py' }) }, '--checker /x/any.py', { checker: 'any.py' }],
    [{ 'p.json': saved({ input: { type: 'regex', pattern: 'a.*' } }) }, '--files', { files: '-,-' }],
  ])('%j', async (files, message, options) => {
    const folder = layOut('sol.cpp in/1.in out/1.out', files);
    await expect(listOwn(folder, 'sol.cpp')).rejects.toThrow(message);
    expect(await listOwn(folder, 'sol.cpp', options)).toContain('in/1');
  });

  test("another problem's checker does not matter", async () => {
    const folder = layOut('a.cpp b.cpp b_checker.cpp a1 b1');
    expect(await listOwn(folder, 'a.cpp')).toBe('a1');
    await expect(listOwn(folder, 'b.cpp')).rejects.toThrow('b_checker.cpp');
  });
});

describe('the command', () => {
  const ECHO = '#!/bin/sh\ncat\n';
  const run = (cwd: string, line: string) => judgekitJson(line.split(' '), { cwd });
  const pair = (name: string, answer = '1\n') => ({ [`${name}.in`]: '1\n', [`${name}.out`]: answer });

  test.each([
    ['a', 'b'],
    ['1', '2'],
  ])("finds the cases in the solution's folder, %s/", async (own, other) => {
    const cwd = makeFolder({
      ...{ [`${own}/src/main.sh`]: ECHO, ...pair(`${own}/test/1`) },
      ...{ [`${other}/main.sh`]: ECHO, ...pair(`${other}/test/1`, '2\n') },
    });
    expect((await run(cwd, `test ${own}/src/main.sh`)).exitCode).toBe(0);
    expect((await run(cwd, `test ${other}/main.sh`)).exitCode).toBe(1);
    expect((await run(cwd, `test ${own}/src/main.sh ${other}/main.sh`)).report.error).toContain(
      `-p ${own}, -p ${other}`,
    );
  });

  test("does not choose between this folder's cases and the solution's, except for a class", async () => {
    const cwd = makeFolder({
      'al/main.sh': ECHO,
      'bo/main.sh': ECHO,
      ...pair('al/1', '2\n'),
      ...pair('test/1'),
    });
    expect((await run(cwd, 'test al/main.sh')).report.error).toContain('-p ., -p al');
    expect((await run(cwd, 'test al/main.sh bo/main.sh')).exitCode).toBe(0);
  });

  test('tells the problem from the file that a command names', async () => {
    const cwd = makeFolder({ 'a.sh': ECHO, 'b.sh': ECHO, ...pair('a1'), ...pair('b1', '2\n') });
    expect((await judgekitJson(['test', '-c', 'sh a.sh'], { cwd })).exitCode).toBe(0);
  });

  test('keeps the case that stress saved for one problem from the next', async () => {
    const cwd = makeFolder({
      'a.sh': ECHO,
      'b.sh': ECHO,
      'brute.sh': '#!/bin/sh\necho 0\n',
      ...pair('test/1'),
    });
    const { report } = await run(cwd, 'stress a.sh --reference brute.sh --input n:1..9');
    expect(report.counterexample.replay).toBe('judgekit test a.sh --case a-stress-1');
    expect((await run(cwd, 'test a.sh --case a-stress-1')).exitCode).toBe(1);
    expect((await run(cwd, 'test b.sh')).exitCode).toBe(0);
  });

  test.each([
    'test s -p a -d b',
    'test -c a -c b',
    'test s --checker a --checker b',
    'test s --scorer a --scorer b',
    'stress s --reference a --reference b',
  ])('drops no repeated program or problem: %s', async (line) => {
    const { report, exitCode } = await run(makeFolder(), line);
    expect([exitCode, report.error]).toEqual([2, expect.stringContaining('"a" and "b"')]);
  });
});
