import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE, judgekit, judgekitJson } from '../support/judgekit.ts';
import { openTerminal } from '../support/terminal.ts';
import { testWith } from '../support/toolchains.ts';
import { RIGHT_SUM, sumCases } from './sums.ts';

const PROMPTING = `#include <cstdio>
int main() {
  int term, sum = 0;
  printf("Terms: ");
  while (scanf("%d", &term) == 1) printf("so far %d\\n", sum += term);
  printf("again %d, total %d", scanf("%d", &term), sum);
}
`;

describe.each(['linux', 'posix', 'portable'])('on the %s launcher', (launcher) => {
  const env = { JUDGEKIT_LAUNCHER: launcher };

  test('passes both streams through as they come, and waiting for input is no TLE', async () => {
    const cwd = makeFolder({ 'a.sh': `echo ready; echo debug >&2; ${RIGHT_SUM}` });
    const run = judgekit(['run', '-t', '300ms'], { cwd, env });
    let seen = '';
    run.stdout?.on('data', (chunk) => {
      seen += chunk;
    });
    await vi.waitFor(() => expect(seen).toBe('ready\n'), { timeout: 15_000 });
    await sleep(2000);
    run.stdin?.write('2 3\n');

    const { stdout, stderr, exitCode } = await run;
    expect({ stdout, exitCode }).toEqual({ stdout: 'ready\n5\n', exitCode: 0 });
    expect(stderr).toMatch(/a\.sh.*debug\n.*RAN a\.sh {2}[\d.]+ m?s/s);
  });

  test('a large pipe arrives whole and without CRLF, also as /dev/stdin', async () => {
    const cwd = makeFolder({ 'a.sh': 'cat /dev/stdin\n' });
    const input = '1234567\r\n'.repeat(500_000);
    const { stdout, exitCode } = await judgekit(['run', 'a.sh'], { cwd, env, input });
    expect([stdout === input.replaceAll('\r', ''), exitCode]).toEqual([true, 0]);
  });

  test.each([
    ['exit 3', 'RE', []],
    ['while :; do :; done', 'TLE', ['-t', '200ms']],
    ['sleep 20', 'TLE', ['-t', '200ms']],
    ['yes', 'OLE', ['--output-limit', '1MB']],
  ])('`%s` is %s', async (source, verdict, flags) => {
    const cwd = makeFolder({ 'a.sh': `${source}\n` });
    const input = source.startsWith('sleep') ? '' : undefined;
    const { report, exitCode } = await judgekitJson(['run', 'a.sh', ...flags], { cwd, env, input });
    expect([report.verdict, report.ok, exitCode]).toEqual([verdict, false, 1]);
    expect(report.stdout.length).toBeLessThanOrEqual(1024 * 1024);
  });

  test('takes a case, a redirected file or named files', async () => {
    const files = { 'a.sh': RIGHT_SUM, 'files.sh': 'read a b <x.in; echo $((a + b)) >x.out\n' };
    const cwd = makeFolder({ ...sumCases(3), ...files, 'given.txt': '4 5\r\n' });
    const { report } = await judgekitJson(['run', 'a.sh', '--case', '2'], { cwd, env });
    expect(report).toMatchObject({ ok: true, job: 'run', verdict: 'RAN', case: 'test/2', stdout: '3\n' });

    const script = '"$0" "$1" run a.sh <given.txt';
    expect((await execa('sh', ['-c', script, process.execPath, EXECUTABLE], { cwd, env })).stdout).toBe('9');

    const args = ['--files', 'x.in,x.out'];
    expect((await judgekit(['run', 'files.sh', ...args], { cwd, env, input: '6 7\n' })).stdout).toBe('13\n');
    const unwritten = await judgekit(['run', 'a.sh', '--files=-,x.out'], { cwd, env, input: '6 7\n' });
    expect([unwritten.exitCode, unwritten.stderr]).toEqual([1, expect.stringContaining('the file x.out')]);
  });

  testWith('tmux', 'g++')('on a terminal a prompt comes first, and Ctrl-D and Ctrl-C work', async () => {
    const cwd = makeFolder({ 'a.cpp': PROMPTING });
    const terminal = await openTerminal(cwd, env);
    await terminal.type('judgekit run a.cpp --save; echo "code $?"', 'Enter');
    await terminal.until('Terms:');
    await terminal.type('4', 'Enter');
    await terminal.until('Terms: 4\nso far 4\n');
    await terminal.type('5', 'C-d', 'C-d');
    expect(await terminal.until('code 0')).toMatch(/so far 9\nagain -1, total 9\n.*RAN/s);
    expect(readFileSync(join(cwd, 'test', readdirSync(join(cwd, 'test')).sort()[0] ?? ''), 'utf8')).toBe(
      '4\n5',
    );

    await terminal.type('clear; judgekit run a.cpp; echo "then $?"', 'Enter');
    await terminal.until(/^Type the input\. Ctrl-D ends it\.\nTerms:/);
    await terminal.type('C-c');
    await terminal.until('then 130');
  });
});

test('is confined, and held to the memory limit', async () => {
  const hog = 'const kept = []; for (let i = 0; i < 40; i++) kept.push(Buffer.alloc(1e7, 1));';
  const cwd = makeFolder({ ...sumCases(1), 'hog.js': hog });
  const { stdout, exitCode } = await judgekit(['run', '-c', 'cat test/1.out'], { cwd, input: '' });
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 1 });
  const { report } = await judgekitJson(['run', 'hog.js', '--memory-limit', '128MB'], { cwd, input: '' });
  expect(report.verdict).toBe('MLE');
});

test('--save marks the case as having no answer, unless a reference gives one', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': 'exit 1\n' });
  const { report } = await judgekitJson(['run', 'a.sh', '--save'], { cwd, input: '7 8\nunread\n' });
  expect(readFileSync(report.savedPath, 'utf8')).toBe('7 8\nunread\n');
  expect(existsSync(report.savedPath.replace(/in$/, 'noanswer'))).toBe(true);
  expect(report.notices).toEqual([expect.stringMatching(/write its answer in .*run-1\.out/)]);

  const files = { 'judgekit.yaml': 'reference: ref.sh\n', 'ref.sh': RIGHT_SUM, 'a.sh': 'echo 0\n' };
  const options = { cwd: makeFolder(files), input: '7 8\n' };
  const saved = await judgekitJson(['run', 'a.sh', '--save'], options);
  expect(existsSync(saved.report.savedPath.replace(/in$/, 'noanswer'))).toBe(false);
  expect((await judgekitJson(['test', 'a.sh'], options)).report.solutions[0].verdict).toBe('WA');
});

test('a checker that lies beside the cases does not matter, and a compile error is exit 1', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'checker.cpp': '', 'a.sh': RIGHT_SUM, 'b.js': 'not (' });
  expect((await judgekit(['run', 'a.sh'], { cwd, input: '1 2\n' })).stdout).toBe('3\n');
  const { stderr, exitCode } = await judgekit(['run', 'b.js'], { cwd, input: '' });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('CE  b.js did not compile')]);
});

test.each([
  [['--case', '*'], /matches 2 cases/],
  [['--case', '1', '--save'], /a case already/],
  [['-p', 'pca-first', '--save'], /no folder for new cases/],
  [['-p', 'talk', '--save'], /interactive/],
  [['-p', 'talk', '--case', '1'], /interactive/],
])('refuses %j', async (args, message) => {
  const talk = { 'talk/judgekit.yaml': 'interactor: i.sh\n', 'talk/i.sh': '', 'talk/samples/1.in': '1\n' };
  const cwd = makeFolder({ ...sumCases(2), ...talk, 'a.sh': RIGHT_SUM });
  const { stderr, exitCode } = await judgekit(['run', 'a.sh', ...args], { cwd, input: '1 2\n' });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('an interactive problem with no interactor runs on the replies that it is given', async () => {
  const cwd = makeFolder({ 'judgekit.yaml': 'interactive: true\n', 'a.sh': RIGHT_SUM });
  expect((await judgekit(['run'], { cwd, input: '1 2\n' })).stdout).toBe('3\n');
  expect((await judgekit(['run', '--save'], { cwd, input: '1 2\n' })).exitCode).toBe(2);
});

testWith('gcc')('compiler warnings go to stderr, once for each build', async () => {
  const options = {
    cwd: makeFolder({ 'a.c': `#warning careful ${Date.now()}\nint main() {}\n` }),
    input: '',
  };
  expect(await judgekit(['run', 'a.c'], options)).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('careful'),
  });
  expect((await judgekit(['run', 'a.c'], options)).stderr).not.toContain('careful');
});

test('in a contest, `run b --save` saves a case that only problem b gets', async () => {
  const cases = { 'a1.in': '1 1\n', 'a1.out': '2\n', 'b1.in': '2 3\n', 'b1.out': '6\n' };
  const cwd = makeFolder({ ...cases, 'b.sh': 'read a b; echo $((a * b))\n', 'a.sh': RIGHT_SUM });
  expect((await judgekit(['run', 'b', '--save'], { cwd, input: '4 5\n' })).stdout).toBe('20\n');

  const countCases = async (name: string) => {
    const { report, exitCode } = await judgekitJson(['test', name], { cwd });
    return [report.caseCount, exitCode];
  };
  expect([await countCases('a'), await countCases('b')]).toEqual([
    [1, 0],
    [2, 0],
  ]);
});

testWith('tmux')(
  'a traceback names the source as the user would, and the output keeps its bytes',
  async () => {
    const cwd = makeFolder({ '题/a.py': 'print(__file__)\n1 / 0\n' });
    const { stdout, stderr } = await judgekit(['run', '题/a.py'], { cwd, input: '' });
    expect(stderr).toContain('File "题/a.py", line 2');
    expect(stdout).toMatch(/^\/.*题\/a\.py\n$/);

    const terminal = await openTerminal(makeFolder({ 'a.py': '1 / 0\n' }), {});
    await terminal.type('judgekit run a.py', 'Enter');
    expect(await terminal.until('ZeroDivisionError')).toContain('File "a.py", line 1');
  },
);

test('a crash on stdin, where the problem has an input file, names that file', async () => {
  const cwd = makeFolder({ 'judgekit.yaml': 'files: { input: paint.in }\n', 'a.py': 'input()\n' });
  const { stderr } = await judgekit(['run'], { cwd, input: '1\n' });
  expect(stderr).toContain('Its input is in the file paint.in, not on stdin.');
});
