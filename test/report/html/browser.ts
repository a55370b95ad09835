import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import which from 'which';
import type { Report } from '../../../model/report.ts';
import { renderHtml } from '../../../report/html/page.ts';
import { makeFolder } from '../../support/folder.ts';
import { judgekit } from '../../support/judgekit.ts';
import { caseResult, solutionResult, testReport, wrongAnswer } from '../sample-reports.ts';

/** For `expect.poll`, whose own second is too short on a busy machine. */
export const PATIENT = { timeout: 60_000 };
export const PHONE = { viewport: { width: 390, height: 700 } };
export const TABLET = { viewport: { width: 820, height: 700 } };

export function writePage(report: Report) {
  return pathToFileURL(join(makeFolder({ 'report.html': renderHtml(report) }), 'report.html')).href;
}

/** Runs the command with `--html`, and gives the page's address. */
export async function runForPage(args: string[], cwd: string) {
  const path = join(makeFolder(), 'report.html');
  await judgekit([...args, '--html', path], { cwd });
  return pathToFileURL(path).href;
}

/** Gives a function that opens a report or an address. A test fails if its page logs anything or asks for another file. */
export function useChromium() {
  let browser: Browser | undefined;
  afterAll(() => browser?.close());

  return async (report: Report | string, options: BrowserContextOptions = {}) => {
    // Playwright starts it with a new profile, and with updates, sync and background networking off.
    browser ??= await chromium.launch({ executablePath: which.sync('chromium'), args: ['--disable-quic'] });
    const page = await browser.newPage({ offline: true, ...options });
    const url = typeof report === 'string' ? report : writePage(report);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => request.url() !== url.split('#')[0] && faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** Runs in the page: whether the element's middle is on the screen, with nothing over it and no box hiding it. */
export function isInSight(element) {
  const { x, y, width, height } = element.getClientRects()[0];
  return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
}

export function classReport(caseCount: number) {
  const cases = Array.from({ length: caseCount }, (_, index) => caseResult(index));
  const flawed = cases.map((result, index) => (index === 3 || index === 60 ? wrongAnswer(index) : result));
  return testReport([solutionResult('right.cpp', cases), solutionResult('wrong.py', flawed)]);
}

/** A problem of one case, on which `echo.sh` prints `actual`. */
export function echoProblem(expected: string, actual: string, script = 'cat\n') {
  return makeFolder({ 'echo.sh': script, 'test/1.in': actual, 'test/1.out': expected });
}

export function numberLines(count: number, spell = String) {
  return Array.from({ length: count }, (_, index) => `${spell(index + 1)}\n`).join('');
}
