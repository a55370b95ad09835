import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { ADD } from '../support/sum-problem.ts';
import { testWith } from '../support/toolchains.ts';

const test = testWith('g++', 'python3');
const RIGHT = 'def add(a, b):\n    return a + b\n';
const WRONG = 'def add(a, b):\n    return a + b + (a > 6)\n';

function makeProblem(grader = '{ cpp: [g/grader.cpp, g/task.h], python: [g/grader.py] }') {
  return makeFolder({
    'judgekit.yaml': `reference: ref.py\ninput: a:0..9 b:0..999\ngroups: { all: { count: 2 } }\ngrader: ${grader}\n`,
    'tests/1.in': '9 1\n',
    'g/task.h': 'int add(int a, int b);\n',
    'g/grader.cpp':
      '#include <cstdio>\n#include "task.h"\nint main() { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", add(a, b)); }\n',
    'g/grader.py': 'from solution import add\nprint(add(*map(int, input().split())))\n',
    'ref.py': RIGHT,
    'main.py': WRONG,
    // The grader must import the solution that was named, and not this one.
    'solution.py': RIGHT,
    'whole.sh': ADD,
    'solutions/accepted/sum.cpp': '#include "task.h"\nint add(int a, int b) { return a + b; }\n',
    'solutions/accepted/plus.py': RIGHT,
    'solutions/wrong_answer/off.py': WRONG,
  });
}

test('test, run and stress build the grader into the solution and the reference', async () => {
  const cwd = makeProblem();
  const tested = await judgekitJson(['test', 'solution.py', 'main.py'], { cwd });
  expect(Object.fromEntries(tested.report.solutions.map(({ name, verdict }) => [name, verdict]))).toEqual({
    'solution.py': 'AC',
    'main.py': 'WA',
  });

  expect((await judgekit(['run', 'main.py'], { cwd, input: '7 1\n' })).stdout).toBe('9\n');
  const stressed = await judgekitJson(['stress', 'main.py', '-p', '.'], { cwd });
  expect(stressed.report.counterexample).toMatchObject({ input: '7 0\n', expected: '7\n' });
});

test('a solution in a language with no grader is refused', async () => {
  const { stdout, stderr, exitCode } = await judgekit(['test', 'whole.sh'], { cwd: makeProblem() });
  expect(exitCode).toBe(2);
  expect(`${stdout}${stderr}`).toMatch(/has no grader[\s\S]*cpp or python/);
});

test('verify uses the graders, and an export for Kattis holds them', async () => {
  const cwd = makeProblem();
  const expected = { ok: true, solutions: [{ verdict: 'AC' }, { verdict: 'AC' }, { verdict: 'WA' }] };
  expect((await judgekitJson(['verify', '--runs', '3'], { cwd })).report).toMatchObject(expected);

  const out = join(makeFolder(), 'sum');
  expect(await judgekit(['export', '--format', 'kattis', '--out', out], { cwd })).toMatchObject({
    exitCode: 0,
  });
  expect(readdirSync(join(out, 'submissions/accepted'))).toEqual(['plus', 'sum.cpp']);
  expect((await judgekitJson(['verify', '-p', out])).report).toMatchObject(expected);

  const refused = await judgekit(['export', '--format', 'oj', '--out', `${out}-oj`], { cwd });
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('cannot hold')]);
});

test.each([
  ['{ py: [g/grader.py] }', 'python'],
  ['{ python: [g/gone.py] }', 'does not exist'],
  ['{ python: [g] }', 'List its files'],
])('grader: %s is refused', async (grader, words) => {
  expect((await judgekitJson(['verify'], { cwd: makeProblem(grader) })).report.error).toContain(words);
});
