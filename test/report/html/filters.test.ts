import { expect } from 'vitest';
import { testWith } from '../../support/toolchains.ts';
import { caseResult, solutionResult, testReport } from '../sample-reports.ts';
import { classReport, isInSight, PATIENT, TABLET, useChromium, writePage } from './browser.ts';

const test = testWith('chromium');
const open = useChromium();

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

test('a compile error is among the failed, and a search finds a solution by its name', async () => {
  const unbuilt = {
    name: 'dave.cpp',
    verdict: 'CE',
    score: null,
    message: 'In main:\nerror: no x',
    cases: [],
  } as const;
  const page = await open(testReport([...classReport(10).solutions, unbuilt]));
  const titles = page.locator('summary:visible b');

  await page.getByLabel('Verdict').selectOption('Failed');
  expect(await titles.allTextContents()).toEqual(['wrong.py · odd/3', 'dave.cpp']);
  await page.getByLabel('Search').fill('DAVE');
  expect(await titles.allTextContents()).toEqual(['dave.cpp']);
  expect(await page.locator('details[open] pre').textContent()).toContain('error: no x');

  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByLabel('Search').fill('right odd');
  expect(await page.locator('#filters output').textContent()).toBe('5 of 21 results');
});

test('the filters are in the address, so they outlive a reload and Back undoes them', async () => {
  const page = await open(classReport(100));
  const count = page.locator('#filters output');
  await page.getByRole('button', { name: 'wrong.py, odd' }).click();
  await page.getByLabel('Search').pressSequentially('d/3');
  expect(new URL(page.url()).hash).toBe('#search=d%2F3&solution=wrong.py&group=odd');

  await page.reload();
  expect(await count.textContent()).toBe('6 of 200 results');
  await page.goBack();
  await expect.poll(() => count.textContent(), PATIENT).toBe('50 of 200 results');
  await page.goBack();
  await expect.poll(() => count.textContent(), PATIENT).toBe('200 results');
  await page.goForward();
  await expect.poll(() => page.getByLabel('Group', { exact: true }).inputValue(), PATIENT).toBe('odd');
});

test('an address from another run keeps the filters that still apply', async () => {
  const page = await open(`${writePage(classReport(100))}#solution=gone.py&group=odd&verdict=%`);
  expect(await page.locator('#filters output').textContent()).toBe('100 of 200 results');
});

test('the focus stays in sight in a wide matrix, and follows a chosen cell', async () => {
  const cases = Array.from({ length: 30 }, (_, index) =>
    caseResult(index, 'WA', { group: `group-${index}` }),
  );
  const page = await open(
    testReport(['a', 'b'].map((name) => solutionResult(name.repeat(40), cases))),
    TABLET,
  );
  const focused = page.locator(':focus');

  await page.locator('.cell').first().focus();
  for (const key of [...Array(29).fill('ArrowRight'), 'ArrowDown', ...Array(28).fill('ArrowLeft')]) {
    await page.keyboard.press(key);
    expect(await focused.evaluate(isInSight)).toBe(true);
  }
  await page.keyboard.press('Tab');
  expect(await focused.getAttribute('aria-label')).toBe('Search');

  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  expect(await focused.textContent()).toContain('b · odd/1');
  expect(await focused.evaluate(isInSight)).toBe(true);
});
