import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import which from 'which';
import { printable } from '../../model/printable.ts';
import type { Report } from '../../model/report.ts';
import { renderHtml } from '../../report/html/page.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import {
  AWKWARD,
  caseResult,
  OVERFLOW,
  reportsHolding,
  solutionResult,
  testReport,
  wrongAnswer,
} from './sample-reports.ts';

const test = testWith('chromium');
let browser: Browser | undefined;
afterAll(() => browser?.close());

/** The test fails if the page reports an error or asks for anything but itself. */
async function open(report: Report, options: BrowserContextOptions = {}) {
  browser ??= await chromium.launch({ executablePath: which.sync('chromium') });
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(join(makeFolder({ 'report.html': renderHtml(report) }), 'report.html')).href;
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

function classReport(caseCount: number) {
  const cases = Array.from({ length: caseCount }, (_, index) => caseResult(index));
  const flawed = cases.map((result, index) => (index === 3 || index === 60 ? wrongAnswer(index) : result));
  return testReport([solutionResult('right.cpp', cases), solutionResult('wrong.py', flawed)]);
}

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

test('filters, sorts and opens a failure by keyboard alone, at 10,000 cases', async () => {
  const page = await open(classReport(10_000));
  const count = page.locator('#filters output');
  const rows = page.locator('#cases tbody tr');
  expect(await count.textContent()).toBe('20,000 results');
  expect(await page.locator('*').count()).toBeLessThan(1500);
  await page.getByRole('button', { name: 'Time' }).press('Enter');
  expect(await rows.first().textContent()).toContain('97 ms');
  await page.keyboard.type('/odd/9999');
  expect(await count.textContent()).toBe('2 of 20,000 results');
  await page.getByRole('button', { name: 'wrong.py, even' }).press('Enter');
  expect(await count.textContent()).toBe('5,000 of 20,000 results');
  await page.getByLabel('Verdict').press('ArrowDown');
  expect(await rows.count()).toBe(1);
  await rows.getByRole('button').press('Enter');
  expect(await page.locator('details[open] > summary:focus b').textContent()).toBe('wrong.py · even/60');
  expect(await page.locator('details:visible').count()).toBe(1);
});

test('an extra line does not mark the lines after it', async () => {
  const page = await open(testReport([solutionResult('a.py', [wrongAnswer(0, 'debug\n1\n2\n', '1\n2\n')])]));
  expect(await page.locator('mark').allTextContents()).toEqual(['debug']);
});

test('shows a cause with its line, also for a case with no detail, and why another has none', async () => {
  const cases = [
    caseResult(0, 'RE', { diagnosis: OVERFLOW }),
    { ...wrongAnswer(1), undiagnosed: 'No luck.' },
  ];
  const page = await open(testReport([solutionResult('a.cpp', cases)]));
  expect(await page.locator('.cause > :visible').allTextContents()).toEqual([
    'Cause: signed overflow at a.cpp:4:31, 2000000000 + 2000000000 does not fit in int',
    '4 | for (auto &x : a) { cin >> x; s += x; }',
  ]);
  expect(await page.locator('.undiagnosed').textContent()).toBe('Not diagnosed: No luck.');
});

test('awkward text stays text, and fits a dark phone', async () => {
  for (const report of Object.values(reportsHolding(AWKWARD))) {
    const page = await open(report, { colorScheme: 'dark', viewport: { width: 360, height: 700 } });
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.locator('.cause').count()).toBe(report.job === undefined ? 0 : 1);
    expect(await page.locator('.message').first().textContent()).toBe(printable(AWKWARD));
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(15, 18, 24)');
  }
});

test('without scripts, as a CI server may serve it, the failures still show', async () => {
  const page = await open(classReport(100), { javaScriptEnabled: false });
  expect(await page.locator('.difference').first().isVisible()).toBe(true);
});
