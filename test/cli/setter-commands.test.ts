import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import * as library from '../../library/index.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { ADD, statement, sumProblem } from '../support/sum-problem.ts';

const DESCRIBED = 'input: a:0..999 b:0..999\ngroups: { low: { count: 2 }, high: { count: 1 } }';

describe('gen', () => {
  test('writes flat pairs, less the samples, and replaces only its own', async () => {
    const cwd = sumProblem(DESCRIBED, { 'statement.md': statement('1 2', '3') });
    const gen = (seed: string) => judgekitJson(['gen', '--out', 'out', '--seed', seed], { cwd });
    const read = (name: string) => readFileSync(join(cwd, 'out', name), 'utf8');
    expect((await gen('a')).report).toMatchObject({ schema: 1, ok: true, count: 3 });
    expect(readdirSync(join(cwd, 'out')).sort()).toEqual([
      'high-1.in',
      'high-1.out',
      'low-1.in',
      'low-1.out',
      'low-2.in',
      'low-2.out',
    ]);
    const [left, right] = read('low-1.in').split(' ').map(Number);
    expect(read('low-1.out')).toBe(`${left + right}\n`);

    expect((await gen('b')).exitCode).toBe(0);
    const second = read('low-1.in');
    expect(second).not.toBe(`${left} ${right}\n`);

    writeFileSync(join(cwd, 'out', 'high-1.out'), 'mine');
    const { report, exitCode } = await gen('c');
    expect([exitCode, report.error]).toEqual([2, expect.stringContaining('high-1.out is in the way')]);
    expect([read('high-1.out'), read('low-1.in')]).toEqual(['mine', second]);
  });

  test('with --input writes inputs alone, as the library draws them, and loses no file', async () => {
    const cwd = makeFolder({ 'taken/2.in': 'mine', 'answered/1.out': '3' });
    const input = 'n:2..9; n*(u:0..n-1 v:0..n-1 u!=v)';
    const gen = (...args: string[]) =>
      judgekitJson(['gen', '--input', input, '--count', '2', ...args], { cwd });
    expect((await gen('--out', 'out')).report).toMatchObject({ ok: true, count: 2, cases: ['1', '2'] });

    const written = readdirSync(join(cwd, 'out')).map((name) => readFileSync(join(cwd, 'out', name), 'utf8'));
    expect(written[0]).toMatch(/^\d\n(\d \d\n){2,9}$/);
    expect(written[1]).not.toBe(written[0]);
    expect((await library.gen({ input, count: 2 })).inputs).toEqual(written);

    expect((await gen('--out', 'taken')).report.error).toContain('2.in is in the way');
    expect(readdirSync(join(cwd, 'taken'))).toEqual(['2.in']);
    expect((await gen('--out', 'answered')).report.error).toContain('holds an answer for 1.in');
    expect((await gen('--out', 'out', '-p', 'pca-first')).report.error).toContain('takes no -p');
  });

  test('does not write through a link', async () => {
    const cwd = sumProblem(DESCRIBED, { 'out/notes': '' });
    symlinkSync(join(cwd, 'elsewhere'), join(cwd, 'out', 'low-1.in'));
    expect((await judgekit(['gen', '--out', 'out'], { cwd })).exitCode).toBe(2);
    expect(readdirSync(cwd)).not.toContain('elsewhere');
  });

  test("into the problem's own tests/ does not copy its cases again", async () => {
    const cwd = sumProblem(DESCRIBED);
    for (const _ of [1, 2]) expect((await judgekit(['gen', '--out', 'tests'], { cwd })).exitCode).toBe(0);
    expect(readdirSync(join(cwd, 'tests'))).toHaveLength(6);
  });
});

describe('solve', () => {
  const cwd = makeFolder({ 'judgekit.yaml': `reference: sol.sh\n${DESCRIBED}`, 'sol.sh': ADD });
  const pca = (train: string) => `{"train":${train},"test":[[0,0],[1,0]]}`;

  test.each([
    ['a valid input, however it was saved', [], '\uFEFF1 2\r\n', 0, '3\n', /^$/],
    ['an input past a limit', [], '1000 1\n', 0, '1001\n', /a = 1000 is above/],
    ['a malformed input', [], '1\n', 2, '', /malformed/],
    [
      'an input inside a margin',
      ['-p', 'pca-first'],
      pca('[[0,0],[7,-7]]'),
      0,
      expect.stringContaining('[0.707107,-0.707107]'),
      /tie/,
    ],
    ['an input with no single answer', ['-p', 'pca-first'], pca('[[1,1],[1,1]]'), 2, '', /no single answer/],
  ])('%s', async (_, args, input, exitCode, stdout, stderr) => {
    expect(await judgekit(['solve', ...args], { cwd, input })).toMatchObject({
      exitCode,
      stdout,
      stderr: expect.stringMatching(stderr),
    });
  });

  test('--json', async () => {
    expect((await judgekitJson(['solve'], { cwd, input: '1 2' })).report).toEqual({
      schema: 1,
      ok: true,
      answer: '3\n',
      notices: [],
    });
  });
});

test('list names the built-in problems', async () => {
  const { report } = await judgekitJson(['list']);
  expect(report.problems.map(({ name }) => name)).toEqual(['pca-first', 'pca-top-k', 'ridge-recovery']);
  expect((await judgekit(['list'])).stdout).toMatch(/^pca-first +\S.*cases\)$/m);
});

describe('show', () => {
  const folder = sumProblem('', {
    'statement.md': `\x1b[2J${statement('1 2', '3')}`,
    'statement.zh.md': `求和\n${statement('1 2', '3')}`,
    'samples/b.in': '40 2\n',
    'samples/b.out': '42\n',
  });

  test('adds the samples that the statement lacks, and escapes control codes', async () => {
    const { stdout } = await judgekit(['show', folder]);
    expect(stdout.match(/```input\n.*/g)).toEqual(['```input\n1 2', '```input\n40 2']);
    expect(stdout).not.toContain('\x1b');
  });

  test('chooses a language', async () => {
    expect((await judgekitJson(['show', folder, '--lang', 'zh-CN'])).report.statement).toMatch(/^求和/);
    expect((await judgekitJson(['show', folder, '--lang', 'fr'])).report.error).toContain(
      'Choose from: en, zh',
    );
  });
});

describe('init', () => {
  /** A PATH on which the C++ compiler is broken, and which has nothing else but what is named. */
  function limitPath(...programs: string[]) {
    const folder = makeFolder();
    writeFileSync(join(folder, 'g++'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    for (const program of programs) symlinkSync(program, join(folder, basename(program)));
    return { PATH: folder };
  }
  const findPython = () => execaSync('python3', ['-c', 'import sys; print(sys.executable)']).stdout;

  test.each([
    ['cpp', () => ({})],
    ['py', () => limitPath(findPython())],
    ['ts', () => limitPath()],
  ])('writes a problem that passes verify with no findings, in .%s', async (ending, makeEnv) => {
    const options = { cwd: makeFolder(), env: makeEnv() };
    expect((await judgekit(['init', "it's 题"], options)).exitCode).toBe(0);
    const { report } = await judgekitJson(['verify', '-p', "it's 题", '--runs', '5'], options);
    expect(report).toMatchObject({
      ok: true,
      findings: [],
      solutions: [{ name: `accepted/running-sum.${ending}`, verdict: 'AC' }, { verdict: 'WA' }],
    });

    const accepted = `it's 题/solutions/accepted/running-sum.${ending}`;
    expect((await judgekit(['test', accepted, '-p', "it's 题"], options)).exitCode).toBe(0);

    if (ending === 'ts') return;
    expect(await judgekit(['mutate', '-p', "it's 题", '--runs', '5'], options)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/PASS 0 holes among \d+ mutants/),
    });
  });

  test('writes nothing where a file is in the way', async () => {
    const folder = makeFolder({ 'statement.md': 'mine' });
    expect((await judgekit(['init', folder])).exitCode).toBe(2);
    expect([readdirSync(folder), readFileSync(join(folder, 'statement.md'), 'utf8')]).toEqual([
      ['statement.md'],
      'mine',
    ]);
  });
});

test("a checker that is named as in Polygon leads to judgekit's own comparison", async () => {
  const cwd = makeFolder({ 'judgekit.yaml': 'checker: wcmp\n', '1.in': '', '1.out': '', 'a.sh': '' });
  const { exitCode, stderr } = await judgekit(['test', 'a.sh'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('compare: { mode: tokens }')]);
});
