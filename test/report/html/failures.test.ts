import { execa } from 'execa';
import { expect } from 'vitest';
import { makeFolder } from '../../support/folder.ts';
import { EXECUTABLE, judgekit } from '../../support/judgekit.ts';
import { testWith } from '../../support/toolchains.ts';
import {
  caseResult,
  OVERFLOW,
  reportsHolding,
  solutionResult,
  testReport,
  wrongAnswer,
} from '../sample-reports.ts';
import { classReport, isInSight, PATIENT, PHONE, runForPage, useChromium, writePage } from './browser.ts';

const test = testWith('chromium');
const open = useChromium();

test('shows a cause with its line, also for a case with no detail, and why another has none', async () => {
  const cases = [
    caseResult(0, 'RE', { diagnosis: OVERFLOW }),
    { ...wrongAnswer(1), undiagnosed: 'No luck.' },
  ];
  const page = await open(testReport([solutionResult('a.cpp', cases)]));
  expect(await page.locator('main .cause > :visible').allTextContents()).toEqual([
    'Cause: signed overflow at a.cpp:4:31, 2000000000 + 2000000000 does not fit in int',
    '4 | for (auto &x : a) { cin >> x; s += x; }',
  ]);
  expect(await page.locator('.undiagnosed').textContent()).toBe('Not diagnosed: No luck.');
});

/** More failures than keep their detail come before the group `late`. */
function makeLateGroup() {
  const names = [...Array.from({ length: 104 }, (_, index) => `early/${index}`), 'late/a', "late/b's $x"];
  const files = names.flatMap((name) => [
    [`p/${name}.in`, `${name}\n`],
    [`p/${name}.out`, 'other\n'],
  ]);
  return makeFolder({ 'echo.sh': 'cat\n', ...Object.fromEntries(files) });
}

test.each(['one run', 'merged shards'])(
  'in %s, a late group leads to a failure in full, and the rest to a command',
  async (how) => {
    const cwd = makeLateGroup();
    const args = ['test', 'echo.sh', '-p', 'p'];
    const shards = how === 'one run' ? [] : [1, 2];
    for (const index of shards)
      await judgekit([...args, '--shard', `${index}/2`, '--json-file', `${index}.json`], { cwd });
    const page = await open(await runForPage(how === 'one run' ? args : ['merge', '1.json', '2.json'], cwd));

    await page.getByRole('button', { name: 'echo.sh, late' }).click();
    expect(await page.locator('details .input').allTextContents()).toEqual(['late/a\n']);
    expect(await page.locator('details[open] .difference').isVisible()).toBe(true);

    const command = await page.locator('details .command').last().textContent();
    const script = `judgekit() { "$NODE" "$JUDGEKIT" "$@"; }; ${command} --json`;
    const env = { NODE: process.execPath, JUDGEKIT: EXECUTABLE };
    const { stdout } = await execa('sh', ['-c', script], { cwd, env, reject: false });
    expect(JSON.parse(stdout).solutions[0].cases.map(({ name }) => name)).toEqual(["late/b's $x"]);
  },
);

test('every input can be copied by keyboard, with the control codes that the page shows as escapes', async () => {
  for (const text of ['\n1 2\n', 'a\r\n\x1b题\n']) {
    const { test: tested, stress, verify } = reportsHolding(text);
    for (const report of [tested, stress, verify]) {
      const page = await open(report, { permissions: ['clipboard-read', 'clipboard-write'] });
      await page.evaluate('navigator.clipboard.writeText("")');
      const button = page.getByRole('button', { name: 'Copy: input' }).first();
      await button.press('Enter');
      await expect.poll(() => page.evaluate('navigator.clipboard.readText()'), PATIENT).toBe(text);
    }
  }
});

test('where there is no clipboard, Copy selects the text', async () => {
  const page = await open(testReport([solutionResult('a', [wrongAnswer(0)])]));
  await page.evaluate('delete Navigator.prototype.clipboard');
  await page.getByRole('button', { name: 'Copy: the command' }).click();
  expect(await page.evaluate('String(getSelection())')).toBe('judgekit test sol.py --case 0');
});

test('an address that names a failure opens it', async () => {
  const page = await open(`${writePage(classReport(100))}#failure-1-60`, PHONE);
  await expect.poll(() => page.locator('#failure-1-60 .difference').evaluate(isInSight), PATIENT).toBe(true);
});

test.each([
  [
    'class/a.py',
    "class/a.py:1: SyntaxError: '(' was never closed",
    "a.py:1: SyntaxError: '(' was never closed",
  ],
  [
    'class/error.c',
    'class/error.c: In function f:\nclass/error.c:2:1: error: no x',
    'error.c:2:1: error: no x',
  ],
])('the reason why %s did not compile is its error, without the folder', async (name, message, reason) => {
  const page = await open(testReport([{ name, verdict: 'CE', score: null, message, cases: [] }]));
  expect(await page.locator('#lead .reason').textContent()).toBe(reason);
});
