import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import * as library from '../../library/index.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const test = testWith('gcc', 'python3');

const LIFT_PY = 'a, b = map(int, input().split())\nprint("YES" if a <= b else "NO")\n';
const LIFT_C =
  '#include <stdio.h>\nint main(void) {\n  int a, b;\n  scanf("%d %d", &a, &b);\n  puts(a <= b ? "YES" : "NO");\n}\n';
const DESCRIBED = 'reference: sol.py\ninput: a:1..99 b:1..99\n';

function liftCases(folder: string, ending: string, ...pairs: [number, number][]) {
  return Object.fromEntries(
    pairs.flatMap(([a, b]) => [
      [`${folder}/${a}-${b}.in`, `${a} ${b}\n`],
      [`${folder}/${a}-${b}.${ending}`, a <= b ? 'YES\n' : 'NO\n'],
    ]),
  );
}

const WEAK = { 'sol.py': LIFT_PY, ...liftCases('tests', 'out', [3, 50], [70, 4]) };

/** Its argument, if it has one, bounds both numbers. */
function validator(condition = '1') {
  return `#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
  long a, b, most = count > 1 ? atol(words[1]) : 99;
  if (scanf("%ld %ld", &a, &b) != 2 || getchar() != '\\n' || getchar() != EOF) return 43;
  return a >= 1 && b >= 1 && a <= most && b <= most && (${condition}) ? 42 : 43;
}
`;
}

function kattis(files: Record<string, string>) {
  return makeFolder({
    'p/problem.yaml': 'name: Lift\n',
    'p/submissions/accepted/sol.c': LIFT_C,
    ...liftCases('p/data/secret', 'ans', [3, 50], [70, 4]),
    ...files,
  });
}

function subtaskPackage(smallFlags: string) {
  const rules = (score: number) => `accept_score: ${score}\nrange: 0 ${score}\ngrader_flags: min\n`;
  return makeFolder({
    'p/problem.yaml': 'name: Lift\ntype: scoring\n',
    'p/submissions/accepted/sol.c': LIFT_C,
    'p/input_validators/v.c': validator(),
    'p/data/testdata.yaml': 'on_reject: continue\n',
    'p/data/secret/small/testdata.yaml': rules(30) + smallFlags,
    'p/data/secret/large/testdata.yaml': rules(70),
    ...liftCases('p/data/secret/small', 'ans', [3, 8], [7, 2]),
    ...liftCases('p/data/secret/large', 'ans', [3, 50], [70, 4], [60, 60]),
  });
}

function mutate(cwd: string, ...args: string[]) {
  return judgekitJson(['mutate', '--runs', '80', '-t', '1', ...args], { cwd });
}

const findStrict = (report) => report.mutants.find(({ changedLine }) => changedLine.includes('a < b'));

test('a hole is shown with its shrunk input, and --save closes it', async () => {
  const cwd = makeFolder({ ...WEAK, 'judgekit.yaml': DESCRIBED });
  const files = ['--html', 'r.html', '--junit', 'r.xml', '--csv', 'r.csv', '--json-file', 'r.json'];
  const { stdout, exitCode } = await judgekit(['mutate', '--runs', '80', '--save', ...files], { cwd });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  expect(exitCode).toBe(1);
  expect(stdout).toContain('+ print("YES" if a < b else "NO")');
  expect(findStrict(JSON.parse(read('r.json')))).toMatchObject({
    file: 'sol.py',
    line: 2,
    status: 'survived',
    input: '1 1\n',
    holes: [{ subtask: null, expected: 'YES\n', actual: 'NO\n', savedPath: 'regressions/mutant-1.in' }],
  });
  expect(read('r.html')).toMatch(/<mark>[^<]*&lt;[^<=]*<\/mark>/);
  expect(read('r.xml')).toContain('<failure type="hole"');
  expect(read('r.csv')).toContain('survived');

  const again = await mutate(cwd, ...files);
  expect(again.exitCode).toBe(0);
  expect(findStrict(again.report).killedBy).toEqual({ case: 'regressions/mutant-1', verdict: 'WA' });
});

test("a package's tests are changed under its validator, and it is not written to", async () => {
  const cwd = kattis({ 'p/input_validators/v.c': validator() });
  const { report } = await mutate(cwd, '-p', 'p');
  expect(findStrict(report).input).toMatch(/^(\d+) \1\n$/);

  for (const save of [['--save'], ['--save', 'p/data/secret']])
    expect((await mutate(cwd, '-p', 'p', ...save)).report.error).toContain('never written to');
});

test('an input that the validator turns away makes no hole', async () => {
  const { report } = await mutate(kattis({ 'p/input_validators/v.c': validator('a != b') }), '-p', 'p');
  expect(report.runs).toBeGreaterThan(10);
  expect(findStrict(report)).toMatchObject({ status: 'survived', input: null });
});

test.each([
  ['no validator', {}],
  ['one that accepts anything', { 'p/input_validators/v.c': 'int main(void) { return 42; }' }],
  ['one that is not run', { 'p/input_validators/v.c': validator(), 'p/input_validators/w.ctd': 'EOF' }],
])('with %s, a survivor is listed and is no hole', async (_, files) => {
  const { report, exitCode } = await mutate(kattis(files), '-p', 'p');
  expect(exitCode).toBe(0);
  expect(findStrict(report)).toMatchObject({ status: 'survived', input: null });
  expect(report.notices.join()).toContain('Nothing tells a valid input');
});

test('an input on which accepted solutions disagree makes no hole', async () => {
  const cwd = makeFolder({
    ...WEAK,
    'judgekit.yaml': DESCRIBED,
    'solutions/accepted/other.c': LIFT_C.replace('<=', '<'),
  });
  const { report } = await mutate(cwd, 'sol.py');
  expect(findStrict(report).input).toBeNull();
  expect(report.notices.join()).toContain('other.c gets WA on the valid input');
});

test('a checker decides, so a mutant with another right answer is no hole', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': `${DESCRIBED}checker: check.py\n`,
    'sol.py': 'a, b = map(int, input().split())\nprint(1 if a <= b else 2)\n',
    'check.py':
      'import sys\nv = [int(x) for x in open(sys.argv[1]).read().split()]\n' +
      'o = open(sys.argv[2]).read().strip()\nsys.exit(0 if o in ("1", "2") and v[int(o) - 1] == min(v) else 1)\n',
    'tests/1.in': '3 50\n',
    'tests/2.in': '70 4\n',
  });
  const { report } = await mutate(cwd);
  expect(findStrict(report)).toMatchObject({ status: 'survived', input: null });
  expect(report.notices).toEqual([]);
});

test('a subtask has its own hole, though another subtask kills the mutant', async () => {
  const cwd = subtaskPackage('input_validator_flags: "9"\n');
  const { report } = await mutate(cwd, '-p', 'p', '--save', 'new');
  expect(findStrict(report)).toMatchObject({
    killedBy: { case: 'secret/large/60-60' },
    holes: [{ subtask: 'secret/small', input: expect.stringMatching(/^(\d) \1\n$/) }],
  });
  expect(existsSync(join(cwd, 'new/secret/small/mutant-1.out'))).toBe(true);
});

test('no hole is charged to a subtask that the validator does not know', async () => {
  const { report } = await mutate(subtaskPackage(''), '-p', 'p');
  expect(findStrict(report)).toMatchObject({ status: 'killed', holes: [] });
  expect(report.notices.join()).toContain("accept each other's cases");
});

test("a problem's folder is not taken for a solution", async () => {
  const cwd = makeFolder({ 'judgekit.yaml': DESCRIBED, ...WEAK, 'check.py': 'print(1 < 2)\n' });
  const { stderr, exitCode } = await judgekit(['mutate', '.'], { cwd });
  expect([stderr, exitCode]).toEqual([expect.stringMatching(/is a problem, not a solution.*-p/s), 2]);
});

test('one saved case closes the holes of two solutions, in the group of its subtask', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': `${DESCRIBED}groups:\n  small: { score: 30, count: 0, input: { a: 1..9, b: 1..9 } }\n  large: { score: 70, count: 0 }\n`,
    'sol.py': LIFT_PY,
    'solutions/accepted/a.c': LIFT_C,
    'solutions/accepted/b.py': LIFT_PY,
    ...liftCases('tests/small', 'out', [3, 8], [7, 2]),
    ...liftCases('tests/large', 'out', [3, 50], [70, 4], [60, 60]),
  });
  const { report } = await mutate(cwd, '--save');
  expect(report.mutants.filter(({ input }) => input !== null).length).toBeGreaterThan(1);
  expect(readdirSync(join(cwd, 'regressions/small'))).toEqual(['mutant-1.in', 'mutant-1.out']);
  expect((await mutate(cwd)).exitCode).toBe(0);
});

test('a saved case leaves a group its generated cases', async () => {
  const cwd = makeFolder({
    'judgekit.yaml':
      'reference: sol.py\ninput: a:1..1e9 b:1..1e9\ngroups:\n  small: { score: 30, input: { a: 1..1e6, b: 1..1e6 } }\n  large: { score: 70 }\n',
    'sol.py': LIFT_PY,
  });
  const first = await mutate(cwd, '--save');
  const second = await mutate(cwd);
  expect([first.exitCode, second.exitCode]).toEqual([1, 0]);
  expect(second.report.caseCount).toBe(first.report.caseCount + 2);
});

test('a solution that fails unchanged is an error', async () => {
  const { report, exitCode } = await mutate(
    makeFolder({ ...WEAK, 'bad.c': LIFT_C.replace('<=', '>') }),
    'bad.c',
  );
  expect(exitCode).toBe(2);
  expect(report.error).toMatch(/^bad\.c gets WA on .* before any change/);
});

test('a mutant that never ends is killed', async () => {
  const cwd = makeFolder({
    'sol.c':
      '#include <stdio.h>\nint main(void) {\n  volatile int n, steps = 0;\n  scanf("%d", (int *)&n);\n' +
      '  while (n > 0) n /= 2, steps ^= 1;\n  printf("%d\\n", steps);\n}\n',
    '1.in': '1\n',
    '1.out': '1\n',
  });
  const { report } = await judgekitJson(['mutate', 'sol.c', '-t', '0.5'], { cwd });
  expect(report.mutants.find(({ changedLine }) => changedLine.includes('n >= 0')).killedBy).toMatchObject({
    verdict: 'TLE',
  });
});

test('a mutant that is far slower, yet within the limit, is not killed', async () => {
  const cwd = makeFolder({
    'sol.c':
      '#include <stdio.h>\n#include <time.h>\nint main(void) {\n  int n;\n  scanf("%d", &n);\n' +
      '  if (n > 1) while (clock() / (CLOCKS_PER_SEC / 2) == 0) {}\n  printf("%d\\n", n);\n}\n',
    '1.in': '1\n',
    '1.out': '1\n',
  });
  const { report } = await judgekitJson(['mutate', 'sol.c', '-t', '20'], { cwd });
  expect(report.mutants.find(({ to }) => to === 'n >= 1')).toMatchObject({
    status: 'survived',
    killedBy: null,
  });
});

test('a run that reached no mutant lists them all and fails', async () => {
  const args = ['mutate', 'sol.py', '--duration', '1ms', '--json-file', 'r.json', '--junit', 'r.xml'];
  const cwd = makeFolder(WEAK);
  const { stdout, exitCode } = await judgekit(args, { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^FAIL .*Nothing was measured: [1-9]\d* not reached/m);
  expect(JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8')).mutants).toEqual([]);
  expect(readFileSync(join(cwd, 'r.xml'), 'utf8')).toContain('nothing-checked');
});

test('a solution with no place for a mistake is an error', async () => {
  const cwd = makeFolder({ 'sol.py': 'print(input())\n', '1.in': '1\n', '1.out': '1\n' });
  const { report, exitCode } = await mutate(cwd, 'sol.py');
  expect(exitCode).toBe(2);
  expect(report.error).toContain('no place was found');
});

test('Ctrl-C leaves a report of what was found', async () => {
  const cwd = makeFolder({
    ...WEAK,
    'judgekit.yaml': `${DESCRIBED}validator: v.c\n`,
    'v.c': validator('a != b'),
  });
  const run = judgekit(['mutate', '--duration', '1000s', '--json-file', 'r.json'], { cwd });
  run.stdout?.once('data', () => run.kill('SIGINT'));
  expect((await run).exitCode).toBe(130);

  const report = JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8'));
  expect(report).toMatchObject({ job: 'mutate', ok: false, interrupted: true });
  expect(findStrict({ mutants: [...report.mutants, ...report.unreached] }).status).not.toBe('killed');
});

test('shards merge into the mutants of one run, which the library gives too', async () => {
  const cwd = makeFolder({
    ...WEAK,
    'judgekit.yaml': DESCRIBED,
    'solutions/accepted/a.c': LIFT_C,
    'solutions/accepted/b.py': LIFT_PY,
  });
  for (const index of [1, 2]) await mutate(cwd, '--shard', `${index}/2`, '--json-file', `${index}.json`);
  const merged = await judgekitJson(['merge', '1.json', '2.json'], { cwd });
  const whole = await library.mutate({ cwd, runs: 80 });

  const summarize = ({ mutants }) => mutants.map(({ file, to, status, input }) => [file, to, status, input]);
  expect(merged.exitCode).toBe(1);
  expect(summarize(merged.report)).toEqual(summarize(whole));
});
