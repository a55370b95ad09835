import puppeteer from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import which from 'which';
import { makeFolder } from '../../support/folder.ts';
import { testWith } from '../../support/toolchains.ts';
import {
  classReport,
  echoProblem,
  isInSight,
  numberLines,
  PATIENT,
  runForPage,
  writePage,
} from './browser.ts';

const test = testWith('firefox-esr');

const SWITCHED_OFF = [
  'app.normandy.enabled',
  'app.update.auto',
  'browser.newtabpage.enabled',
  'browser.region.update.enabled',
  'browser.safebrowsing.downloads.enabled',
  'browser.safebrowsing.malware.enabled',
  'browser.safebrowsing.phishing.enabled',
  'browser.topsites.contile.enabled',
  'datareporting.healthreport.uploadEnabled',
  'datareporting.policy.dataSubmissionEnabled',
  'datareporting.usage.uploadEnabled',
  'dom.push.connection.enabled',
  'extensions.blocklist.enabled',
  'extensions.getAddons.cache.enabled',
  'extensions.systemAddon.update.enabled',
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
  'toolkit.telemetry.enabled',
  'toolkit.telemetry.unified',
];

/** With these and Puppeteer's own, Firefox asks nothing of any server. It cannot even look a name up. */
const PREFERENCES = {
  ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, false])),
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

async function openFirefox() {
  // Playwright drives only its own build of Firefox. Puppeteer speaks WebDriver BiDi, and makes a new profile.
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: which.sync('firefox-esr'),
    extraPrefsFirefox: PREFERENCES,
    // The variable makes Firefox refuse any connection to another machine, and heed the last preference.
    env: { PATH: process.env.PATH, HOME: makeFolder(), MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
    timeout: 100_000,
  });
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => faults.push(message.text()));
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  return page;
}

test('the page works in Firefox: plots, filters, the address, the keyboard, scrolling and Copy', async () => {
  const page = await openFirefox();
  const readText = (selector: string) => page.$eval(selector, (element) => element.textContent);
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(writePage(classReport(100)));

  const hasCrosses = await page.$$eval('canvas', (canvases) =>
    canvases.map((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, at) => at % 4 === 0 && red > 180 && data[at + 1] < 60 && data[at + 3] > 200);
    }),
  );
  expect(hasCrosses).toEqual([true, true, true]);

  await page.focus('.cell');
  for (const key of ['ArrowDown', 'Enter'] as const) await page.keyboard.press(key);
  expect(await readText('details[open] > summary:focus b')).toBe('wrong.py · even/60');
  await page.reload();
  expect(await readText('#filters output')).toBe('50 of 200 results');
  await page.evaluate('history.back()');
  await expect.poll(() => readText('#filters output'), PATIENT).toBe('200 results');
  await page.keyboard.type('/wrong odd/3');
  expect(await readText('#filters output')).toBe('6 of 200 results');

  const cwd = echoProblem(numberLines(120), numberLines(120).replace('\n90\n', '\n0\n'));
  await page.setViewport({ width: 390, height: 900 });
  await page.goto(await runForPage(['test', 'echo.sh'], cwd));
  await page.click('#lead a');
  expect(await page.$eval('.first-wrong mark', isInSight)).toBe(true);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(390);

  // The button soon gets its label back, so the change is caught inside the page.
  await page.evaluate(`new MutationObserver(([change]) => { window.label ??= change.target.textContent; })
    .observe(document.querySelector('.copy'), { childList: true })`);
  await page.click('.copy');
  await expect.poll(() => page.evaluate('window.label'), PATIENT).toBe('Copied');
});
