import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { ADD, sumProblem } from '../support/sum-problem.ts';
import { testWith } from '../support/toolchains.ts';

const ECHO = 'echo "$1 $2"\n';
const SUBTASKS = `input: a:0..999 b:0..999
groups:
  small: { score: 30, count: 3, input: { a: 0..9 } }
  large: { score: 70, count: 3, input: { a: 100..999 } }`;
const SMALL_ONLY = 'read a b\n[ $a -lt 10 ] && echo $((a + b)) || echo no\n';
/** Right but for the bound of b, which uniform draws hardly reach. */
const LUCKY = 'read a b\n[ $a -ge 10 ] && [ $b = 999 ] && echo no || echo $((a + b))\n';

async function findChecks(cwd: string, name: string, ...flags: string[]) {
  const { report } = await judgekitJson(['verify', ...flags], { cwd });
  expect(report.error).toBeUndefined();
  return report.findings.filter(({ check }) => check === name);
}

async function generate(cwd: string, ...flags: string[]) {
  const out = makeFolder();
  expect((await judgekit(['gen', '--out', out, ...flags], { cwd })).exitCode).toBe(0);
  return readdirSync(out)
    .filter((name) => name.endsWith('.in'))
    .map((name) => readFileSync(join(out, name), 'utf8').trim());
}

describe('a list of generator lines', () => {
  const problem = (group: string) =>
    sumProblem(`generator: gen.sh\ngroups: { g: ${group} }`, { 'gen.sh': ECHO });

  test('makes one case of each, or as many as count says', async () => {
    expect(await generate(problem('{ args: ["1 2", "3 4"] }'))).toEqual(['1 2', '3 4']);
    const twice = problem('{ args: ["1 2", "3 4"], count: 2 }');
    expect(await generate(twice, '--count', '5')).toEqual(['1 2', '1 2', '3 4', '3 4', '1 2']);
  });

  test('keeps the bytes of the line that was there before', async () => {
    const before = await generate(problem('{ args: "{seed} 1", count: 2 }'));
    const after = await generate(problem('{ args: ["{seed} 1", "{seed} 2"], count: 2 }'));
    expect(after.slice(0, 2)).toEqual(before);
    expect(new Set(after).size).toBe(4);
  });
});

describe('a validator that is told the group', () => {
  const VALIDATOR = 'read a b\n[ "$1" != --in=small ] || [ $a -lt 10 ]\n';
  const problem = (score: string, small: string) =>
    sumProblem(
      `validator: { file: val.sh, args: "--in={group}" }\ngroups: { small: {${score}}, large: {${score}} }`,
      {
        'val.sh': VALIDATOR,
        'tests/small/1.in': small,
        'tests/large/1.in': '50 1\n',
      },
    );

  test('holds each case to its own group', async () => {
    expect(await findChecks(problem('', '60 1\n'), 'invalid-input')).toMatchObject([{ input: '60 1\n' }]);
  });

  testWith('python3').each(['', 'score: 50'])('does so in an export too, with {%s}', async (score) => {
    const cwd = problem(score, '60 1\n');
    writeFileSync(
      join(cwd, 'val.py'),
      "import sys\nassert sys.argv[1] != '--in=small' or int(input().split()[0]) < 10\n",
    );
    const yaml = join(cwd, 'judgekit.yaml');
    writeFileSync(yaml, readFileSync(yaml, 'utf8').replace('val.sh', 'val.py'));

    const out = join(makeFolder(), 'sum');
    expect((await judgekit(['export', '--format', 'kattis', '--out', out], { cwd })).exitCode).toBe(0);
    expect(await findChecks(out, 'invalid-input', '-t', '1')).toMatchObject([{ input: '60 1\n' }]);
  });

  test("an export holds a subtask's cases to its ranges", async () => {
    const cwd = sumProblem(SUBTASKS, { 'tests/small/1.in': '60 1\n' });
    const out = join(makeFolder(), 'sum');
    await judgekit(['export', '--format', 'kattis', '--out', out], { cwd });
    expect(await findChecks(out, 'invalid-input', '-t', '1')).toMatchObject([{ input: '60 1\n' }]);
  });
});

describe('a testlib validator that knows only some names', () => {
  const VALIDATOR = `#include "testlib.h"
int main(int count, char** v) {
  std::string group = count > 2 ? v[2] : "";
  int a;
  std::cin >> a;
  return group == "" || (group == "small" && a < 10) ? 0 : 3;
}
`;
  const problem = (yaml: string, files: Record<string, string>) =>
    sumProblem(yaml, { 'testlib.h': '#include <iostream>\n', 'val.cpp': VALIDATOR, ...files });

  testWith('g++')('is told no name that the setter did not choose, in an export too', async () => {
    const cwd = problem('validator: val.cpp\ngroups: { small: {} }', {
      'samples/1.in': '50 1\n',
      'regressions/1.in': '51 1\n',
      'tests/small/1.in': '60 1\n',
    });
    expect(await findChecks(cwd, 'invalid-input')).toMatchObject([{ input: '60 1\n' }]);

    const out = join(makeFolder(), 'sum');
    expect((await judgekit(['export', '--format', 'kattis', '--out', out], { cwd })).exitCode).toBe(0);
    expect(await findChecks(out, 'invalid-input', '-t', '1')).toMatchObject([{ input: '60 1\n' }]);
  });

  testWith('g++')('can be told no group, as its message advises', async () => {
    const verify = (validator: string) =>
      findChecks(
        problem(`validator: ${validator}\ngroups: { g: {} }`, { 'tests/g/1.in': '1 1\n' }),
        'invalid-input',
      );
    expect(await verify('val.cpp')).toMatchObject([
      { message: expect.stringContaining(`args: "--group ''"`) },
    ]);
    expect(await verify(`{ file: val.cpp, args: "--group ''" }`)).toEqual([]);
  });
});

test('invalid/ fails no problem that has nothing to validate with', async () => {
  const cwd = sumProblem('groups: { g: {} }', { 'tests/g/1.in': '1 2\n', 'invalid/old.in': 'x\n' });
  const { report } = await judgekitJson(['verify'], { cwd });
  expect(report.ok).toBe(true);
  expect(report.notices).toContainEqual(expect.stringContaining('invalid/ were not tried'));
});

test('saved cases that have joined a group are still chosen by their folder and their name', async () => {
  const cwd = sumProblem('input: a:0..999 b:0..999\ngroups: { g: {}, rare: { default: false } }', {
    'regressions/g/1.in': '1 2\n',
    'regressions/rare/1.in': '3 4\n',
  });
  expect(await generate(cwd, '--group', 'regressions')).toEqual(['1 2', '3 4']);
  expect(await generate(cwd, '--group', 'regressions/g')).toEqual(['1 2']);
  expect(await generate(cwd, '--case', 'regressions/rare/1')).toEqual(['3 4']);
});

test('a folder in invalid/ that misspells its group is pointed out', async () => {
  const cwd = sumProblem(SUBTASKS, { 'invalid/smal/large.in': '50 2\n' });
  expect(await findChecks(cwd, 'invalid-input', '--runs', '0')).toMatchObject([
    { message: expect.stringContaining('Did you mean "small"?') },
  ]);
});

test('inputs in invalid/ must be turned away, each by the rules of its group', async () => {
  const cwd = sumProblem(SUBTASKS, {
    'invalid/negative.in': '-1 2\n',
    'invalid/small/large.in': '50 2\n',
    'invalid/README.md': '1 2\n',
    'invalid/fine.in': '50 2\r\n',
    'invalid/small/fine.in': '5 2\n',
  });
  expect(await findChecks(cwd, 'invalid-input', '--runs', '0')).toMatchObject([
    { severity: 'error', message: expect.stringContaining('invalid/fine.in must be turned away') },
    { message: expect.stringContaining('of the group small') },
  ]);
});

describe('subtask-score', () => {
  const problem = (claim: string, source: string, groups = SUBTASKS, files = {}) =>
    sumProblem(`${groups}\nsolutions: { partial/p.sh: ${claim} }`, {
      'solutions/partial/p.sh': source,
      ...files,
    });

  test('passes a solution that gets what is stated', async () => {
    const cwd = problem('{ score: 30, groups: { small: AC, large: [WA, TLE] } }', SMALL_ONLY);
    const { report } = await judgekitJson(['verify'], { cwd });
    expect(report).toMatchObject({ ok: true, solutions: [{ score: 30, asExpected: true }] });
  });

  test.each([
    ['{ score: 100 }', 'scores 30 (small 30, large 0), and is expected to score 100'],
    ['{ groups: { large: AC } }', 'gets WA on large/1, and is expected to get AC'],
    ['{ groups: { large: TLE } }', 'gets WA on large/1, and is expected to get TLE'],
    ['{ groups: { small: WA } }', 'A hunt in small did not catch it'],
  ])('is an error for %s', async (claim, words) => {
    expect(await findChecks(problem(claim, SMALL_ONLY), 'subtask-score', '--runs', '20')).toMatchObject([
      { severity: 'error', message: expect.stringContaining(words) },
    ]);
  });

  test.each(['{ score: 30 }', '{ groups: { large: WA } }'])(
    'a hunt takes the subtask away for %s',
    async (claim) => {
      const cwd = problem(claim, LUCKY);
      // The solution also fails from a = 10, which is outside the group.
      expect(await findChecks(cwd, 'subtask-score', '--save')).toMatchObject([{ input: '100 999\n' }]);
      const { report } = await judgekitJson(['verify'], { cwd });
      expect(report).toMatchObject({ ok: true, solutions: [{ score: 30 }] });
    },
  );

  test.each(['input: a:0..999 b:0..999', ''])(
    'a group of stored cases is hunted in under its validator: %s',
    async (input) => {
      const groups = `${input}\nvalidator: { file: val.sh, args: "{group}" }\ngroups: { g: { score: 100 } }`;
      const cwd = problem('{ score: 0 }', 'read a b\n[ $a -gt $b ] && echo no || echo $((a + b))\n', groups, {
        'val.sh': 'read a b\n[ "$1" = g ] && [ $a -le 999 ] && [ $b -ge 3 ]\n',
        'tests/g/1.in': '1 3\n',
        'tests/g/2.in': '7 9\n',
        'tests/g/3.in': '5 5\n',
        'tests/g/4.in': '2 8\n',
      });
      expect(await findChecks(cwd, 'subtask-score', '--runs', '200')).toMatchObject([{ input: '4 3\n' }]);
    },
  );

  test('a saved case does not take the place of the generated ones', async () => {
    const cwd = sumProblem('input: a:0..999 b:0..999\ngroups: { all: { score: 100 } }', {
      'regressions/all/1.in': '1 2\n',
    });
    expect(await generate(cwd, '--group', 'all')).toHaveLength(21);
  });

  test('an input is not shrunk out of a rule that only the generator knows', async () => {
    const groups =
      'input: a:0..999 b:0..999\ngenerator: gen.sh\ngroups: { g: { score: 100, args: ["500 {0..999}"] } }';
    const cwd = problem('{ score: 0 }', LUCKY, groups, { 'gen.sh': ECHO });
    expect(await findChecks(cwd, 'subtask-score')).toMatchObject([{ input: '500 999\n' }]);
  });

  test.each([
    ['looks at the group', 'read a b\n[ "$1" != g ] || [ $a -ge 400 ]\n', '400 999\n'],
    ['ignores the group', 'exit 0\n', '500 999\n'],
  ])('an input stays within its subtask under a validator that %s', async (_, validator, input) => {
    const groups = `input: a:0..999 b:0..999
generator: gen.sh
validator: { file: val.sh, args: "{group}" }
groups: { g: { score: 40, args: ["500 {0..999}"] }, h: { score: 60, args: ["1 2"] } }`;
    const cwd = problem('{ score: 60 }', LUCKY, groups, { 'gen.sh': ECHO, 'val.sh': validator });
    expect(await findChecks(cwd, 'subtask-score')).toMatchObject([{ input }]);
  });

  test.each([
    ['partial/q.sh: { score: 30 }', 'names no solution'],
    ['partial/p.sh: { groups: { smal: AC } }', 'small'],
    ['partial/p.sh: { groups: { small: OK } }', 'One of AC, WA'],
    ['partial/p.sh: {}', 'states nothing'],
  ])('refuses %s', async (entry, words) => {
    const cwd = sumProblem(`${SUBTASKS}\nsolutions: { ${entry} }`, { 'solutions/partial/p.sh': ADD });
    const { report, exitCode } = await judgekitJson(['verify'], { cwd });
    expect([exitCode, report.error]).toEqual([2, expect.stringContaining(words)]);
  });
});
