import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { split } from 'shlex';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { FILES, LIST, stress, test } from './support.ts';

const replay = (command: string, cwd: string) => judgekitJson(split(command).slice(1), { cwd });

test.each([
  ['a new test/', {}, 'test/stress-1.in', 1],
  ['beside loose cases', { '1.in': '1\n1\n', '1.out': '1\n' }, 'stress-1.in', 2],
  ['beside the cases in tests/', { 'tests/a.in': '1\n1\n', 'tests/a.ans': '1\n' }, 'tests/stress-1.in', 2],
  ["a problem's regressions/", { 'judgekit.yaml': 'reference: ref.c\n' }, 'regressions/stress-1.in', 1],
])(
  'the case is saved in %s, where test and the replay command find it',
  async (_, files, path, caseCount) => {
    const cwd = makeFolder({ ...FILES, ...files });
    const { counterexample } = (await stress(cwd, '--input', LIST)).report;
    expect(relative(cwd, counterexample.savedPath)).toBe(path);
    expect((await judgekitJson(['test', 'sol.c'], { cwd })).report.solutions[0].cases).toHaveLength(
      caseCount,
    );
    expect((await replay(counterexample.replay, cwd)).report.solutions[0].cases).toMatchObject([
      { verdict: 'WA' },
    ]);
  },
);

test('no file is written over, and the same case is not saved twice', async () => {
  const cwd = makeFolder({ ...FILES, 'my cases/stress-1.in': 'mine', 'my cases/STRESS-2.ANS': 'mine' });
  const { counterexample } = (await stress(cwd, '--input', LIST, '--save', 'my cases')).report;
  expect((await replay(counterexample.replay, cwd)).report.counterexample).toMatchObject({
    input: '1\n50\n',
    savedPath: counterexample.savedPath,
  });
  expect(readdirSync(join(cwd, 'my cases')).sort()).toEqual([
    'STRESS-2.ANS',
    'stress-1.in',
    'stress-3.in',
    'stress-3.out',
  ]);
  expect(readFileSync(join(cwd, 'my cases/stress-1.in'), 'utf8')).toBe('mine');
});

test('a folder that cannot be made does not cost the counterexample', async () => {
  const cwd = makeFolder(FILES);
  const { report, exitCode } = await stress(cwd, '--input', LIST, '--save', 'sol.c/cases');
  expect(exitCode).toBe(1);
  expect(report).toMatchObject({
    counterexample: { savedPath: null },
    notices: [expect.stringContaining('could not be saved')],
  });
  expect((await replay(report.counterexample.replay, cwd)).report.counterexample.input).toBe('1\n50\n');
});

test('a package is not written to', async () => {
  const cwd = makeFolder({
    ...FILES,
    'sum/problem.yaml': 'name: Sum\n',
    'sum/data/secret/1.in': '1\n1\n',
    'sum/data/secret/1.ans': '1\n',
  });
  const { report } = await stress(cwd, '-p', 'sum', '--input', LIST, '-t', '1');
  expect(report.counterexample).toMatchObject({ input: '1\n50\n', savedPath: null });
  expect(readdirSync(join(cwd, 'sum'), { recursive: true })).toHaveLength(5);
});
