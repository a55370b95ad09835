import { join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../../support/folder.ts';
import { testWith } from '../../support/toolchains.ts';
import { solutionResult, testReport, wrongAnswer } from '../sample-reports.ts';
import { echoProblem, isInSight, numberLines, PATIENT, runForPage, useChromium } from './browser.ts';

const test = testWith('chromium');
const open = useChromium();

async function openComparison(expected: string, actual: string, flags: string[] = [], script?: string) {
  return open(await runForPage(['test', 'echo.sh', ...flags], echoProblem(expected, actual, script)));
}

function readMarks(page) {
  return Promise.all([2, 4].map((column) => page.locator(`td:nth-child(${column}) mark`).allTextContents()));
}

test('an extra line does not mark the lines after it', async () => {
  const page = await open(testReport([solutionResult('a.py', [wrongAnswer(0, 'debug\n1\n2\n', '1\n2\n')])]));
  expect(await page.locator('mark').allTextContents()).toEqual(['debug']);
});

const sevenths = (digits: number) => Array.from({ length: 40 }, (_, index) => (index / 7).toFixed(digits));
const TOLERANCE = ['--tolerance', '1e-6'];
const EXACT = ['--mode', 'exact'];

test.each([
  [
    'numbers beyond a tolerance',
    `${sevenths(7).join(' ')}\n`,
    `${sevenths(9).with(7, '8').with(35, '9').join(' ')}\n`,
    TOLERANCE,
    ['1.0000000', '5.0000000'],
    ['8', '9'],
  ],
  [
    'one character in 300',
    `${'ab'.repeat(150)}\n`,
    `${'ab'.repeat(100)}Xb${'ab'.repeat(49)}\n`,
    [],
    ['a'],
    ['X'],
  ],
  ['half of a character', `${'题'.repeat(20)}\n`, `${'题'.repeat(19)}额\n`, [], ['题'], ['额']],
  ['a trailing space', '1 2\n3\n', '1 2 \n3\n', EXACT, [], ['·']],
  ['a missing last newline', '1\n', '1', EXACT, ['↵'], []],
  ['a CR', '1\n', '1\r\n', EXACT, [], ['\\r']],
  ['a word, where case is ignored', 'YES no\n', 'yes yes\n', ['--ignore-case'], ['no'], ['yes']],
  ['a line, where order is ignored', 'a\nb\nc\n', 'c\nx\na\n', ['--mode', 'unordered'], ['b'], ['x']],
  ['an empty line, where order is ignored', 'a\nb\n', 'b\n\na\n', ['--mode', 'unordered'], [], ['↵']],
  [
    'a value, where line breaks are ignored',
    numberLines(3000).replaceAll('\n', ' '),
    numberLines(3000).replace('\n2500\n', '\n7\n'),
    ['--mode', 'tokens'],
    ['2500'],
    ['7'],
  ],
])('marks only what the comparison rejects: %s', async (_, expected, actual, flags, ...marks) => {
  expect(await readMarks(await openComparison(expected, actual, flags))).toEqual(marks);
});

test('the signs for whitespace are explained only where one is shown', async () => {
  const withSign = await openComparison('1\n', '1 \n', EXACT);
  expect(await withSign.locator('details .aside').textContent()).toContain('· is a space');
  const without = await openComparison('1\n', '1\r\n', EXACT);
  expect(await without.locator('details .aside').count()).toBe(0);
});

test.each([
  ['plain text', ''],
  ['an invalid byte', '\\377'],
  ['a BOM', '\\357\\273\\277'],
])('a counterexample has the same marks, after %s', async (_, start) => {
  const print = (numbers) => `printf '${start}x ${numbers}\\n'\n`;
  const cwd = makeFolder({ 'a.sh': print('0.5000001 3'), 'b.sh': print('0.5 2') });
  const args = ['stress', 'a.sh', '--reference', 'b.sh', '--input', 'n:1..1', ...TOLERANCE];
  expect(await readMarks(await open(await runForPage(args, cwd)))).toEqual([['2'], ['3']]);
});

const LONG = numberLines(1000, (number) => `${number} and some words to fill the line`);

test('the place where a long output is cut is shown as a cut, and not as a difference', async () => {
  const page = await openComparison(LONG, LONG.replace('500 and', '500 x'));
  expect(await readMarks(page)).toEqual([['and'], ['x']]);
  expect(await page.locator('tr.wrong').count()).toBe(1);
  expect(await page.locator('tr.cut').allTextContents()).toEqual([
    'Earlier lines are left out',
    'The rest is left out',
  ]);
  expect(await page.locator('.difference tr:not(.cut) td:nth-child(4)').last().textContent()).toMatch(
    /the line$/,
  );
});

test('nor is a cut marked after a crash, where no comparison was made', async () => {
  const page = await openComparison(LONG, LONG.replace('5 and', '5 x'), [], 'cat; exit 3\n');
  expect(await readMarks(page)).toEqual([['and'], ['x']]);
});

test('an excerpt that runs to the end claims no cut there', async () => {
  const page = await openComparison(LONG, LONG.replace('999 and', '999 x'));
  expect(await page.locator('tr.cut').allTextContents()).toEqual(['Earlier lines are left out']);
});

test('the comparison opens at the difference and stderr at its end, also in a panel that is opened later', async () => {
  const [expected, actual] = [numberLines(120), numberLines(120).replace('\n90\n', '\n0\n')];
  const files = { 'test/1.in': actual, 'test/1.out': expected, 'test/2.in': actual, 'test/2.out': expected };
  const cwd = makeFolder({ ...files, 'echo.sh': 'cat; seq 200 >&2\n' });
  const page = await open(await runForPage(['test', 'echo.sh'], cwd), {
    viewport: { width: 1280, height: 3000 },
  });
  await page.locator('summary').last().click();

  for (const panel of [page.locator('details').first(), page.locator('details').last()]) {
    await expect.poll(() => panel.locator('mark').last().evaluate(isInSight), PATIENT).toBe(true);
    const hiddenBelow = await panel
      .locator('.log')
      .evaluate((log) => log.scrollHeight - log.clientHeight - log.scrollTop);
    expect(hiddenBelow).toBe(0);
  }
});

test('shards that version 0.1 stored still make a page with marks', async () => {
  const cwd = join(import.meta.dirname, '../../stored/0.1');
  const page = await open(await runForPage(['merge', 'shard-1.json', 'shard-2.json'], cwd));
  expect(await page.locator('details[open] .first-wrong mark').count()).toBe(2);
});
