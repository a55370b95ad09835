import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openLauncher } from '../../execution/open-launcher.ts';
import { openPosixDriver } from '../../execution/posix/driver.ts';
import { probeDriver } from '../../execution/proof/probe.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

const scale = (reading, figure, factor) => reading && { ...reading, [figure]: reading[figure] * factor };
const inSamples = (figure, factor) => (real) => ({ sample: () => scale(real.sample(), figure, factor) });
const atEnd = (figure, factor) => (real) => ({
  outcome: real.outcome.then((outcome) => ({ ...outcome, reading: scale(outcome.reading, figure, factor) })),
});

test.each([
  ['takes ticks for nanoseconds', inSamples('cpuMs', 3 / 125), /CPU time read as .* while/],
  ['takes bytes for kilobytes', inSamples('peakBytes', 1024), /memory read as .* while/],
  ['cannot sample', () => ({ sample: () => null }), /nothing was measured/],
  ['gives too much time at the end', atEnd('cpuMs', 10), /CPU time read as .* ended/],
  ['gives no memory at the end', atEnd('peakBytes', 0), /memory read as .* ended/],
])('the probe refuses a driver that %s', async (_, spoil, fault) => {
  const folder = makeFolder();
  const driver = await openPosixDriver(folder);
  onTestFinished(() => driver.close());
  const start = (request) => {
    const real = driver.start(request);
    return { ...real, ...spoil(real) };
  };

  await expect(probeDriver({ ...driver, start }, folder)).rejects.toThrow(fault);
});

test('a crash in the self-test gives the portable launcher and a notice, and is not remembered as a pass is', async () => {
  const cwd = makeFolder({
    'sol.sh': 'echo 1',
    '1.in': '',
    '1.out': '1\n',
    crash: '',
    // While the file `crash` exists, this has another process stand in for the self-test, and die.
    'hooks/crash.cjs': `const processes = require('node:child_process');
      const { spawn } = processes;
      processes.spawn = (file, args, options) =>
        /launcher-proof/.test(args[0]) && require('node:fs').existsSync('crash')
          ? spawn('/bin/sh', ['-c', 'kill -SEGV $$'], options)
          : spawn(file, args, options);`,
  });
  const env = {
    JUDGEKIT_LAUNCHER: 'posix',
    XDG_CACHE_HOME: makeFolder(),
    NODE_OPTIONS: `--require ${join(cwd, 'hooks/crash.cjs')}`,
  };
  const judge = async () => {
    const { report, exitCode } = await judgekitJson(['test', 'sol.sh'], { cwd, env });
    expect(exitCode).toBe(0);
    return JSON.stringify(report);
  };

  expect(await judge()).toContain('The posix launcher failed its self-test (it ended with SIGSEGV)');
  rmSync(join(cwd, 'crash'));
  expect(await judge()).not.toContain('self-test');
  writeFileSync(join(cwd, 'crash'), '');
  expect(await judge()).not.toContain('self-test');
});

test('a self-test that hung is not waited for again until half an hour has passed', async () => {
  const findDriverFault = vi
    .fn()
    .mockResolvedValueOnce({ cause: 'too slow', hasHung: true })
    .mockResolvedValue(null);
  vi.doMock('../../execution/proof/prove.ts', () => ({ findDriverFault }));
  vi.stubEnv('JUDGEKIT_LAUNCHER', 'posix');
  onTestFinished(() => {
    vi.doUnmock('../../execution/proof/prove.ts');
    vi.unstubAllEnvs();
    vi.useRealTimers();
  });
  const proofs = new Map();
  const openAt = async (minutes) => {
    vi.setSystemTime(minutes * 60_000);
    const launcher = await openLauncher({ confine: false, workFolder: makeFolder(), proofs });
    await launcher.close();
    return [launcher.name, launcher.unenforcedLimits[0], findDriverFault.mock.calls.length];
  };

  expect(await openAt(0)).toEqual(['portable', expect.stringContaining('too slow'), 1]);
  expect(await openAt(29)).toEqual(['portable', expect.stringContaining('it hung'), 1]);
  expect(await openAt(31)).toEqual(['posix', undefined, 2]);
});

test('an unknown launcher is refused', async () => {
  const { stderr, exitCode } = await judgekit(['doctor'], { env: { JUDGEKIT_LAUNCHER: 'mac', PATH: '' } });
  expect(stderr).toMatch(/JUDGEKIT_LAUNCHER is "mac".*\n.*posix/);
  expect(exitCode).toBe(2);
});
