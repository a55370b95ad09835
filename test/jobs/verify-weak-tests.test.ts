import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { sumProblem } from '../support/sum-problem.ts';
import { testWith } from '../support/toolchains.ts';

const THREES = { 'tests/a/1.in': '1 2\n', 'tests/a/2.in': '2 1\n' };
const OTHERS = { 'tests/b/1.in': '1 4\n', 'tests/b/2.in': '2 4\n' };
const INPUT = 'input: a:1..2 b:1..2';

async function findWeaknesses(cwd: string) {
  const { report } = await judgekitJson(['verify', '--runs', '0'], { cwd });
  expect(report.error).toBeUndefined();
  return report.findings
    .filter(({ check }) => check === 'weak-tests')
    .map(({ severity, message }) => `${severity}: ${message.split('\n')[0]}`);
}

describe('a constant output', () => {
  test('that passes every secret case', async () => {
    expect(await findWeaknesses(sumProblem('', { ...THREES, 'samples/1.in': '5 5\n' }))).toEqual([
      'warning: A program that only prints "3" passes all 2 secret cases.',
    ]);
  });

  test.each([
    ['b: { score: 50 }, a: { score: 50 }', ['warning: A program that only prints "3" passes the subtask a.']],
    ['b: { score: 50 }, a: { score: 50, dependsOn: [b] }', []],
    ['b: { score: 100 }, a: { score: 0 }', []],
  ])('in the subtasks %s', async (groups, expected) => {
    expect(await findWeaknesses(sumProblem(`groups: { ${groups} }`, { ...THREES, ...OTHERS }))).toEqual(
      expected,
    );
  });

  test('that only the checker shows to pass', async () => {
    const atMost = 'read out < "$2"\nread answer < "$3"\n[ "$out" -le "$answer" ] || exit 1\n';
    const cwd = sumProblem('checker: check.sh', { ...OTHERS, 'check.sh': atMost });
    expect(await findWeaknesses(cwd)).toEqual([expect.stringContaining('prints "5"')]);
  });

  test.each([
    ['checker', 'read a b < "$1"\nread out < "$2"\n[ "$out" = $((a + b)) ] || exit 1\n'],
    ['interactor', 'read a b < "$1"\necho $a $b\nread out\n[ "$out" = $((a + b)) ] || exit 1\n'],
  ])('is not seen in answers that are only notes to the %s', async (role, source) => {
    const notes = { 'tests/b/1.out': 'possible\n', 'tests/b/2.out': 'possible\n' };
    const cwd = makeFolder({ 'judgekit.yaml': `${role}: judge.sh`, 'judge.sh': source, ...OTHERS, ...notes });
    expect(await findWeaknesses(cwd)).toEqual([]);
  });
});

testWith('g++')('a testlib validator is told the group, and asked for the bounds that it saw', async () => {
  // It stands in for the real header: the same flags, and the same lines in the log.
  const header = `#include <cstdio>
#include <cstring>
const char* flag(char** v, const char* name) { for (; *v; v++) if (!strcmp(*v, name)) return v[1]; return nullptr; }
`;
  const validator = `#include "testlib.h"
int main(int, char** v) {
  int a, b;
  if (scanf("%d %d", &a, &b) != 2 || strcmp(flag(v, "--group"), b == 4 ? "b" : "a")) return 3;
  if (const char* log = flag(v, "--testOverviewLogFileName"))
    fprintf(fopen(log, "w"), "\\"a\\":%s\\n\\"b\\":%s\\nconstant-bounds \\"b\\": 1 9\\nvariable \\"b\\"\\n",
      a == 1 ? " min-value-hit" : " max-value-hit", b == 1 ? " min-value-hit" : "");
}
`;
  const files = { ...THREES, ...OTHERS, 'testlib.h': header, 'val.cpp': validator };
  expect(await findWeaknesses(sumProblem('validator: val.cpp\ngroups: { a: {}, b: {} }', files))).toEqual([
    'warning: By the validator val.cpp, no case has b at its upper bound.',
  ]);
});

describe('ignore and --strict', () => {
  const verify = (yaml: string, ...flags: string[]) =>
    judgekitJson(['verify', ...flags], { cwd: sumProblem(`${INPUT}\ngroups: {}\n${yaml}`, THREES) });

  test('a warning fails the run only with --strict', async () => {
    const findings = [{ check: 'weak-tests', severity: 'warning' }];
    expect(await verify('')).toMatchObject({ exitCode: 0, report: { findings } });
    expect(await verify('', '--strict')).toMatchObject({ exitCode: 1, report: { ok: false, findings } });
  });

  test('an ignored check fails nothing, and the report says that it was hidden', async () => {
    const { report, exitCode } = await verify('ignore: [weak-tests]', '--strict');
    expect([exitCode, report.findings]).toEqual([0, []]);
    expect(report.notices).toContain('"ignore" hides 1 finding of weak-tests.');
  });

  test.each(['broken-program', 'nothing-checked'])('%s cannot be ignored', async (check) => {
    const { report, exitCode } = await verify(`ignore: [${check}]`);
    expect([exitCode, report.error]).toEqual([2, expect.stringContaining(`"${check}"`)]);
  });

  test('an unknown check is refused, with the choices', async () => {
    const { report, exitCode } = await verify('ignore: [weak]');
    expect([exitCode, report.error]).toEqual([
      2,
      expect.stringMatching(/"weak"[\s\S]*lenient-checker.*weak-tests/),
    ]);
  });
});
