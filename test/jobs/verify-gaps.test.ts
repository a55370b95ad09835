import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { ADD, sumProblem } from '../support/sum-problem.ts';
import { testWith } from '../support/toolchains.ts';

const INPUT = 'input: a:1..1 b:2..2';
const ONE_CASE = `${INPUT}\ngroups: { a: { count: 1 } }`;
const UNANSWERED = { 'judgekit.yaml': `${INPUT}\ngroups: {}`, 'tests/1.in': '1 2\n', 'tests/1.out': '3\n' };

async function verify(cwd: string) {
  const { report, exitCode } = await judgekitJson(['verify', '--runs', '0'], { cwd });
  expect(report.error).toBeUndefined();
  expect(exitCode).toBe(report.findings.some(({ severity }) => severity === 'error') ? 1 : 0);
  const summary = report.findings
    .filter(({ check }) => check !== 'bound-not-reached' && check !== 'duplicate-case')
    .map(({ severity, check, message }) => `${severity} ${check}: ${message}`);
  return { ...report, summary };
}

async function expectFindings(cwd: string, ...patterns: RegExp[]) {
  expect((await verify(cwd)).summary).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
}

describe('nothing-checked', () => {
  const untried = /^error nothing-checked: No solution was tried/;

  test('with no solution and no reference', () => expectFindings(makeFolder(UNANSWERED), untried));

  test('with solutions that are skipped or do not build', () =>
    expectFindings(
      makeFolder({ ...UNANSWERED, 'solutions/add.sh': ADD, 'solutions/compile_error/a.ts': 'const = 1;' }),
      /^warning nothing-checked: add.sh is in no verdict's folder/,
      untried,
    ));

  test('not with a reference that keeps the limits', () => expectFindings(sumProblem(ONE_CASE)));

  test('with a solution in a misspelt folder, but not with shared code', () =>
    expectFindings(
      sumProblem(ONE_CASE, {
        'solutions/acepted/a.sh': 'echo 0',
        'solutions/partial/b.sh': 'echo 0',
        'solutions/include/steps.h': '',
        'solutions/_old/c.sh': '',
      }),
      /^warning nothing-checked: acepted.a.sh .*Rename the folder acepted to accepted/s,
      /^warning nothing-checked: partial.b.sh .*State its score/s,
    ));

  test('with only samples', () =>
    expectFindings(
      sumProblem(`${INPUT}\ngroups: {}`, { 'samples/1.in': '1 2\n' }),
      /^error nothing-checked: There are no secret cases/,
    ));

  test('with no validator', () =>
    expectFindings(
      sumProblem('', { 'tests/1.in': '1 2\n' }),
      /^warning nothing-checked: .*no input validator/,
    ));

  test.each([
    [60, [/^warning nothing-checked: The subtasks total 90 /]],
    [70, []],
    [270, []],
  ])('with subtasks of 30 and %s', (score, patterns) =>
    expectFindings(
      sumProblem(`${INPUT}\ngroups: { a: { count: 1, score: 30 }, b: { count: 1, score: ${score} } }`),
      ...patterns,
    ),
  );

  test('with a subtask that has no case', () =>
    expectFindings(
      sumProblem(`${INPUT}\ngroups: { a: { count: 1, score: 30 }, b: { count: 0, score: 70 } }`),
      /^error nothing-checked: The subtask b /,
    ));
});

test.each([
  ['s1', 0],
  ['S1', 1],
])("a stored case in tests/%s must keep its group's ranges, with a count of %s", (folder, count) =>
  expectFindings(
    sumProblem(`input: a:0..9 b:0..9\ngroups: { s1: { count: ${count}, input: { a: 0..3 } } }`, {
      [`tests/${folder}/bad.in`]: '7 1\n',
      [`tests/${folder}/good.in`]: '3 9\n',
    }),
    /^error invalid-input: .*bad is invalid.*group s1 at line 1: a = 7/,
  ),
);

describe('a reference over a limit', () => {
  const yaml = `reference: ref.c\n${ONE_CASE}\nlimits: { time: 200ms, memory: 32MB }`;
  const reference = (deed: string) =>
    `#include <stdio.h>\n#include <time.h>\nvolatile char heap[80 << 20];\nint main(void) { ${deed} puts("3"); }`;

  testWith('gcc').each([
    ['TLE', 'while (clock() < CLOCKS_PER_SEC / 2);'],
    ['MLE', 'for (int i = 0; i < 80 << 20; i += 4096) heap[i] = 1;'],
  ])('is an error for %s, unless an accepted solution is within it', async (verdict, deed) => {
    const files = { 'judgekit.yaml': yaml, 'ref.c': reference(deed) };
    await expectFindings(makeFolder(files), new RegExp(`^error .*reference ref.c gets ${verdict} on a/1`));
    await expectFindings(makeFolder({ ...files, 'solutions/accepted/add.sh': ADD }));
  });

  test('is an error for a module too', () =>
    expectFindings(
      sumProblem(`${ONE_CASE}\nlimits: { time: 100ms }`, {
        'ref.ts':
          'export default () => { for (const end = Date.now() + 700; Date.now() < end; ); return "3"; };',
      }),
      /^error .*reference ref.ts gets TLE/,
    ));
});

describe('no time limit comes from a failed run', () => {
  test('of a too-slow solution', async () => {
    const { suggestedTimeLimitMs, findings } = await verify(
      sumProblem(ONE_CASE, {
        'solutions/accepted/add.sh': ADD,
        'solutions/time_limit_exceeded/a.js': 'console.log(0)',
      }),
    );
    expect([suggestedTimeLimitMs, findings.map(({ check }) => check)]).toEqual([1000, ['solution-verdict']]);
  });

  test('of an accepted solution', async () => {
    const report = await verify(sumProblem(ONE_CASE, { 'solutions/accepted/a.sh': 'echo 0' }));
    expect(report.suggestedTimeLimitMs).toBeNull();
  });
});

test('a score is known where cases count one by one, a sample is left out, or nothing compiles', async () => {
  const { solutions } = await verify(
    sumProblem('groups: { a: { score: 100, aggregation: sum } }', {
      ...Object.fromEntries([1, 2, 3, 4].map((a) => [`tests/a/${a}.in`, `${a} 0\n`])),
      'samples/1.in': '1 2\n',
      'samples/1.out': '4\n',
      'solutions/wrong_answer/three.sh': 'echo 3',
      'solutions/compile_error/a.ts': 'const = 1;',
    }),
  );
  expect(solutions.map(({ score }) => score)).toEqual([25, 0]);
});

test('a stray word in the description is pointed out', async () => {
  const { notices } = await verify(sumProblem(`${INPUT} odd\ngroups: { a: { count: 1 } }`));
  expect(notices).toContainEqual(expect.stringMatching(/judgekit.yaml.*'odd'/s));
});
