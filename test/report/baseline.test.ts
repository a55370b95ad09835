import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { missingSolutions, verdictChanges } from '../../report/baseline/changes.ts';
import { slowdowns } from '../../report/baseline/slowdown.ts';
import { readBaseline } from '../../report/stored-report.ts';
import { RIGHT_SUM, sumCases, wrongOn } from '../cli/sums.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { caseResult, solutionResult, testReport } from './sample-reports.ts';

async function folderWithBaseline(files: Record<string, string>, solution = 'a.sh') {
  const cwd = makeFolder(files);
  await judgekit(['test', solution, '--json-file', 'base.json'], { cwd });
  return cwd;
}

async function gate(cwd: string, ...args: string[]) {
  const { report, exitCode } = await judgekitJson(['test', '--baseline', 'base.json', ...args], { cwd });
  expect(report.ok).toBe(exitCode === 0);
  return {
    exitCode,
    changes: report.changes?.map((change: Record<string, string>) => `${change.kind} ${change.case}`),
  };
}

test('only what got worse fails, and what was fixed is listed', async () => {
  const cwd = await folderWithBaseline({ ...sumCases(4), 'a.sh': wrongOn('1|2') });
  writeFileSync(join(cwd, 'a.sh'), wrongOn('1'));
  expect(await gate(cwd, 'a.sh')).toEqual({ exitCode: 0, changes: ['fixed test/2'] });

  writeFileSync(join(cwd, 'a.sh'), wrongOn('1|2|3|5'));
  for (const [path, text] of Object.entries(sumCases(6))) writeFileSync(join(cwd, path), text);
  for (const name of ['4.in', '4.out']) rmSync(join(cwd, 'test', name));
  expect(await gate(cwd, 'a.sh')).toEqual({
    exitCode: 1,
    changes: ['broken test/3', 'new-failure test/5', 'missing test/4'],
  });
});

test('a run that judges nothing does not pass', async () => {
  const cwd = await folderWithBaseline({ ...sumCases(1), 'a.ts': 'const = 1;', 'b.sh': RIGHT_SUM }, 'a.ts');
  expect(await gate(cwd, 'a.ts')).toEqual({ exitCode: 1, changes: [] });
  expect((await judgekit(['test', 'b.sh', '--shard', '2/2'], { cwd })).stdout).toMatch(
    /EMPTY.*nothing was judged/,
  );
});

test('--fail-fast goes past a known failure to the first regression', async () => {
  const cwd = await folderWithBaseline({ ...sumCases(4), 'a.sh': wrongOn('1'), 'b.sh': wrongOn('1|3|4') });
  expect(await gate(cwd, 'b.sh', '--fail-fast')).toEqual({ exitCode: 1, changes: ['broken test/3'] });
});

test('a judge error is never excused', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM, 'check.sh': 'kill -9 $$\n' });
  await judgekit(['test', 'a.sh', '--checker', 'check.sh', '--json-file', 'base.json'], { cwd });
  expect(await gate(cwd, 'a.sh', '--checker', 'check.sh')).toEqual({ exitCode: 2, changes: [] });
});

testWith('python3')('a slowdown fails only with --max-slowdown', async () => {
  const burn =
    'import time\nend = time.process_time() + 0.06\nwhile time.process_time() < end: pass\nprint(2)\n';
  const earlier = testReport([solutionResult('a.py', [caseResult(0, 'AC', { name: 'test/1', cpuMs: 10 })])]);
  const cwd = makeFolder({ ...sumCases(1), 'a.py': burn, 'base.json': JSON.stringify(earlier) });
  expect(await gate(cwd, 'a.py')).toEqual({ exitCode: 0, changes: [] });
  expect(await gate(cwd, 'a.py', '--max-slowdown', '1.5')).toEqual({
    exitCode: 1,
    changes: ['slower test/1'],
  });
  expect((await gate(cwd, 'a.py', '--max-slowdown', '50%')).exitCode).toBe(2);
});

test.each([
  ['twice as slow every time', 100, [200, 210, 205, 220, 200], 1],
  ['slow once', 100, [300, 104], 0],
  ['slow until the last run', 100, [200, 200, 200, 200, 140], 0],
  ['within the factor', 100, [149], 0],
  ['five times slower, but within noise', 2, [10], 0],
])('%s', async (_, beforeMs, [firstMs = 0, ...laterMs], changeCount) => {
  const at = (cpuMs: number) => solutionResult('a', [caseResult(0, 'AC', { cpuMs })]);
  const remeasure = async () => ({ cpuMs: laterMs.shift() ?? Number.NaN, wallMs: null });
  expect(await slowdowns(at(beforeMs), at(firstMs), 1.5, remeasure)).toHaveLength(changeCount);
  expect(laterMs).toEqual([]);
});

test('a compile error is a regression unless the baseline has it', () => {
  const built = solutionResult('a', [caseResult(0)]);
  const unbuilt = { ...solutionResult('a', []), verdict: 'CE' } as const;
  const kinds = (before, now) => verdictChanges(before, now, new Set(['even/0'])).map(({ kind }) => kind);
  expect([
    kinds(built, unbuilt),
    kinds(undefined, unbuilt),
    kinds(unbuilt, unbuilt),
    kinds(unbuilt, built),
  ]).toEqual([['broken'], ['new-failure'], [], ['fixed']]);
});

test('solutions are matched by path, however it is spelled', () => {
  const solutions = ['./src/a.py', 'src\\b.py', 'src/c.py'].map((name) =>
    solutionResult(name, [caseResult(0)]),
  );
  expect(missingSolutions({ solutions }, ['src/a.py', 'src/b.py'])).toMatchObject([{ solution: 'src/c.py' }]);
});

const REPORT = testReport([solutionResult('a', [caseResult(0)])]);

test('a baseline may have a BOM, CRLF and indentation', () => {
  const text = `\ufeff${JSON.stringify(REPORT, null, '\t').replaceAll('\n', '\r\n')}`;
  expect(readBaseline(join(makeFolder({ 'b.json': text }), 'b.json'))).toEqual(REPORT);
});

test.each([
  ['', 'the file is empty'],
  [JSON.stringify(REPORT).slice(0, 50), 'is not JSON'],
  ['[]', 'is not a judgekit report'],
  ['{"schema":2}', 'its schema is 2'],
  ['{"schema":1,"ok":false,"error":"No cases"}', 'ended in an error: No cases'],
  [JSON.stringify({ ...REPORT, interrupted: true }), 'was interrupted'],
  [JSON.stringify({ ...REPORT, job: 'stress' }), 'a report of stress'],
  [JSON.stringify({ ...REPORT, shard: { index: 1, count: 2 } }), 'of one shard'],
  [JSON.stringify(REPORT).replace('"cpuMs":1,', '"cpuMs":"1",'), 'solutions[0].cases[0].cpuMs is wrong'],
])('a bad baseline is refused by name: %#', (text, message) => {
  const read = () => readBaseline(join(makeFolder({ 'b.json': text }), 'b.json'));
  expect(read).toThrow(message);
  expect(read).toThrow('b.json');
});

test('a baseline is renewed in place, but only by a run that passes', async () => {
  const cwd = await folderWithBaseline({ ...sumCases(1), 'a.sh': wrongOn('1'), 'b.sh': RIGHT_SUM });
  expect(await gate(cwd, 'b.sh', '--json-file', 'base.json')).toEqual({
    exitCode: 0,
    changes: ['fixed test/1'],
  });
  expect((await gate(cwd, 'a.sh', '--json-file', './base.json')).exitCode).toBe(1);
  expect(JSON.parse(readFileSync(join(cwd, 'base.json'), 'utf8')).solutions[0].verdict).toBe('AC');
});
