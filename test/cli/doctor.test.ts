import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

testWith('g++')('it reports the toolchains, the launcher and the cache', async () => {
  const { report, exitCode } = await judgekitJson(['doctor']);
  expect(exitCode).toBe(0);
  expect(report.toolchains.find(({ language }) => language === 'cpp')).toMatchObject({
    executable: expect.stringMatching(/g\+\+$/),
    version: expect.stringMatching(/version \d+\./),
    fault: null,
  });
  expect(report.launcher).toMatchObject({ name: 'linux', measuresCpuTime: true, measuresMemory: true });
  expect(report.cache.folder).toBe(join(process.env.XDG_CACHE_HOME as string, 'judgekit'));
  expect(report.cache.sizeBytes).toBeGreaterThan(0);
});

test('it says what is missing, and still exits 0', async () => {
  const folder = makeFolder({ file: '' });
  const env = { PATH: folder, XDG_CACHE_HOME: join(folder, 'file'), JUDGEKIT_LAUNCHER: 'portable' };
  const { stdout, exitCode } = await judgekit(['doctor'], { env });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/rust +missing .*needs rustc.*\n.*apt install rustc/);
  expect(stdout).toMatch(/Measures CPU time +no/);
  expect(stdout).toContain('It cannot be written');
});
