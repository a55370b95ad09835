import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import * as judgekit from '../../library/index.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { RIGHT_SUM, sumCases, wrongOn } from '../cli/sums.ts';
import { MIXED_CONTEST } from '../support/contest.ts';
import { makeFolder } from '../support/folder.ts';

function hostProject(files: Record<string, string>) {
  const cwd = makeFolder({ ...sumCases(2), 'a.sh': RIGHT_SUM, ...files });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(PACKAGE_FOLDER, join(cwd, 'node_modules/judgekit'), 'junction');
  return cwd;
}

test('verifies a list of problems, and tells of each as it ends', async () => {
  const ended = [];
  const report = await judgekit.verify({
    cwd: makeFolder(MIXED_CONTEST),
    problem: ['a', 'c'],
    onEvent: (event) => event.type === 'problem-verified' && ended.push(event.row.folder),
  });
  expect(report.problems).toMatchObject([
    { folder: 'a', ok: true },
    { folder: 'c', ok: false },
  ]);
  expect(ended.sort()).toEqual(['a', 'c']);
  expect(judgekit.explain(report)).toContain('judgekit.yaml');
});

test('gives the report, its files, and the events in order', async () => {
  const cwd = makeFolder({ ...sumCases(3), 'a.sh': wrongOn('2') });
  const events: judgekit.JudgeEvent[] = [];
  const report = await judgekit.test({
    cwd,
    solutions: ['*.sh'],
    junit: 'r.xml',
    onEvent: (event) => events.push(event),
  });
  expect(report).toMatchObject({ ok: false, solutions: [{ name: 'a.sh', verdict: 'WA' }] });
  expect(events.flatMap((event) => (event.type === 'case-judged' ? event.result.verdict : []))).toEqual([
    'AC',
    'WA',
    'AC',
  ]);
  expect(events.filter(({ type }) => type === 'finished')).toEqual([
    { type: 'finished', problem: report.problem, report },
  ]);
  expect(readFileSync(join(cwd, 'r.xml'), 'utf8')).toContain('failures="1"');
});

test.each([
  [{ solutions: ['missing.sh'] }, 'missing.sh: no such file'],
  [{ solutions: [] }, 'The list of solutions is empty'],
  [{ solutions: [''] }, 'name is empty'],
  [{ solution: 'a.sh' }, /no option "solution"[\s\S]*solutions/],
  [{ solutions: ['a.sh'], limits: { cpuMs: '2s' } }, 'options.limits.cpuMs'],
  [{ solutions: ['a.sh'], cwd: 'nowhere' }, 'there is no folder nowhere'],
])('rejects %j', async (options, message) => {
  const error = await judgekit
    .test({ cwd: makeFolder({ 'a.sh': RIGHT_SUM }), ...options })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(judgekit.UserError);
  expect(error.message).toMatch(message);
});

test.each(['an abort', 'a callback that throws', 'a callback that rejects'])(
  '%s ends the run and leaves nothing',
  async (cause) => {
    const cwd = makeFolder({
      ...sumCases(2),
      'a.sh': 'read a b; [ $a = 2 ] && sleep 200; echo $((a + b))\n',
    });
    const temporary = makeFolder();
    vi.stubEnv('TMPDIR', temporary);
    const controller = new AbortController();
    const reason = new Error('Enough');
    const onEvent = ({ type }: judgekit.JudgeEvent) => {
      if (type !== 'case-judged') return;
      if (cause === 'a callback that throws') throw reason;
      if (cause === 'a callback that rejects') return Promise.reject(reason);
      controller.abort(reason);
    };
    const run = judgekit.test({
      cwd,
      solutions: ['a.sh'],
      limits: { cpuMs: 100_000 },
      signal: controller.signal,
      onEvent,
    });
    vi.unstubAllEnvs();
    await expect(run).rejects.toBe(reason);
    expect(readdirSync(temporary)).toEqual([]);
  },
);

test('the run ends when its host does', async () => {
  const host = `require('judgekit').test({ solutions: ['slow.sh'], limits: { cpuMs: 100000 }, onEvent: ({ type }) => type === 'started' && process.exit() });`;
  const cwd = hostProject({ 'host.cjs': host, 'slow.sh': 'sleep 60\n' });
  const temporary = makeFolder();
  await execa(process.execPath, ['host.cjs'], { cwd, env: { TMPDIR: temporary } });
  await vi.waitFor(() => expect(readdirSync(temporary)).toEqual([]), { timeout: 15_000 });
});

test.each([
  ['host.mjs', "import { test } from 'judgekit'; import { spawn } from 'node:child_process';"],
  ['host.cjs', "const { test } = require('judgekit'); const { spawn } = require('node:child_process');"],
])("from %s it prints nothing, and leaves the host's child and signals alone", async (name, imports) => {
  const host = `${imports}
const child = spawn('sh', ['-c', 'read line; exit 7']);
const seen = [];
const onEvent = () => seen.push(...process.eventNames().filter((event) => /^SIG(INT|TERM|HUP|CHLD)/.test(event)));
test({ solutions: ['a.sh'], onEvent }).then(({ ok }) => {
  child.on('exit', (code) => console.log(JSON.stringify({ ok, code, seen })));
  child.stdin.end();
});`;
  const cwd = hostProject({ [name]: host });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: 'summary.md' };
  expect((await execa(process.execPath, [name], { cwd, env, all: true })).all).toBe(
    '{"ok":true,"code":7,"seen":[]}',
  );
  expect(existsSync(join(cwd, 'summary.md'))).toBe(false);
});

test('its types hold from both kinds of module', async () => {
  const source = `import { type Draw, test } from 'judgekit';
export const generate = (draw: Draw): number[] => draw.list(draw.size(1, 9), () => draw.integer(0, 9));
export const verdict = test({ solutions: ['a'] }).then(({ solutions }) => solutions[0].cases[0].verdict);
// @ts-expect-error
test({ limits: { cpuMs: '2s' } });
// @ts-expect-error
verdict.then((word) => word === 'OK');
`;
  const cwd = hostProject({ 'a.mts': source, 'b.cts': source });
  const tsc = join(PACKAGE_FOLDER, 'node_modules/typescript/bin/tsc');
  const args = [tsc, '--ignoreConfig', '--noEmit', '--strict', '--module', 'node16', 'a.mts', 'b.cts'];
  expect(await execa(process.execPath, args, { cwd, reject: false })).toMatchObject({
    stdout: '',
    exitCode: 0,
  });
});

test('its declarations keep the comments of options and reports', () => {
  const read = (name: string) => readFileSync(join(PACKAGE_FOLDER, 'dist/types/model', name), 'utf8');
  expect(read('options.d.ts')).toMatch(/Paths or file patterns\. \*\/\s+solutions:/);
  expect(read('report.d.ts')).toMatch(/when the exit code is 0\. \*\/\s+readonly ok:/);
});

test('stress and verify give their reports', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': 'reference: right.sh\ninput: a:1..9 b:1..9\n',
    'right.sh': RIGHT_SUM,
    'solutions/accepted/a.sh': wrongOn('9'),
  });
  const { findings } = await judgekit.verify({ cwd, runs: 0 });
  expect(findings).toContainEqual(expect.objectContaining({ check: 'solution-verdict', severity: 'error' }));
  const { counterexample } = await judgekit.stress({
    cwd,
    solution: 'solutions/accepted/a.sh',
    seed: 's',
    runs: 200,
  });
  expect(counterexample).toMatchObject({ verdict: 'WA', input: '9 1\n' });
});

test('compare takes texts, bytes and files', async () => {
  const path = join(makeFolder({ answer: '0.3\n' }), 'answer');
  expect(await judgekit.compare({ path }, `${0.1 + 0.2}`, { tolerance: 1e-9 })).toEqual({
    ok: true,
    message: '',
    difference: null,
  });
  expect(await judgekit.compare('1\n2\n', Buffer.from('1\n3\n'))).toMatchObject({
    ok: false,
    difference: { line: 2, expected: '2', actual: '3' },
  });
  await expect(judgekit.compare('1', { path: `${path}.lost` })).rejects.toThrow(judgekit.UserError);
  await expect(judgekit.compare('1', '1', { tolerance: 1e6 })).rejects.toThrow(judgekit.UserError);
});

test('explain gives an assertion the failing case', async () => {
  const cwd = makeFolder({ ...sumCases(2), 'a.sh': wrongOn('2') });
  expect(judgekit.explain(await judgekit.test({ cwd, solutions: ['a.sh'] }))).toMatch(
    /^WA a\.sh passed 1 of 2 cases[\s\S]*--case test\/2\n\nInput:\n2 1\n\nExpected:\n3\n\nOutput:\nwrong$/,
  );
});

test.each([undefined, 'a.sh'])('%j in place of the options is told the form', async (options) => {
  await expect(judgekit.test(options as never)).rejects.toThrow("Write test({ solutions: ['sol.cpp'] })");
});
