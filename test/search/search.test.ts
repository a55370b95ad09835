import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import type { Counterexample } from '../../model/report.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { FILES, generator, LIST, stress, summer, test } from './support.ts';

type Found = { runs: number; counterexample: Counterexample };

test('one line finds and shrinks a wrong answer', async () => {
  const { report, exitCode } = await stress(makeFolder(FILES), '--input', LIST);
  expect(exitCode).toBe(1);
  expect(report).toMatchObject({ schema: 1, ok: false, seed: '1', runs: report.counterexample.attempt });
  expect(report.counterexample).toMatchObject({
    verdict: 'WA',
    input: '1\n50\n',
    expected: '50\n',
    actual: '51\n',
    isFullyShrunk: true,
    flaky: null,
  });
});

test('a right solution passes the runs asked for, with a fresh seed each time', async () => {
  const cwd = makeFolder({ ...FILES, 'right.c': FILES['ref.c'] });
  const run = () =>
    judgekitJson(['stress', 'right.c', '--reference', 'ref.c', '--input', LIST, '--runs', '25'], { cwd });
  const [first, second] = [await run(), await run()];
  expect(first).toMatchObject({ exitCode: 0, report: { ok: true, runs: 25, counterexample: null } });
  expect(first.report.seed).not.toBe(second.report.seed);
});

test('a duration ends a search', async () => {
  const { report } = await stress(makeFolder(FILES), '--input', 'n:1..9; a[n]:0..9', '--duration', '100ms');
  expect(report.ok).toBe(true);
  expect(report.runs).toBeGreaterThan(0);
});

test('a seed finds the same counterexample at any -j, and over any shards', async () => {
  const cwd = makeFolder({ ...FILES, 'sol.c': summer('if (n > 2 && sum % 17 == 5) sum++;') });
  const args = ['--input', 'n:1..1000; a[n]:0..99', '--runs', '2000'];
  const gist = ({ runs, counterexample: { input, attempt, originalBytes } }: Found) => ({
    runs,
    input,
    attempt,
    originalBytes,
  });
  const alone = gist((await stress(cwd, ...args, '-j', '1')).report);
  expect(alone.runs).toBeGreaterThan(3);
  expect(gist((await stress(cwd, ...args, '-j', '7')).report)).toEqual(alone);
  const shards = await Promise.all([1, 2, 3].map((index) => stress(cwd, ...args, '--shard', `${index}/3`)));
  expect(new Set(shards.map(({ report }) => report.counterexample.attempt)).size).toBe(3);
  const reports = makeFolder(
    Object.fromEntries(shards.map(({ report }, index) => [`${index}.json`, JSON.stringify(report)])),
  );
  expect(
    gist((await judgekitJson(['merge', '0.json', '1.json', '2.json'], { cwd: reports })).report),
  ).toEqual(alone);
});

testWith('g++')('a built-in problem is shrunk within its guarantees, and nothing is written', async () => {
  const solution = join(PACKAGE_FOLDER, 'cases/pca-first/solutions/wrong_answer/no_centring.cpp');
  const cwd = makeFolder();
  const { report } = await judgekitJson(['stress', solution, '-p', 'pca-first', '--seed', '1'], { cwd });
  const { input, expected, savedPath, replay } = report.counterexample;
  const { train, test: rows } = JSON.parse(input);
  expect([train.length, train[0].length, rows.length]).toEqual([2, 2, 2]);
  expect(await judgekit(['solve', '-p', 'pca-first'], { input })).toMatchObject({
    stdout: expected,
    stderr: '',
  });
  expect(savedPath).toBeNull();
  expect(replay).toContain(`-p pca-first --seed 1 --runs ${report.runs}`);
});

describe('a reference that is slow', () => {
  test('on long inputs makes the search stay short', async () => {
    const cwd = makeFolder({ 'sol.c': summer(), 'ref.c': summer('if (n > 15) spin();') });
    const { report, exitCode } = await stress(cwd, '--input', 'n:1..20; a[n]:0..9', '--runs', '100');
    expect(exitCode).toBe(0);
    expect(report).toMatchObject({
      runs: 99,
      notices: [
        expect.stringMatching(/more than 1 s on 1 input, so .* sizes within/),
        expect.stringContaining('larger inputs with no answer'),
      ],
    });
  });

  test('on large numbers makes the search keep them small, where it still finds a bug', async () => {
    const cwd = makeFolder({
      'sol.c': summer('if (sum == 2) sum++;'),
      'ref.c': summer('if (most > 1e6) spin();'),
    });
    const { report } = await stress(cwd, '--input', 'n:1; a[n]:0..1e9', '--seed', '2', '--runs', '999');
    expect(report.counterexample.input).toBe('1\n2\n');
    expect(report.notices).toEqual([expect.stringContaining('numbers within')]);
  });
});

describe("a setter's fault is exit 2, with the program and the seed", () => {
  const outside = ['--generator', 'gen.c'];
  test.each([
    [
      'a crashing reference',
      { 'ref.c': summer('if (n > 2) abort();') },
      ['--input', LIST],
      /reference ref.c was killed by SIGABRT.*The input:\n\d/s,
    ],
    [
      'a hanging reference',
      { 'ref.c': summer('spin();') },
      ['--input', 'n:1..2; a[n]:0..9'],
      /reference ref.c was stopped at the/,
    ],
    [
      'a crashing generator',
      { 'gen.c': generator('return 7;') },
      outside,
      /generator gen.c exited with code 7.*arguments were: \d+/s,
    ],
    [
      'an invalid input',
      { 'gen.c': generator() },
      [...outside, '--input', 'n:1..5; a[n]:0..99'],
      /gen.c made an invalid input.*line 1: n = \d+ is above/,
    ],
    [
      'a crashing checker',
      { 'check.sh': 'kill -SEGV $$' },
      ['--input', LIST, '--checker', 'check.sh'],
      /SIGSEGV/,
    ],
  ])('%s', async (_, files, args, message) => {
    const { report, exitCode } = await stress(
      makeFolder({ 'sol.c': summer(), 'ref.c': summer(), ...files }),
      ...args,
      '--seed',
      'abc',
    );
    expect(exitCode).toBe(2);
    expect(report.error).toMatch(message);
    expect(report.error).toMatch(/run \d+ of seed abc/);
  });
});

test('a generator that ignores its seed is pointed out', async () => {
  const files = {
    'sol.c': summer(),
    'ref.c': summer(),
    'gen.c': generator('srand(1);'),
    'fair.c': generator(),
  };
  const notices = async (name: string) =>
    (await stress(makeFolder(files), '--generator', name, '--runs', '20')).report.notices;
  expect(await notices('gen.c')).toEqual([expect.stringContaining('keeps seeing the same input')]);
  expect(await notices('fair.c')).toEqual([]);
});

test('a checker decides, in the search and in shrinking', async () => {
  const cwd = makeFolder({
    ...FILES,
    'sol.c': summer('sum += most >= 50 ? 2 : 1;'),
    'check.c': `#include <stdio.h>
int main(int count, char **paths) {
  long long out, answer;
  return fscanf(fopen(paths[2], "r"), "%lld", &out) != 1 || fscanf(fopen(paths[3], "r"), "%lld", &answer) != 1 || out - answer > 1;
}`,
  });
  const { report } = await stress(cwd, '--input', LIST, '--checker', 'check.c');
  expect(report.counterexample).toMatchObject({ verdict: 'WA', input: '1\n50\n', actual: '52\n' });
});

test('an interactor needs no reference, and its failure has a transcript', async () => {
  const cwd = makeFolder({
    'sol.c':
      '#include <stdio.h>\nint main(void) { int x; if (scanf("%d", &x) == 1) printf("%d\\n", x % 1000); }',
    'talk.c': `#include <stdio.h>
int main(int count, char **paths) {
  int x, y;
  if (fscanf(fopen(paths[1], "r"), "%d", &x) != 1) return 3;
  printf("%d\\n", x); fflush(stdout);
  return scanf("%d", &y) != 1 || x != y;
}`,
  });
  const { report } = await judgekitJson(
    ['stress', 'sol.c', '--interactor', 'talk.c', '--input', 'x:1..1e6', '--seed', '1'],
    { cwd },
  );
  expect(report.counterexample).toMatchObject({
    verdict: 'WA',
    input: '1000\n',
    transcript: '> 1000\n< 0\n',
  });
  expect((await judgekit(report.counterexample.replay.split(' ').slice(1), { cwd })).exitCode).toBe(1);
});

test("a reference that lies in the problem's folder is suggested", async () => {
  const cwd = makeFolder({ 'b/sol.sh': 'echo 1', 'b/brute.sh': 'echo 2', 'b/1.in': '1\n', 'b/1.out': '1\n' });
  const { stderr, exitCode } = await judgekit(['stress', 'b/sol.sh', '--reference', 'brute.sh'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Did you mean b/brute.sh?')]);
});

test('a solution that does not compile is exit 1', async () => {
  const { report, exitCode } = await stress(
    makeFolder({ ...FILES, 'sol.c': 'int main( {' }),
    '--input',
    LIST,
  );
  expect([exitCode, report.runs, report.compileError]).toEqual([1, 0, expect.stringContaining('error')]);
});

test.each([
  [['--reference', 'ref.c'], 'nothing to make inputs with'],
  [['--reference', 'lost.c', '--input', LIST], '--reference lost.c: no such file'],
  [
    ['--reference', 'ref.c', '--input', 'a[20]:1..5 distinct'],
    '--input, line 1, column 1: no input can satisfy it',
  ],
  [['--reference', 'ref.c', '--input', 'ref.c'], '--input @ref.c'],
  [['--reference', 'ref.c', '--input', LIST, '--generator-args', '1'], 'there is no generator'],
  [['--reference', 'ref.c', '--input', LIST, '--shard', '1/2'], 'same --seed'],
  [['--reference', 'ref.c', '--input', 'n:1..9 odd'], "in quotes: 'odd'"],
  [
    ['--reference', 'ref.c', '--input', LIST, '--seed', '1', '--runs', '2', '--shard', '3/3'],
    'nothing to try',
  ],
  [['--reference', 'ref.c', '--input', LIST, '--runs', '0'], 'at least 1'],
])('wrong usage %j is exit 2', async (args, message) => {
  const { report, exitCode } = await judgekitJson(['stress', 'sol.c', ...args], { cwd: makeFolder(FILES) });
  expect([exitCode, report.error]).toEqual([2, expect.stringContaining(message)]);
});

test('a checker that dies of an assert may be either side, and rejects under --protocol oj', async () => {
  const cwd = makeFolder({
    ...FILES,
    'check.c': `#include <assert.h>
#include <stdio.h>
int main(int count, char **paths) {
  long long out, answer;
  assert(fscanf(fopen(paths[2], "r"), "%lld", &out) == fscanf(fopen(paths[3], "r"), "%lld", &answer));
  assert(out == answer);
}`,
  });
  const args = ['--input', LIST, '--checker', 'check.c'];
  const { report, exitCode } = await stress(cwd, ...args);
  expect([exitCode, report.error]).toEqual([2, expect.stringMatching(/either.*--protocol oj/)]);
  expect(report.error).not.toContain('not to blame');
  expect((await stress(cwd, ...args, '--protocol', 'oj')).report.counterexample.input).toBe('1\n50\n');
});

test('a stray word in a stored description is printed, and pointed out', async () => {
  const cwd = makeFolder({ ...FILES, 'input.txt': 'n:1..1; a[n]:50..50 odd' });
  const { report } = await stress(cwd, '--input', '@input.txt');
  expect(report.counterexample.input).toBe('1\n50 odd\n');
  expect(report.notices).toEqual([expect.stringMatching(/^input.txt, line 1, column 21.*'odd'/s)]);
});
