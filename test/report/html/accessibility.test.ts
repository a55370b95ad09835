import axe from 'axe-core';
import { expect } from 'vitest';
import { testWith } from '../../support/toolchains.ts';
import { caseResult, solutionResult, testReport } from '../sample-reports.ts';
import { PHONE, TABLET, useChromium } from './browser.ts';
import { KINDS, makePage } from './kinds.ts';

const test = testWith('chromium', 'python3');
const open = useChromium();

const LOOKS = [
  { colorScheme: 'light', viewport: { width: 1280, height: 700 } },
  { colorScheme: 'dark', ...PHONE },
] as const;

async function findViolations(page) {
  await page.evaluate(axe.source);
  // axe cannot work out a contrast over the shadow at a table's edge.
  await page.evaluate(
    'for (const box of document.querySelectorAll(".scroll")) box.style.backgroundImage = "none"',
  );
  const violations = [];
  for (const { colorScheme, viewport } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const results = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    for (const { id, nodes } of results.violations)
      violations.push(`${colorScheme}, ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }
  return violations;
}

test.each(Object.keys(KINDS))('%s: axe finds no fault, and nothing overflows', async (kind) => {
  const page = await open(await makePage(kind));
  expect(await page.locator('body').textContent()).toContain(KINDS[kind][0]);
  await page.evaluate('for (const panel of document.querySelectorAll("details")) panel.open = true');

  expect(await findViolations(page)).toEqual([]);
  for (const { viewport } of [PHONE, TABLET]) {
    await page.setViewportSize(viewport);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
  }
});

test('the colour of every verdict can be read', async () => {
  const verdicts = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'JE', 'RAN'] as const;
  const page = await open(testReport(verdicts.map((one) => solutionResult(one, [caseResult(0, one)]))));
  expect(await findViolations(page)).toEqual([]);
});
