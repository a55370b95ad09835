import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import koffi from 'koffi';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InteractorClock } from '../../execution/driven/interactor-clock.ts';
import { createDrivenLauncher } from '../../execution/driven/launcher.ts';
import { PORTABLE_DRIVER } from '../../execution/portable/driver.ts';
import { PosixDriver } from '../../execution/posix/driver.ts';
import { describeMacos } from '../../execution/posix/macos.ts';
import { chooseStackBytes } from '../../languages/node/stack.ts';
import { DEFAULT_LIMITS, MEBIBYTE } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { launch, processesWith, shell, uniqueSeconds } from './launch.ts';

const onLinux = test.runIf(process.platform === 'linux');

// It stands in for macOS, with a leader, a child that is gone and a zombie, on Apple silicon's clock.
const LIBPROC = `#include <stdint.h>
struct info { uint8_t uuid[16]; uint64_t user, system, idle_wakes, interrupt_wakes, page_ins, wired, resident,
  footprint, start, exit, child_user, child_system, child_rest[4]; };
int mach_timebase_info(uint32_t *ratio) { ratio[0] = 125; ratio[1] = 3; return 0; }
int proc_listpgrppids(int group, int *pids, int size) { pids[0] = 12; pids[1] = 11; pids[2] = group; return 3; }
int proc_pid_rusage(int pid, int flavor, struct info *out) {
  if (pid == 11 || flavor != 1) return -1;
  *out = (struct info){ .user = 24000, .system = 48000, .child_user = 96000, .child_system = 192000,
    .resident = 5000, .footprint = 3000, .start = 1, .exit = pid == 12 };
  return 0;
}`;

testWith('gcc')("macOS's figures are read in their units, the leader's first", () => {
  const cwd = makeFolder({ 'libproc.c': LIBPROC });
  execaSync('gcc', ['-shared', '-fPIC', '-o', 'libproc.so', 'libproc.c'], { cwd });

  expect(describeMacos(koffi.load(join(cwd, 'libproc.so'))).sampleGroup(20)).toEqual([
    { cpuMs: expect.closeTo(15), residentBytes: 5000, privateBytes: 3000 },
    { cpuMs: expect.closeTo(15), residentBytes: 0, privateBytes: 0 },
  ]);
});

onLinux('the time in which the system holds a program back is not charged to it', async () => {
  const { LINUX } = await import('../../execution/posix/linux.ts');
  const workFolder = makeFolder();
  const driver = new PosixDriver({ ...LINUX, leastLoadedBytes: 100 * MEBIBYTE }, workFolder);
  const launcher = createDrivenLauncher('posix', driver, { confine: false, workFolder });
  onTestFinished(() => launcher.close());

  // The wall limit is 1.4 s.
  const limits = { ...DEFAULT_LIMITS, cpuMs: 200 };
  const { ending } = await launcher.createSlot().run({ program: shell('exec sleep 2'), limits });
  expect(ending).toEqual({ kind: 'exited', code: 0 });
});

onLinux('the memory of a program that no sample saw is unknown, and not zero', async () => {
  const { LINUX } = await import('../../execution/posix/linux.ts');
  const workFolder = makeFolder();
  const driver = new PosixDriver({ ...LINUX, sampleGroup: () => [] }, workFolder);
  const launcher = createDrivenLauncher('posix', driver, { confine: false, workFolder });
  onTestFinished(() => launcher.close());

  const execution = await launcher.createSlot().run({ program: shell(':'), limits: DEFAULT_LIMITS });
  expect(execution).toMatchObject({ cpuMs: expect.any(Number), peakBytes: null });
});

test('the system itself bounds a file, so that a paused harness lets no disk fill', async () => {
  const { run } = await launch('posix');
  const writeAt = (offsetBytes) =>
    run(shell(`exec dd if=/dev/zero of=sparse bs=1 count=1 seek=${offsetBytes}`), { outputBytes: MEBIBYTE });

  expect((await writeAt(255 * MEBIBYTE)).ending).toEqual({ kind: 'exited', code: 0 });
  expect((await writeAt(257 * MEBIBYTE)).ending).toEqual({ kind: 'signalled', signal: 'SIGXFSZ' });
});

test('the portable driver sends no signal to the number of a process that has ended', async () => {
  const started = PORTABLE_DRIVER.start({
    words: ['/bin/sh', '-c', ':'],
    workingFolder: makeFolder(),
    environment: {},
    stdin: 'pipe',
    stdout: 'pipe',
    limits: DEFAULT_LIMITS,
  });
  await started.outcome;
  const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
  onTestFinished(() => kill.mockRestore());

  started.kill();
  expect(kill).not.toHaveBeenCalled();
});

test('an interactor that wants a core is busy, even while its CPU time stands still', async () => {
  const isBusy = (script) => {
    const subprocess = execa('/bin/sh', ['-c', script], { detached: true, reject: false, timeout: 30_000 });
    onTestFinished(() => void subprocess.kill('SIGKILL'));
    const clock = new InteractorClock({ lastWorkMs: Number.NEGATIVE_INFINITY, process: subprocess });
    return expect.poll(() => clock.isBusy(), { timeout: 20_000 });
  };

  await isBusy('read line').toBe(false);
  await isBusy('while :; do :; done').toBe(true);
});

onLinux('when the harness is killed, its programs and its work folder go too', async () => {
  const [seconds, TMPDIR] = [uniqueSeconds(), makeFolder()];
  const cwd = makeFolder({ 'sol.sh': `sleep ${seconds}`, '1.in': '', '1.out': '' });
  const harness = judgekit(['test', 'sol.sh', '--time-limit', '60s'], {
    cwd,
    env: { JUDGEKIT_LAUNCHER: 'posix', TMPDIR },
  });
  await vi.waitFor(() => expect(processesWith(seconds)).toHaveLength(1), 40_000);
  const workFolder = join(
    TMPDIR,
    readdirSync(TMPDIR).find((name) => name.startsWith('judgekit-')),
  );

  harness.kill('SIGKILL');
  await vi.waitFor(
    () => expect([processesWith(seconds), existsSync(workFolder)]).toEqual([[], false]),
    20_000,
  );
});

test("Node's stack size fits the real stack of each system", () => {
  const head = Buffer.alloc(4096);
  head.write('MZ');
  head.writeUInt32LE(0x78, 0x3c);
  head.writeUInt32LE(8 * MEBIBYTE, 0x78 + 96);
  const folder = makeFolder({ 'node.exe': head, 'node.cmd': '@node %*' });
  const chooseMebibytes = (name, platform) =>
    chooseStackBytes(join(folder, name), 256 * MEBIBYTE, platform) / MEBIBYTE;

  expect(chooseMebibytes('node.exe', 'win32')).toBeCloseTo(7.2);
  expect(chooseMebibytes('node.cmd', 'win32')).toBeCloseTo(0.9);
  expect(chooseMebibytes('node', 'darwin')).toBeCloseTo(56.7);
  expect(chooseMebibytes('node', 'linux')).toBeCloseTo(230.4);
});
