import { expect, test } from 'vitest';
import { scoreCases } from '../../judge/score.ts';
import type { Problem } from '../../model/problem.ts';
import { casesOf, openFiles, pairs, resultsFailing, storedTexts } from '../support/packages.ts';

const scorer =
  (problem: Problem) =>
  (...wrong: string[]) =>
    scoreCases(problem.scoring, resultsFailing(problem, ...wrong)).score;

test('names give the subtasks, which share 100 points', async () => {
  const problem = await openFiles({
    'config.yaml': 'time: 500\nmemory: 64m\nfilename: sum\n',
    ...pairs('out', 'a1-1', 'a1-2', 'a2-1', 'a3-1', 'sample'),
  });
  const score = scorer(problem);
  expect([score(), score('a1-2'), score('a3-1')]).toEqual([100, 67, 66]);
  expect(problem).toMatchObject({
    limits: { cpuMs: 500, memoryBytes: 64 << 20 },
    judging: { inputFileName: 'sum.in', outputFileName: 'sum.out' },
    notices: [expect.stringContaining('sample.in')],
  });
});

test('listed subtasks have their own type, limits and dependencies, and may share a case', async () => {
  const problem = await openFiles({
    'problem.yaml': 'title: Sum\n',
    'testdata/config.yaml': `
checker_type: testlib
checker: rcmp6
subtasks:
  - {id: 2, type: sum, if: [1], time: 2s, cases: [{input: 1.in, output: 1.out, score: 10}, {input: 2.in, output: 2.out}]}
  - {id: 1, score: 20, cases: [{input: 1.in, output: 1.out}]}`,
    ...pairs('out', 'testdata/1', 'testdata/2'),
  });
  expect(casesOf(problem).map(({ name, settings }) => [name, settings?.limits?.cpuMs])).toEqual([
    ['1', undefined],
    ['subtask2/1', 2000],
    ['2', 2000],
  ]);
  const score = scorer(problem);
  expect([score(), score('1'), score('2')]).toEqual([100, 0, 30]);
  expect(problem.judging.comparison).toEqual({ rules: 'testlib', name: 'rcmp6' });
});

test("files pair and sort by Hydro's rules, and keys that only change the display are passed over", async () => {
  const problem = await openFiles({
    'config.yaml': 'time: 1s\ndetail: false\nscore: 50\n',
    ...pairs('out', 'a3', 'b1', 'left out 4'),
    'b1.ans': 'other\n',
    '2.txt': '2\n',
    '2.ans': '4\n',
  });
  expect(storedTexts(problem)).toEqual(['b1: 1\n -> 1\n', '2: 2\n -> 4\n', 'a3: 1\n -> 1\n']);
  expect([scorer(problem)('a3'), problem.notices]).toEqual([66, [expect.stringContaining('left out 4.in')]]);
});

test('cases whose names Hydro would all pass over are still found', async () => {
  const problem = await openFiles({ 'config.yaml': 'time: 1s\n', ...pairs('out', '样例1', '样例2') });
  expect(scorer(problem)('样例1')).toBe(50);
});

test.each([
  ['testlib', 'getenv("HYDRO_TESTCASE")', /the variable HYDRO_TESTCASE/],
  ['testlib', 'ifstream source("user_code");', /the solution's source \(user_code\)/],
  ['syzoj', 'fopen("code", "r")', /the solution's source \(code\)/],
])('a %s checker with %s is refused', async (type, text, message) => {
  const files = { 'config.yaml': `checker_type: ${type}\nchecker: c.cc`, 'c.cc': text, ...pairs('out', '1') };
  await expect(openFiles(files)).rejects.toThrow(message);
});

test('config.ini lists a case on each line', async () => {
  const problem = await openFiles({
    'Config.ini': '2\r\n1.in|1.out|1|40\r\n2.in|2.out|3|60|65536\r\n',
    ...pairs('out', '1', '2'),
  });
  expect(scorer(problem)('1')).toBe(60);
  expect(casesOf(problem)[1]?.settings?.limits).toEqual({ cpuMs: 3000, memoryBytes: 64 << 20 });
});

test.each([
  ['subtasks: [{id: 1, if_score: [2], cases: [{input: 1.in}]}]', /"if_score" in a subtask/],
  ['cases: [{input: 1.in, weight: 2}]', /"weight" in a case/],
  ['time: 1s\nredirect: system/7', /"redirect"/],
  ['subtasks: [{id: 1, score: 40}, {id: 2, score: 60}]', /subtask 2 has no cases/],
  ['checker_type: lemon\nchecker: wcmp', /wcmp as a checker of the type lemon/],
  ['type: interactive\ninteractor: {file: 1.in, lang: r}', /language "r"/],
  ['type: communication', /the type "communication"/],
  ['time: 1s\ntime_limit_rate: {py: 2}', /time_limit_rate/],
  ['checker_type: testlib', /needs a program as its checker/],
  ['checker_type: testlib\nchecker: chk.cc', /names chk\.cc, which is not in the package/],
  ['checker_type: other', /line 1: checker_type cannot be "other"/],
  ['time: 1s\nmemory: much', /memory: "much" is not a size/],
  ['cases: [{input: .., output: 1.out}]', /outside the package/],
])('%j is refused', async (config, message) => {
  await expect(openFiles({ 'config.yaml': config, ...pairs('out', '1') })).rejects.toThrow(message);
});

test("another program's config.yaml leaves cases loose", async () => {
  const problem = await openFiles({ 'config.yaml': 'type: website\nport: 80\n', ...pairs('out', '1') });
  expect(problem.format).toBe('loose');
});

test('Luogu keys each case by either file, and its checker is checker.cpp', async () => {
  const problem = await openFiles({
    'config.yml':
      'a1.in:\n  timeLimit: 500\n  memoryLimit: 1024\n  score: 0\n  subtaskId: 1\na2.out:\n  score: 30\n',
    'checker.cpp': '#include "testlib.h"\n',
    ...pairs('out', 'a1', 'a2', 'a10'),
  });
  const score = scorer(problem);
  expect([score('a1'), score('a2'), score('a10')]).toEqual([100, 70, 30]);
  expect(casesOf(problem)[0]?.settings?.limits).toEqual({ cpuMs: 500, memoryBytes: 1 << 20 });
  expect(problem).toMatchObject({ format: 'luogu', judging: { checkers: [{}] } });
  await expect(openFiles({ 'config.yml': '9.in:\n  score: 1\n', ...pairs('out', '1') })).rejects.toThrow(
    /names 9\.in/,
  );
});

test("Luogu gives no score where it depends on a subtask's rule, which the package lacks", async () => {
  const config =
    '1.in: {score: 40, subtaskId: 1}\n2.in: {score: 40, subtaskId: 1}\n3.in: {score: 60, subtaskId: 2}';
  expect(await openFiles({ 'config.yml': config, ...pairs('out', '1', '2', '3') })).toMatchObject({
    scoring: null,
    notices: [expect.stringContaining('add up to 140')],
  });
});

test.each([
  [{ 'config.yml': '1.in: {score: 1, isPretest: true, timelimit: 5}' }, /"timelimit" for 1\.in/],
  [{ 'checker.cpp': '#include "testlib.h"\n  registerInteraction(argc, argv);' }, /no interactive_lib\.cpp/],
])('Luogu with %j is refused', async (files, message) => {
  await expect(openFiles({ ...files, ...pairs('out', '1') })).rejects.toThrow(message);
});
