import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { LIST, stress, summer, test } from './support.ts';

const LARGE = 'n:1..5000; a[n]:-1e9..1e9';
const SEARCH = ['--seed', '1', '--runs', '40'];

function stressAlone(cwd: string, ...args: string[]) {
  return judgekitJson(['stress', 'sol.c', ...SEARCH, ...args], { cwd });
}

function replay(cwd: string, command: string) {
  return judgekitJson(split(command).slice(1), { cwd });
}

/** A checker in the testlib protocol that has the output's number as `got`. */
function checker(body: string) {
  return `#include <stdio.h>
int main(int count, char **paths) {
  FILE *output = fopen(paths[2], "r"), *answer = fopen(paths[3], "r");
  long long got = 0, best = 0;
  if (!answer || fscanf(output, "%lld", &got) != 1) return 3;
  ${body}
}
`;
}

test('a clean search with no reference is RAN, and never a pass', async () => {
  const cwd = makeFolder({ 'sol.c': summer() });
  const args = ['stress', 'sol.c', ...SEARCH, '--input', LIST, '--junit', 'j.xml', '--json-file', 'r.json'];
  const { stdout, exitCode } = await judgekit(args, { cwd });

  expect(exitCode).toBe(0);
  expect(stdout).toContain('RAN sol.c ran on 40 inputs with no answer');
  expect(stdout).not.toMatch(/\bAC\b|passed/);
  expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain('<skipped');
  expect(JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8'))).toMatchObject({ ok: true, noAnswer: true });
});

test('undefined behaviour is RE, and its case is saved with no answer and replays', async () => {
  const cwd = makeFolder({ 'sol.c': summer('int twice = (int)most * 3; sum += twice;') });
  const { report, exitCode } = await stressAlone(cwd, '--input', LIST);

  expect(exitCode).toBe(1);
  expect(report.counterexample).toMatchObject({
    verdict: 'RE',
    expected: null,
    diagnosis: { kind: 'overflow' },
  });
  expect(report.counterexample.input).toMatch(/^1\n-?\d{9,10}\n$/);
  expect(readdirSync(join(cwd, 'test')).sort()).toEqual(['stress-1.in', 'stress-1.noanswer']);
  expect((await replay(cwd, report.counterexample.replay)).report.solutions[0].verdict).toBe('RE');
  expect((await judgekitJson(['test', 'sol.c'], { cwd })).report.solutions[0].verdict).toBe('RAN');
});

test('a crash of the plain build keeps its cause through shrinking', async () => {
  const cwd = makeFolder({ 'sol.c': summer('if (n > 20) sum += *(volatile int *)0;') });
  const { counterexample } = (await stressAlone(cwd, '--input', LIST)).report;

  expect(counterexample.input).toMatch(/^21\n/);
  expect(counterexample.diagnosis).toMatchObject({ file: 'sol.c', line: 16 });
});

test('the largest input comes early, and does not flood the terminal', async () => {
  const cwd = makeFolder({ 'sol.c': summer('if (n == 200000 && sum == 200000e9) abort();') });
  const args = ['stress', 'sol.c', ...SEARCH, '--input', 'n:1..2e5; a[n]:1..1e9'];
  const { stdout, exitCode } = await judgekit(args, { cwd });

  expect(exitCode).toBe(1);
  expect(stdout).toContain('found on run 13');
  expect(stdout.length).toBeLessThan(3000);
});

test('with no checked build, the search goes on and says so', async () => {
  const cwd = makeFolder({ 'sol.sh': 'read n; [ "$n" -lt 3 ]\n' });
  const { report } = await judgekitJson(['stress', '-c', 'sh sol.sh', ...SEARCH, '--input', LIST], { cwd });

  expect(report.counterexample).toMatchObject({ verdict: 'RE', input: '3\n0 0 0\n' });
  expect(report.notices).toContainEqual(expect.stringContaining('Undefined behaviour was not looked for'));
});

test('a Python solution with no reference is told of --reference, and not of checked builds', async () => {
  const cwd = makeFolder({ 'sol.py': 'print(0)\n' });
  const { report } = await judgekitJson(['stress', 'sol.py', '--runs', '2', '--input', LIST], { cwd });
  expect(report.notices).toEqual([expect.stringContaining('--reference FILE')]);
});

test('a checker that never reads the answer rejects, and the replay shows it', async () => {
  const cwd = makeFolder({ 'sol.c': summer(), 'check.c': checker('return got >= 50;') });
  const { report } = await stressAlone(cwd, '--input', LIST, '--checker', 'check.c');

  const found = { verdict: 'WA', input: '1\n50\n', expected: null, flaky: null };
  expect(report.counterexample).toMatchObject(found);
  expect((await replay(cwd, report.counterexample.replay)).report.counterexample).toMatchObject(found);
});

test('a rejection that may rest on the missing answer is not charged', async () => {
  const needsAnswer = checker('return fscanf(answer, "%lld", &best) != 1 || best != got + 1;');
  const cwd = makeFolder({ 'sol.c': summer(), 'check.c': needsAnswer });
  const { report, exitCode } = await stressAlone(cwd, '--input', LIST, '--checker', 'check.c');

  expect([exitCode, report.counterexample]).toEqual([0, null]);
  expect(report.notices).toContainEqual(expect.stringContaining('The checker reads the answer'));
  expect(existsSync(join(cwd, 'test'))).toBe(false);
});

test.each([
  ['longer', 'info.st_size < 1000'],
  ['empty', 'info.st_size > 0'],
])(
  'a checker that would accept if the answer were %s is set aside, though it never reads it',
  async (_, rejects) => {
    const source = `#include <sys/stat.h>\n${checker(`struct stat info; stat(paths[3], &info); return ${rejects};`)}`;
    const cwd = makeFolder({ 'sol.c': summer(), 'check.c': source });
    const { report, exitCode } = await stressAlone(cwd, '--input', LIST, '--checker', 'check.c');

    expect([exitCode, report.counterexample]).toEqual([0, null]);
    expect(report.notices).toContainEqual(expect.stringContaining('set aside'));
  },
);

test.each([
  [['--reference', 'gone.c'], {}],
  [['--reference', ''], {}],
  [['-p', '.'], { 'judgekit.yaml': 'reference: gone.c\n' }],
])('a reference that is named but missing is an error: %j', async (args, files) => {
  const { exitCode } = await stressAlone(
    makeFolder({ 'sol.c': summer(), ...files }),
    '--input',
    LIST,
    ...args,
  );

  expect(exitCode).toBe(2);
});

// Only a shape has all its values at their bound in a list of the greatest length.
const ON_LARGEST = 'if (n == 300 && sum == 300e9)';

test.each([
  ['128', 128],
  ['5000', 1000],
])('a quick reference answers the largest inputs too, in a search of %s runs', async (runs, attempt) => {
  const cwd = makeFolder({ 'ref.c': summer(), 'sol.c': summer(`${ON_LARGEST} sum++;`) });
  const { report } = await stress(cwd, '--input', 'n:1..300; a[n]:1..1e9', '--runs', runs);

  expect(report.counterexample).toMatchObject({ verdict: 'WA', expected: '300000000000\n', attempt });
});

test('a reference that overflows only on the largest inputs gets no right solution blamed', async () => {
  const overflow = `${ON_LARGEST} { int twice = (int)most * 3; sum += twice; }`;
  const cwd = makeFolder({ 'ref.c': summer(overflow), 'sol.c': summer() });
  const { report, exitCode } = await stress(cwd, '--input', 'n:1..300; a[n]:1..1e9', '--runs', '128');

  expect([exitCode, report.runs]).toEqual([0, 128]);
  expect(report.notices).toEqual([expect.stringContaining('larger inputs with no answer')]);
});

test('inputs above those that the reference can answer are tried with no answer', async () => {
  const cwd = makeFolder({
    'ref.c': summer('if (n > 40) abort();'),
    'sol.c': summer('static int seen[5000]; seen[n] = 1; sum += seen[0];'),
  });
  const args = ['stress', 'sol.c', '--reference', 'ref.c', '--seed', '1', '--runs', '130', '--input', LARGE];
  const { report } = await judgekitJson(args, { cwd });

  expect(report.counterexample).toMatchObject({ verdict: 'RE', expected: null });
  expect(report.counterexample.input).toMatch(/^5000\n/);
  expect((await replay(cwd, report.counterexample.replay)).report.counterexample.verdict).toBe('RE');
});

// Like testlib, this reads the start of the answer before the checker's own code runs.
const EAGER_HEADER = `#include <stdio.h>
static FILE *ouf, *ans;
static void registerTestlibCmd(char **paths) { ouf = fopen(paths[2], "r"); ans = fopen(paths[3], "r"); ungetc(getc(ans), ans); }
`;

test.each([
  ['never names the answer', 'return got >= 50;', 'WA'],
  ['names the answer', 'return getc(ans) != 0;', undefined],
])('a testlib checker that %s', async (_, decision, verdict) => {
  const source = `#include "testlib.h"
int main(int count, char **paths) { registerTestlibCmd(paths); long long got = 0; fscanf(ouf, "%lld", &got); ${decision} }
`;
  const cwd = makeFolder({ 'sol.c': summer(), 'check.c': source, 'testlib.h': EAGER_HEADER });
  const { report } = await stressAlone(cwd, '--input', LIST, '--checker', 'check.c');

  expect(report.runs).toBeGreaterThan(0);
  expect(report.counterexample?.verdict).toBe(verdict);
});
