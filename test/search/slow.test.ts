import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as plainTest } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { type DrawPlan, drawInput } from '../../generator/run.ts';
import { runStress } from '../../jobs/stress/job.ts';
import { textContent } from '../../model/content.ts';
import type { StressReport } from '../../model/report.ts';
import { slowestNotes } from '../../report/slowest.ts';
import { fitExponent } from '../../search/slow/growth.ts';
import { wordSample } from '../../search/slow/words.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { generator, summer, test } from './support.ts';

const LIST = 'n:1..1000; a[n]:1..1e9';
const FIND = ['stress', 'sol.c', '--find', 'slow', '--seed', '1'];

const findSlow = (cwd: string, ...args: string[]) => judgekitJson([...FIND, ...args], { cwd });
const readValues = (input: string) => input.trim().split(/\s+/).slice(1).map(Number);

test('an input past the limit is a TLE with its line, its shape and smaller sizes, saved with no answer', async () => {
  const falls =
    'int falls = n > 900; for (int i = 1; i < n; i++) falls &= a[i] < a[i - 1]; if (falls) spin();';
  const cwd = makeFolder({ 'sol.c': summer(falls) });
  const { report, exitCode } = await findSlow(
    cwd,
    '--input',
    LIST,
    '-t',
    '0.5',
    '--runs',
    '60',
    '--diagnose',
  );

  expect(exitCode).toBe(1);
  const { counterexample, slowest } = report;
  expect(counterexample).toMatchObject({ verdict: 'TLE', input: slowest.input, diagnosis: { line: 7 } });
  expect(slowest.shape).toBe('falling values');
  expect(slowest.growth.points.map((point) => [point.valueCount, point.isPastLimit])).toEqual([
    [64, false],
    [126, false],
    [251, false],
    [501, false],
    [1001, true],
  ]);
  expect(readFileSync(join(cwd, 'test/slow-1.in'), 'utf8')).toBe(slowest.input);
  expect(readFileSync(join(cwd, 'test/slow-1.noanswer'), 'utf8')).toContain('no answer');
});

test('the slowest input within the limit is exit 0, and every report shows it', async () => {
  const cwd = makeFolder({
    'sol.c': summer('if (n == 1000 && sum == n) while (clock() < CLOCKS_PER_SEC / 4);'),
  });
  const files = ['--json-file', 'r.json', '--html', 'r.html', '--junit', 'r.xml', '--csv', 'r.csv'];
  const { stdout, exitCode } = await judgekit([...FIND, '--input', LIST, '--runs', '12', ...files], { cwd });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');

  expect(exitCode).toBe(0);
  const { slowest, counterexample, notices } = JSON.parse(read('r.json'));
  expect(counterexample).toBeNull();
  expect(slowest.cpuMs).toBeGreaterThan(200);
  expect(readValues(slowest.input)).toEqual(Array(1000).fill(1));
  expect(notices.join()).toContain('ended after 12 of its');
  for (const text of [stdout, read('r.html'), read('r.xml'), read('r.csv')])
    expect(text).toContain('values at their lower bound');
  expect(stdout).toMatch(/Saved as test.slow-1\.in\s[\s\S]*RAN sol\.c took/);
  expect(String(stdout).length).toBeLessThan(1500);
});

test('after an interrupt, the report says that this is why no growth is known', async () => {
  const cwd = makeFolder({ 'sol.c': summer() });
  const controller = new AbortController();
  const report = await runStress(
    { problem: cwd, solution: `${cwd}/sol.c`, input: LIST, find: 'slow', seed: '1', runs: 50 },
    {
      signal: controller.signal,
      emit: (event) => event.type === 'hunting' && event.runs === 2 && controller.abort(),
    },
  );
  expect(slowestNotes(report as StressReport)[1]).toBe(
    'The search was interrupted before smaller sizes were timed.',
  );
});

plainTest.each([
  [LIST, 'full size, and otherwise random'],
  ['n:1..1000; n*(l:1..n r:l..n)', 'long ranges'],
])('long ranges are named only where %s has ranges', async (description, words) => {
  const write = createDescriptionGenerator(parseDescription(description));
  const draw = async (_slot: unknown, _source: unknown, plan: DrawPlan) => ({
    plan,
    input: textContent(drawInput(write, plan)?.text ?? ''),
  });
  const sample = await draw(null, null, { kind: 'shape', seed: '1', shape: { name: '', ranges: 'long' } });
  expect(await wordSample({ draw } as never, null as never, sample as never)).toBe(words);
});

test('only inputs that the validator accepts are timed', async () => {
  const cwd = makeFolder({
    'sol.c': summer('if (n > 100) spin();'),
    'val.c': summer('if (n > 100) return 1;'),
    'none.c': summer('return 1;'),
  });
  const { report, exitCode } = await findSlow(cwd, '--input', LIST, '--validator', 'val.c', '--runs', '5');
  expect(exitCode).toBe(0);
  expect(readValues(report.slowest.input).length).toBeLessThanOrEqual(100);
  expect(report.notices.join()).toContain('turned away');

  const refused = await findSlow(cwd, '--input', LIST, '--validator', 'none.c', '--runs', '5');
  expect(refused.exitCode).toBe(2);
  expect(refused.report.error).toContain('No valid input');
});

test("a generator program's ranges are searched, and not only at their bounds", async () => {
  const cwd = makeFolder({ 'sol.c': summer('if (n > 200 && n < 800) spin();'), 'gen.c': generator() });
  const source = ['--generator', 'gen.c', '--generator-args', '{seed} {1..1000}'];
  const { report } = await findSlow(cwd, ...source, '-t', '0.5', '--runs', '400');
  expect(report.counterexample.verdict).toBe('TLE');
  expect(report.slowest.shape).toMatch(/arguments \d+ [2-7]\d\d$/);
});

test('a crash is reported as one, and shrunk', async () => {
  const cwd = makeFolder({ 'sol.c': summer('if (n > 2) abort();') });
  const { report, exitCode } = await findSlow(cwd, '--input', LIST, '--runs', '5');
  expect(exitCode).toBe(1);
  expect(report.counterexample).toMatchObject({ verdict: 'RE', input: '3\n1 1 1\n' });
  expect(report.slowest).toBeUndefined();
});

test.each([
  ['--from', 'sol.c'],
  ['--shard', '1/2'],
])('%s is refused', async (flag, value) => {
  const { report, exitCode } = await findSlow(
    makeFolder({ 'sol.c': summer() }),
    '--input',
    LIST,
    flag,
    value,
  );
  expect(exitCode).toBe(2);
  expect(report.error).toContain('--find slow');
});

plainTest('the exponent leaves out the start of the program, and a run that was stopped', () => {
  const timeAt = (power: number) =>
    [1, 100, 200, 400].map((valueCount) => ({
      valueCount,
      cpuMs: 40 + 50 * (valueCount / 100) ** power,
      isPastLimit: false,
    }));
  expect(fitExponent(timeAt(1))).toBe(1);
  expect(fitExponent([...timeAt(2), { valueCount: 1e5, cpuMs: 1000, isPastLimit: true }])).toBe(2);
  expect(fitExponent(timeAt(0))).toBeNull();
});
