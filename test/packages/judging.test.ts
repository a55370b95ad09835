import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, vi } from 'vitest';
import { runTest } from '../../jobs/test/job.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { polygonXml } from '../support/packages.ts';
import { testWith } from '../support/toolchains.ts';

const test = testWith('python3');
const NEW = 'problem_format_version: 2025-09\n';
const ONE_SECOND = 'limits: {time_limit: 1}\n';
const DOUBLE = 'print(2 * int(input()))\n';

/** Judges solutions, given by their text, on a package. */
async function judge(files: Record<string, string>, solutions: string[], ...flags: string[]) {
  const named = Object.fromEntries(solutions.map((text, index) => [`s${index}.py`, text]));
  const { report } = await judgekitJson(['test', ...Object.keys(named), '-p', makeFolder(files), ...flags], {
    cwd: makeFolder(named),
  });
  expect(report.error).toBeUndefined();
  return {
    ...report,
    outcomes: report.solutions.map(({ verdict, score }) =>
      score === null ? verdict : `${verdict} ${score}`,
    ),
  };
}

const doubling = (folder: string, answerExtension: string, ...numbers: number[]) =>
  Object.fromEntries(
    numbers.flatMap((n) => [
      [`${folder}${n}.in`, `${n}\n`],
      [`${folder}${n}.${answerExtension}`, `${2 * n}\n`],
    ]),
  );

test('a time limit is derived from the slowest solution once, and kept by content', async () => {
  const files = {
    'problem.yaml': `${NEW}limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 4}}\n`,
    ...doubling('data/secret/', 'ans', 1),
    'submissions/accepted/quick.py': DOUBLE,
    'submissions/wrong_answer/slow.py': 'import time\nwhile time.process_time() < 0.3: pass\n',
  };
  const { limits } = await judge(files, [DOUBLE]);
  expect(limits.cpuMs).toBeGreaterThanOrEqual(1500);
  expect(limits.cpuMs % 500).toBe(0);
  const finer = await judge(
    {
      ...files,
      'problem.yaml': `${NEW}limits: {time_resolution: 0.001, time_multipliers: {ac_to_time_limit: 1000}}\n`,
    },
    [DOUBLE],
  );
  const again = await judge(
    {
      ...files,
      'problem.yaml': `${NEW}limits: {time_resolution: 0.001, time_multipliers: {ac_to_time_limit: 1000}}\nname: Copy\n`,
    },
    [DOUBLE],
  );
  expect(again.limits.cpuMs).toBe(finer.limits.cpuMs);
  expect((await judge(files, [DOUBLE], '-t', '700ms')).limits.cpuMs).toBe(700);
});

test('a derived time limit is measured again after the interactor is edited', async () => {
  // The interactor tells the solution how many seconds of CPU time to use.
  const interactor = (seconds: number) => `print(${seconds}, flush=True)\ninput()\nexit(42)\n`;
  const problem = makeFolder({
    'problem.yaml': `${NEW}type: interactive\nlimits: {time_resolution: 0.001, time_multipliers: {ac_to_time_limit: 1000}}\n`,
    ...doubling('data/secret/', 'ans', 1),
    'output_validator/v.py': interactor(0),
    'submissions/accepted/a.py':
      'import time\nend = time.process_time() + float(input())\nwhile time.process_time() < end: pass\nprint(1)\n',
  });
  const cwd = makeFolder({ 's.py': 'print(input())\n' });
  const deriveLimitMs = async () =>
    (await judgekitJson(['test', 's.py', '-p', problem], { cwd })).report.limits.cpuMs;

  const firstMs = await deriveLimitMs();
  expect(await deriveLimitMs()).toBe(firstMs);

  writeFileSync(join(problem, 'output_validator/v.py'), interactor(0.5));
  const editedMs = await deriveLimitMs();
  expect(editedMs).not.toBe(firstMs);
  expect(editedMs).toBeGreaterThanOrEqual(450_000);
});

// A thousand times the slowest run, so that any run which is counted shows in the limit.
const FINE_LIMIT = `${NEW}limits: {time_resolution: 0.001, time_multipliers: {ac_to_time_limit: 1000}}\n`;

test('a derived time limit takes no time from a run that crashed', async () => {
  const files = {
    'problem.yaml': FINE_LIMIT,
    ...doubling('data/secret/', 'ans', 1),
    'submissions/run_time_error/a.py': 'exit(1)\n',
  };
  const { limits, notices } = await judge(files, [DOUBLE]);
  expect(limits.cpuMs).toBe(10_000);
  expect(notices.join()).toMatch(/no solution to derive one from/);
});

test.each([
  ['a sound run', 1, 'exit(42)', false],
  ['a judge error', 0, 'exit(42 if input() == "2" else 1)', false],
  ['an edit during the timing', 0, 'exit(42)', true],
])('after %s, %d timings are kept', async (_, count, validator, isEdited) => {
  const problem = makeFolder({
    'problem.yaml': FINE_LIMIT,
    ...doubling('data/secret/', 'ans', 1, 2),
    'output_validator/v.py': validator,
    'submissions/accepted/a.py': DOUBLE,
  });
  const cache = makeFolder();
  vi.stubEnv('XDG_CACHE_HOME', cache);
  const emit = ({ text = '' }) => {
    if (isEdited && text.startsWith('Timing')) writeFileSync(join(problem, 'data/secret/1.in'), '10\n');
  };
  const solutions = [join(makeFolder({ 's.py': DOUBLE }), 's.py')];
  const report = await runTest({ solutions, problem }, { signal: new AbortController().signal, emit });
  vi.unstubAllEnvs();
  expect(report.solutions).toHaveLength(1);

  const notes = readdirSync(cache, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && join(entry.parentPath, entry.name).includes('results'),
  );
  expect(notes).toHaveLength(count);
});

test.each([
  ['pass-fail', [], 'cat >/dev/null'],
  ['pass-fail', ['--no-confine'], 'cat >/dev/null'],
  ['interactive', [], 'cat "$1"; read reply'],
])('a %s validator that changes its folder still finds its files, with %j', async (type, flags, talk) => {
  const files = {
    'problem.yaml': `${NEW}type: ${type}\n${ONE_SECOND}`,
    ...doubling('data/secret/', 'ans', 1),
    'output_validator/run': `#!/bin/sh\nset -e\ncd "$(dirname "$0")"\n${talk}\ncat "$2" >"$3judgemessage.txt"\nexit 42\n`,
  };
  expect((await judge(files, [DOUBLE], ...flags)).solutions[0].cases).toMatchObject([
    { verdict: 'AC', message: '2' },
  ]);
});

test('a solution above the limit on code is refused', async () => {
  const files = {
    'problem.yaml': `${NEW}limits: {time_limit: 1, code: 1}\n`,
    ...doubling('data/secret/', 'ans', 1),
  };
  expect((await judge(files, [DOUBLE.padEnd(1024, '#'), DOUBLE.padEnd(1025, '#')])).outcomes).toEqual([
    'AC',
    'CE',
  ]);
});

test('a multi-pass validator keeps its files between passes, and may not ask for too many', async () => {
  const files = {
    'problem.yaml': `${NEW}type: multi-pass\n${ONE_SECOND}`,
    'data/secret/1.in': 'hide 5\n',
    'output_validator/v.py': `import os, sys
reply, feedback = input(), sys.argv[3]
if reply == 'again' or not os.path.exists(feedback + 'my-note'):
    open(feedback + 'my-note', 'w').write(open(sys.argv[1]).read().split()[1])
    open(feedback + 'nextpass.in', 'w').write('find ' + reply + '\\n')
    sys.exit(42)
sys.exit(42 if reply == open(feedback + 'my-note').read() else 43)
`,
  };
  const solutions = [
    'print(-int(input().split()[1]))',
    'print(int(input().split()[1]) + 1)',
    'print("again")',
  ];
  expect((await judge(files, solutions)).outcomes).toEqual(['AC', 'WA', 'JE']);
});

test('a solution gets the included code with its constants, and the arguments and files of its case', async () => {
  const files = {
    'problem.yaml': `${NEW}${ONE_SECOND}constants: {base: 100}\n`,
    'include/python3/given.py': 'BASE = {{base}}\n',
    'include/python3/more.txt': '{{base}}0',
    'data/secret/1.in': '',
    'data/secret/1.ans': '1123 {{base}}\n',
    'data/secret/1.yaml': 'args: ["20"]\n',
    'data/secret/1.files/n.txt': '3',
  };
  const solution =
    'import given, sys\nprint(given.BASE + int(sys.argv[1]) + int(open("n.txt").read()) + int(open("more.txt").read()), "{{base}}")';
  expect((await judge(files, [solution])).outcomes).toEqual(['AC']);
});

test("a validator's multiplier scales the score of its case", async () => {
  const files = {
    'problem.yaml': `${NEW}type: scoring\n${ONE_SECOND}`,
    ...doubling('data/secret/', 'ans', 1, 2),
    'output_validator/v.py': `import sys
share = int(input()) / int(open(sys.argv[2]).read())
if share > 1: sys.exit(43)
open(sys.argv[3] + 'score_multiplier.txt', 'w').write(str(share))
sys.exit(42)
`,
  };
  expect((await judge(files, [DOUBLE, 'print(1)', 'print(4)'])).outcomes).toEqual([
    'AC 100',
    'AC 37.5',
    'WA 50',
  ]);
});

test('a standard Polygon package is generated, answered by its main solution, and judged through named files', async () => {
  const byFiles = (expression: string) =>
    `n = int(open('in.txt').read())\nopen('out.txt', 'w').write(str(${expression}))\n`;
  const files = {
    'problem.xml': polygonXml({
      judging: 'input-file="in.txt" output-file="out.txt"',
      tests: '<test method="manual" points="40"/><test method="generated" cmd="gen 21" points="60"/>',
      files: '<executables><executable><source path="files/gen.py"/></executable></executables>',
      assets: '<solutions><solution tag="main"><source path="solutions/main.py"/></solution></solutions>',
    }),
    'tests/01': '2\r\n',
    'files/gen.py': 'import sys\nprint(sys.argv[1])\n',
    'solutions/main.py': byFiles('2 * n'),
  };
  const { outcomes, solutions } = await judge(files, [byFiles('n + n'), byFiles('n * n'), 'print(4)']);
  expect(outcomes).toEqual(['AC 100', 'WA 40', 'WA 0']);
  expect(solutions[1].cases[1].message).toMatch(/expected 42, got 441/);
});

test("Hydro's points are a share of the case, and its strict checker forgives only line endings", async () => {
  const checker =
    'import sys\nprint("ok same" if open(sys.argv[2]).read() == open(sys.argv[3]).read() else "points 0.55", file=sys.stderr)\nsys.exit(0 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 7)\n';
  const scored = {
    'config.yaml': 'checker_type: testlib\nchecker: c.py\n',
    'c.py': checker,
    ...doubling('a', 'out', 1, 2),
  };
  expect((await judge(scored, [DOUBLE, 'print(2)'])).outcomes).toEqual(['AC 100', 'WA 77']);
  const strict = { 'config.yaml': 'checker_type: strict\n', ...doubling('a', 'out', 1) };
  const outputs = ['2', '2\\r\\n', '2 \\n', '2\\n\\n', ''].map((text) => `print("${text}", end="")`);
  expect((await judge(strict, outputs)).outcomes).toEqual(['AC 100', 'AC 100', 'WA 0', 'WA 0', 'WA 0']);
});

test('a zipped package is judged as it is, with its score on the terminal', async () => {
  const files = { 'config.yml': '1.in:\n  score: 30\n2.in:\n  score: 70\n', ...doubling('', 'out', 1, 2) };
  const archive = zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`P1001/${name}`, Buffer.from(text)])),
  );
  const cwd = makeFolder({ 'data.zip': archive, 's.py': 'print(4)' });
  const { stdout, exitCode } = await judgekit(['test', 's.py', '-p', 'data.zip'], { cwd });
  expect([exitCode, readdirSync(cwd)]).toEqual([1, ['data.zip', 's.py']]);
  expect(stdout).toMatch(/70 ?(\/|of) ?100/);
});

testWith('python3').runIf(process.platform === 'linux')(
  "a package's programs cannot write to it, nor a solution read its answers",
  async () => {
    const folder = makeFolder({
      'problem.yaml': `${NEW}${ONE_SECOND}`,
      ...doubling('data/secret/', 'ans', 1),
      'output_validator/v.py':
        'import sys\ntry: open(sys.argv[2] + ".copy", "w")\nexcept OSError: pass\nsys.exit(42)\n',
    });
    const cwd = makeFolder({
      'a.py': DOUBLE,
      'b.py': `print(open(${JSON.stringify(join(folder, 'data/secret/1.ans'))}).read())`,
    });
    const { report } = await judgekitJson(['test', 'a.py', 'b.py', '-p', folder], { cwd });
    expect(report.solutions.map(({ verdict }) => verdict)).toEqual(['AC', 'RE']);
    expect(readdirSync(join(folder, 'data/secret'))).toEqual(['1.ans', '1.in']);
  },
);
