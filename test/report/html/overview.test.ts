import { expect } from 'vitest';
import { printable } from '../../../model/printable.ts';
import { testWith } from '../../support/toolchains.ts';
import {
  AWKWARD,
  caseResult,
  OVERFLOW,
  reportsHolding,
  solutionResult,
  testReport,
  wrongAnswer,
} from '../sample-reports.ts';
import { classReport, isInSight, PHONE, TABLET, useChromium } from './browser.ts';
import { makePage } from './kinds.ts';

const test = testWith('chromium');
const open = useChromium();

test('gives each of several problems a row that opens to its findings', async () => {
  const findings = [{ check: 'solution-verdict', severity: 'error', message: AWKWARD }];
  const verified = { ...testReport([]), job: 'verify', findings: [], suggestedTimeLimitMs: null, ok: true };
  const problems = [
    { ...verified, folder: 'fine' },
    { ...verified, folder: '<b>flawed', ok: false, findings },
    { schema: 1, ok: false, folder: 'broken', error: 'It has no data.' },
  ];
  const run = { schema: 1, ok: false, job: 'verify', seed: '0', elapsedMs: 1, notices: [], reused: 0 };
  const page = await open({ ...run, problemCount: 3, problems });

  const names = page.locator('.problem > summary b');
  expect(await names.allTextContents()).toEqual(['<b>flawed', 'broken', 'fine']);
  expect(await page.getByText('solution-verdict').isVisible()).toBe(false);
  expect(await page.getByText('It has no data.').first().isVisible()).toBe(true);
  await names.first().click();
  expect(await page.getByText('solution-verdict').isVisible()).toBe(true);
});

test('shows the verdict, the matrix, three plots and the difference', async () => {
  const page = await open(classReport(100));
  expect(await page.locator('h1').textContent()).toBe('FAIL 1 of 2 solutions accepted');
  expect(await page.locator('#matrix button').allTextContents()).toEqual([
    'AC 50/50',
    'AC 50/50',
    'WA 49/50',
    'WA 49/50',
  ]);
  expect(await page.locator('details[open] mark').allTextContents()).toEqual(['4', '5']);
  const crossPixels = await page.locator('canvas').evaluateAll((canvases) =>
    canvases.map((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, at) => at % 4 === 0 && red > 180 && data[at + 1] < 60 && data[at + 3] > 200);
    }),
  );
  expect(crossPixels).toEqual([true, true, true]);
});

test('awkward text stays text, and fits a dark phone', async () => {
  const { verify, ...others } = reportsHolding(AWKWARD);
  const solutions = verify.solutions.map((solution) => ({ ...solution, asExpected: false }));
  for (const report of [{ ...verify, solutions }, ...Object.values(others)]) {
    const page = await open(report, { colorScheme: 'dark', viewport: { width: 360, height: 700 } });
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.locator('main .cause').count()).toBe(report.job === undefined ? 0 : 1);
    expect(await page.locator('.message').first().textContent()).toBe(printable(AWKWARD));
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(15, 18, 24)');
  }
});

test('without scripts, as a CI server may serve it, the failures still show', async () => {
  const page = await open(classReport(100), { javaScriptEnabled: false });
  expect(await page.locator('.difference').first().isVisible()).toBe(true);
});

test('on a phone, the reason and the cause are on the first screen, and failures come before the plots', async () => {
  const cases = [{ ...wrongAnswer(0), diagnosis: OVERFLOW }, wrongAnswer(1)];
  const passing = Array.from({ length: 15 }, (_, index) => solutionResult(`${index}.py`, [caseResult(0)]));
  const page = await open(testReport([...passing, solutionResult('a.cpp', cases)]), PHONE);

  for (const words of ['a.cpp: Wrong answer on even/0', 'expected 4, got 5', 'signed overflow'])
    expect(await page.getByText(words).first().evaluate(isInSight)).toBe(true);
  const [failures, plots] = [
    await page.locator('#failures').boundingBox(),
    await page.locator('#plots').boundingBox(),
  ];
  expect(failures.y).toBeLessThan(plots.y);
  expect(
    (await page.locator('details:not([open]) summary > span').last().boundingBox()).width,
  ).toBeGreaterThan(300);

  await page.getByRole('link', { name: 'See this failure' }).click();
  expect(await page.locator('details[open] mark').first().evaluate(isInSight)).toBe(true);
});

test('a folder that all the solutions share is named once, and long names leave room for the matrix', async () => {
  const folder = 'submissions/autumn/algorithms-and-data-structures/week-07-homework/';
  const names = ['alice/main.py', `albert/${'very_long_'.repeat(12)}.py`];
  const page = await open(
    testReport(names.map((name) => solutionResult(folder + name, [wrongAnswer(0)]))),
    TABLET,
  );

  expect(await page.locator('#matrix .solution > span:last-child').allInnerTexts()).toEqual(names);
  expect(await page.locator('#cases tbody td:nth-child(2)').allTextContents()).toEqual(names);
  expect(await page.getByText(folder).count()).toBe(1);
  expect(await page.locator('.cell').first().evaluate(isInSight)).toBe(true);
});

test('a command that holds a path keeps its whole name', async () => {
  const page = await open(testReport([solutionResult('./run --data a/b', [caseResult(0)])]));
  expect(await page.locator('#matrix tbody th').textContent()).toContain('./run --data a/b');
});

test('verify shows a wrong solution that was caught as expected, and says where it stopped early', async () => {
  const page = await open(await makePage('verify'));
  const row = page.locator('#matrix tr', { hasText: 'subtract.sh' });
  expect(await row.locator('.audit').textContent()).toBe('✓ As expected');
  expect(await row.locator('.cell').allTextContents()).toEqual(['WA stopped early', 'WA stopped early']);
  expect(await page.locator('.WA, .bad').count()).toBe(0);
  expect(await page.locator('#failures').isVisible()).toBe(false);

  await row.locator('.cell').last().click();
  expect(await page.locator('details[open] .command').textContent()).toBe(
    'judgekit test set/sum/solutions/wrong_answer/subtract.sh -p set/sum --case large/1',
  );
});

test('verify keeps red for a failure that was not expected', async () => {
  const page = await open(await makePage('failedVerify'));
  expect(await page.locator('#matrix tr:has(.cell.WA) th').allTextContents()).toEqual([
    'WA accepted/add.sh ✗ Not as expected',
  ]);
});

test('a group that --fail-fast cut short says so', async () => {
  const page = await open(
    testReport([solutionResult('a', [caseResult(0), wrongAnswer(1)])], { caseCount: 9 }),
  );
  expect(await page.locator('.cell').allTextContents()).toEqual(['AC 1/1', 'WA stopped early']);
});

test('an interactive failure has a legend, opens at its last words, and shows its wall time', async () => {
  const page = await open(await makePage('interactive'));
  expect(await page.getByRole('heading', { name: 'Transcript' }).textContent()).toBe(
    'Transcript > sent to the solution < written by the solution',
  );
  expect(
    await page.locator('.log').evaluate((log) => log.scrollHeight - log.clientHeight - log.scrollTop),
  ).toBe(0);
  expect(await page.locator('.log').evaluate((log) => log.scrollTop)).toBeGreaterThan(1000);
  expect(await page.locator('.log .reply').last().textContent()).toContain('< re 100');
  expect(await page.locator('#cases tbody .figure').first().textContent()).toMatch(/^[\d.]+ s wall$/);
});

test('a case that timed out while it waited is plotted at its wall time', async () => {
  const page = await open(
    testReport([solutionResult('a', [caseResult(0, 'TLE', { cpuMs: 1, wallMs: 100_000 })])]),
  );
  const plot = page.locator('canvas').first();
  await plot.hover({ position: { x: (await plot.boundingBox()).width / 2 + 20, y: 20 } });
  expect(await page.locator('.tip').first().textContent()).toBe('TLE · even/0 · 100 s · a');
});
