import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MEBIBYTE } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit as judgekitOnLinux } from '../support/judgekit.ts';
import { sumProblem } from '../support/sum-problem.ts';
import {
  judgekit,
  judgekitJson,
  packagePath,
  runInWine,
  startJudgekit,
  toWindowsPath,
} from './support/wine.ts';

// Wine is slow to start a program, and no test is about the clock.
const PATIENT = ['-t', '30'];
const SUM = 'print(sum(map(int, input().split())))\n';
const CASES = { 'test/1.in': '1 2\n', 'test/1.out': '3\n', 'test/2.in': '2 2\n', 'test/2.out': '5\n' };

const listVerdicts = (report) => report.solutions[0].cases.map(({ verdict }) => verdict);

function readFiles(folder: string) {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]),
  );
}

test('test builds C++, measures it, and names its crash', async () => {
  const cwd = makeFolder({
    ...CASES,
    'test/3.in': '1 0\n',
    'test/3.out': '1\n',
    'sum.cpp':
      '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b + a / b / 9); }\n',
  });
  const { report, exitCode } = await judgekitJson(['test', 'sum.cpp', ...PATIENT], { cwd });

  expect(JSON.stringify(report)).not.toContain('self-test');
  expect(listVerdicts(report)).toEqual(['AC', 'WA', 'RE']);
  expect(report.solutions[0].cases[0].cpuMs).not.toBeNull();
  expect(report.solutions[0].cases[2].message).toContain('an integer division by zero');
  expect(exitCode).toBe(1);
});

test('test runs Python, and holds it to the memory limit', async () => {
  const cwd = makeFolder({
    ...CASES,
    'test/3.in': '300 0\n',
    'test/3.out': '300\n',
    'sum.py':
      'import time\na, b = map(int, input().split())\nblock = b"x" * (a << 20)\nif b == 0: time.sleep(60)\nprint(a + b)\n',
  });
  const { report } = await judgekitJson(['test', 'sum.py', '--memory-limit', '128MB', ...PATIENT], { cwd });

  expect(listVerdicts(report)).toEqual(['AC', 'WA', 'MLE']);
  expect(report.solutions[0].cases[2].peakBytes).toBeGreaterThan(128 * MEBIBYTE);
});

test('JavaScript may use the whole stack, and throws at its end', async () => {
  const cwd = makeFolder({
    'test/1.in': '50000\n',
    'test/1.out': '50000\n',
    'test/2.in': '100000000\n',
    'test/2.out': '100000000\n',
    'deep.js': `const descend = (n) => (n ? descend(n - 1) + 1 : 0);
console.log(descend(Number(require('fs').readFileSync(0, 'utf8'))));
`,
  });
  const { report } = await judgekitJson(['test', 'deep.js', ...PATIENT], { cwd });

  expect(listVerdicts(report)).toEqual(['AC', 'RE']);
  expect(JSON.stringify(report.solutions[0].cases[1])).toContain('Maximum call stack size exceeded');
});

test('run passes a pipe and both outputs through', async () => {
  const cwd = makeFolder({
    'sum.py': 'import sys\nprint(sum(map(int, sys.stdin.read().split())))\nprint("note", file=sys.stderr)\n',
    // Under Wine, Node cannot examine a file that it inherits from Linux, so Windows' shell supplies the input.
    'pipe.cmd': `@echo 1 2 3| node ${toWindowsPath(packagePath('dist', 'judgekit.cjs'))} run sum.py -t 30 >out 2>err\r\n`,
  });
  await runInWine(['cmd', '/c', 'pipe.cmd'], { cwd });

  expect(readFiles(cwd)).toMatchObject({ out: '6\r\n', err: expect.stringContaining('note') });
});

test('stress finds a failing input and shrinks it', async () => {
  const cwd = makeFolder({
    'right.py': 'print(int(input()))\n',
    'wrong.py': 'print(min(int(input()), 2))\n',
  });
  const search = ['--reference', 'right.py', '--input', 'n:1..9', '--runs', '20', '--seed', '1'];
  const { report, exitCode } = await judgekitJson(['stress', 'wrong.py', ...search, ...PATIENT], { cwd });

  expect(report.counterexample.input).toBe('3\n');
  expect(exitCode).toBe(1);
});

test('an interactor accepts one reply and rejects another', async () => {
  const cwd = makeFolder({
    'test/1.in': '2\n',
    'test/2.in': '3\n',
    'square.py': 'print(2 * int(input()))\n',
    'ask.py':
      'import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(int(input()) != n * n)\n',
  });
  const { report } = await judgekitJson(['test', 'square.py', '--interactor', 'ask.py', ...PATIENT], { cwd });

  expect(listVerdicts(report)).toEqual(['AC', 'WA']);
});

test('listen makes a folder that test takes', async () => {
  const cwd = makeFolder({ 'template.py': SUM });
  const listener = startJudgekit(['listen', '--json', '--port', '0', '--once'], { cwd });
  onTestFinished(() => void listener.kill());
  const { port } = await vi.waitFor(() => JSON.parse(listener.read('stdout')), 200_000);

  const response = await fetch(`http://127.0.0.1:${port}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      name: 'A. Sum',
      url: 'https://example.org/contest/1/problem/A',
      memoryLimit: 256,
      timeLimit: 30_000,
      tests: [{ input: '1 2\n', output: '3\n' }],
      batch: { id: 'one', size: 1 },
    }),
  });
  expect([response.ok, (await listener.result).exitCode]).toEqual([true, 0]);

  expect(listVerdicts((await judgekitJson(['test', 'a\\main.py'], { cwd })).report)).toEqual(['AC']);
});

test('verify passes a sound problem, and fails one with a wrong accepted solution', async () => {
  const verify = (solution: string) => {
    const cwd = sumProblem('input: "a:1..9 b:1..9"', {
      'test/1.in': '1 2\n',
      'test/1.out': '3\n',
      'solutions/accepted/sum.py': solution,
    });
    return judgekitJson(['verify', '--runs', '2', ...PATIENT], { cwd });
  };

  expect(await verify(SUM)).toMatchObject({ exitCode: 0, report: { ok: true } });
  const { report, exitCode } = await verify('print(0)\n');
  expect(report.findings).toContainEqual(
    expect.objectContaining({ severity: 'error', message: expect.stringContaining('sum.py') }),
  );
  expect(exitCode).toBe(1);
});

test('a built-in problem has the same bytes as on Linux, and accepts numpy', async () => {
  const [onWindows, onLinux] = [makeFolder(), makeFolder()];
  const gen = ['gen', '-p', 'pca-first', '--count', '40', '--out'];
  expect(await judgekit([...gen, toWindowsPath(onWindows)])).toMatchObject({ exitCode: 0 });
  expect(await judgekitOnLinux([...gen, onLinux])).toMatchObject({ exitCode: 0 });
  expect(readdirSync(onWindows).length).toBeGreaterThanOrEqual(80);
  expect(readFiles(onWindows)).toEqual(readFiles(onLinux));

  const solution = toWindowsPath(packagePath('cases/pca-first/solutions/accepted/numpy_eigh.py'));
  const { report } = await judgekitJson([
    'test',
    solution,
    '-p',
    'pca-first',
    '--case',
    'sample/1',
    ...PATIENT,
  ]);
  expect(listVerdicts(report)).toEqual(['AC']);
});
