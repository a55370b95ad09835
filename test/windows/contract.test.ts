import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { MEBIBYTE } from '../../model/limits.ts';
import { makeFolder } from '../support/folder.ts';
import { packagePath, runInWine, toWindowsPath, WINDOWS_NODE } from './support/wine.ts';

const CLEAN = { kind: 'exited', code: 0 };
const stoppedAt = (limit: string) => ({ kind: 'stopped', limit });
// No test is about the clock, so none may meet a time limit by chance.
const PATIENT = { cpuMs: 50_000 };

const folder = makeFolder({
  'library.c': 'int answer(void) { return 0; }',
  'user.c': 'int answer(void); int main(void) { return answer(); }',
  'show args.js': 'require("fs").writeSync(1, JSON.stringify(process.argv.slice(2)))',
  'show args.cmd': `@${WINDOWS_NODE} "%~dp0show args.js" %*\r\n`,
  'gone/.keep': '',
});
const inFolder = (name: string) => toWindowsPath(join(folder, name));
const ACTOR = inFolder('the actor.exe');
const act = (words: string, rest = {}) => ({ words: [ACTOR, ...words.split(' ')], limits: PATIENT, ...rest });

async function compile(...args: string[]) {
  expect(await runInWine(['gcc', '-std=gnu99', '-w', ...args], { cwd: folder })).toMatchObject({
    exitCode: 0,
  });
}

beforeAll(async () => {
  copyFileSync(join(import.meta.dirname, 'support/actor.c'), join(folder, 'actor.c'));
  await Promise.all([
    compile('actor.c', '-o', 'the actor.exe'),
    compile('-shared', 'library.c', '-o', 'gone/library.dll').then(() =>
      compile('user.c', 'gone/library.dll', '-o', 'user.exe'),
    ),
    // In the installed package, it finds the koffi that npm chose for Windows.
    build({
      entryPoints: [join(import.meta.dirname, 'support/launcher-host.ts')],
      outfile: packagePath('dist', 'launcher-host.cjs'),
      bundle: true,
      platform: 'node',
      external: ['koffi'],
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname' },
    }),
  ]);
});

function startHost(name: string, steps: object[], cwd = makeFolder()) {
  const host = toWindowsPath(packagePath('dist', 'launcher-host.cjs'));
  return runInWine([WINDOWS_NODE, host], {
    cwd,
    input: JSON.stringify(steps),
    env: { JUDGEKIT_LAUNCHER: name },
  });
}

async function takeSteps(name: string, steps: object[], cwd?: string) {
  const { stdout, stderr, exitCode } = await startHost(name, steps, cwd);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function expectGone(pids: string) {
  expect(pids).toMatch(/^\d+( \d+)?$/);
  expect((await runInWine([ACTOR, 'await', ...pids.split(' ')])).exitCode).toBe(0);
}

/** A step whose program starts a child, and in the middle of which the host takes this action. */
function interruptFamily(action: 'close' | 'die') {
  const marks = makeFolder();
  const once = { path: toWindowsPath(join(marks, 'pids')), action };
  return {
    step: act('family', { workingFolder: toWindowsPath(marks), once }),
    readPids: () => readFileSync(join(marks, 'pids'), 'utf8'),
  };
}

describe.each(['windows', 'portable'])('the %s launcher', (name) => {
  const run = (...steps: object[]) => takeSteps(name, steps);

  test('tells an exit code from a crash, and names the crash', async () => {
    // Wine gives a real stack overflow the wrong code, so the program exits with the right one.
    const parts = [
      'exit 139',
      'exit -1',
      'exit 3',
      'assert',
      'null',
      'divide',
      'exit 0xC00000FD',
      'exit 0xC0000409',
      'exit 0xC0000420',
    ];
    expect(
      (await run(...parts.map((part) => act(part)))).map(({ ending }) => ending.signal ?? ending.code),
    ).toEqual([
      139,
      -1,
      3,
      'SIGABRT',
      'STATUS_ACCESS_VIOLATION',
      'STATUS_INTEGER_DIVIDE_BY_ZERO',
      'STATUS_STACK_OVERFLOW',
      'SIGABRT',
      'exception 0xC0000420',
    ]);
  });

  test('hands over arguments as they are', async () => {
    const args = [
      "it's",
      '%PATH% $HOME',
      '',
      'a\nb',
      '题 *',
      '\\',
      'a b\\',
      '"',
      '\\"',
      'a\\\\"b',
      '^&|',
      '-n',
    ];
    const [{ text }] = await run({
      words: [WINDOWS_NODE, inFolder('show args.js'), ...args],
      limits: PATIENT,
    });
    expect(JSON.parse(text)).toEqual(args);
  });

  test('copies, ignores or exhausts an input of any size, with nothing left from the run before', async () => {
    const large = '0123456789'.repeat(100_000);
    const results = await run(
      act('copy', { input: large }),
      act('copy', { input: 'short' }),
      act('copy'),
      act('exit 0', { input: large }),
      act('litter'),
      act('litter'),
    );
    expect(results.map(({ text }) => text.replace(large, 'large'))).toEqual([
      'large',
      'short',
      '',
      '',
      '1',
      '1',
    ]);
  });

  test('lays files in the scratch folder, which is its TEMP, and collects files', async () => {
    const [result] = await run(
      act('relay', { files: { 'in/a': 'x' }, folders: ['out'], collect: ['out/b', 'missing'] }),
    );
    expect([result.ending, result.collected]).toEqual([CLEAN, { 'out/b': 'x' }]);
  });

  test('relays a megabyte, and passes on the end of a stream that a live program has closed', async () => {
    const [result] = await run(act('count', { interactor: act('pour') }));
    expect(result).toMatchObject({ solution: { ending: CLEAN }, interactor: { ending: CLEAN } });
  });

  test('lets the interactor judge what a failed solution sent', async () => {
    const [result] = await run(act('reply', { interactor: act('ask') }));
    expect(result).toMatchObject({
      interactor: { ending: { code: 2 } },
      transcript: expect.stringContaining('< 1\n'),
    });
  });

  test('stops an endless loop, a sleep and endless output', async () => {
    const [loop, sleep, flood] = await run(
      act('spin 100000', { limits: { cpuMs: 100 } }),
      act('sleep', { limits: { cpuMs: 500 } }),
      act('flood', { limits: { ...PATIENT, outputBytes: MEBIBYTE } }),
    );
    // On a busy machine, a loop or a slow start may meet either limit first.
    for (const { ending } of [loop, sleep])
      expect([stoppedAt('cpu'), stoppedAt('wall')]).toContainEqual(ending);
    expect(flood.ending).toEqual(stoppedAt('output'));
  });

  test('keeps a bounded part of 10 MB of stderr, which is not output', async () => {
    const [result] = await run(act('chatter', { limits: { ...PATIENT, outputBytes: 1024 } }));
    expect(result).toMatchObject({ ending: CLEAN, text: '3\n' });
    expect(result.stderr).toMatch(/^first\n.{1,20000}\nlast\n$/s);
  });

  test('does not charge a program with a missing DLL', async () => {
    const [result] = await run({ words: [inFolder('user.exe')], limits: PATIENT });
    expect(result.error).toContain('could not be started: a DLL that it needs was not found');
    expect(result.error).toContain('PATH');
  });

  test('rejects the run under way when it is closed, and ends its processes', async () => {
    const { step, readPids } = interruptFamily('close');
    expect(await run(step)).toEqual([{ error: 'The launcher was closed.' }]);
    await expectGone(readPids());
  });

  test('records an interactive run, and tells who left first', async () => {
    const [talk, quit] = await run(
      act('double', { interactor: act('ask') }),
      act('exit 1', { interactor: act('ask') }),
    );
    expect(talk).toMatchObject({
      solution: { ending: CLEAN },
      interactor: { ending: CLEAN },
      transcript: '> 21\n< 42\n',
    });
    expect(quit).toMatchObject({ interactor: { ending: { code: 2 } }, sawSolutionLeave: true });
  });
});

describe('only the portable launcher', () => {
  test('stops a program although taskkill fails', async () => {
    const cwd = makeFolder({ 'taskkill.cmd': '@echo tried>mark\r\n@exit 1\r\n' });
    const [{ ending }] = await takeSteps('portable', [act('sleep', { limits: { cpuMs: 100 } })], cwd);
    expect(ending).toEqual(stoppedAt('wall'));
    expect(readFileSync(join(cwd, 'mark'), 'utf8')).toContain('tried');
  });

  test('keeps its result although an orphan holds the scratch folder', async () => {
    const [{ ending, text }] = await takeSteps('portable', [act('orphan')]);
    expect(ending).toEqual(CLEAN);
    expect((await runInWine(['taskkill', '/f', '/pid', text])).exitCode).toBe(0);
  });
});

describe('only the windows launcher', () => {
  const run = (...steps: object[]) => takeSteps('windows', steps);

  test('measures CPU time, and stops a program at its limit', async () => {
    // Wine forgets the time of a process as it ends, so this one is stopped for the flood that follows its work.
    const [spin, loop] = await run(
      act('spin 500', { limits: { ...PATIENT, outputBytes: MEBIBYTE } }),
      act('spin 100000', { limits: { cpuMs: 1000 } }),
    );
    expect(spin.cpuMs).toBeGreaterThanOrEqual(500);
    expect(spin.cpuMs).toBeLessThan(2000);
    // A busy machine may bring the wall limit first, and the loop then runs on until the kill arrives.
    expect([stoppedAt('cpu'), stoppedAt('wall')]).toContainEqual(loop.ending);
    if (loop.ending.limit === 'cpu') expect(loop.cpuMs).toBeGreaterThan(1000);
    else expect(loop.cpuMs).toBeLessThan(2000);
  });

  test('lets a program inherit no handle but its three streams', async () => {
    const openPath = toWindowsPath(join(makeFolder({ file: 'x'.repeat(12345) }), 'file'));
    expect((await run(act('peek', { openPath })))[0].text).toBe('0');
  });

  test('holds a program and its children to the memory limit, but not for memory that is never touched', async () => {
    const limits = { ...PATIENT, memoryBytes: 100 * MEBIBYTE };
    const [own, child, untouched] = await run(
      ...['touch 200', 'delegate', 'commit 500'].map((part) => act(part, { limits })),
    );
    for (const { ending, peakBytes } of [own, child]) {
      expect(ending).toEqual(stoppedAt('memory'));
      expect(peakBytes).toBeGreaterThan(100 * MEBIBYTE);
      expect(peakBytes).toBeLessThan(300 * MEBIBYTE);
    }
    expect(untouched.ending).toEqual(CLEAN);
  });

  test('ends a background sleeper with its case', async () => {
    const [orphan, next] = await run(act('orphan'), act('litter'));
    expect([orphan.ending, next.text]).toEqual([CLEAN, '1']);
    await expectGone(orphan.text);
  });

  test('leaves no process behind when the harness is killed', async () => {
    const { step, readPids } = interruptFamily('die');
    expect((await startHost('windows', [step])).stdout).toBe('');
    await expectGone(readPids());
  });

  test('finds a program in PATH, and runs a batch file', async () => {
    const args = ['a b', 'x&y', '-Dx=1,2', '(1)', '', 'C:\\a b\\'];
    const results = await run(
      { words: ['node', inFolder('show args.js'), ...args], limits: PATIENT },
      { words: [inFolder('show args.cmd'), ...args], limits: PATIENT },
    );
    expect(results.map(({ text }) => text)).toEqual([JSON.stringify(args), JSON.stringify(args)]);
  });

  test('does not charge a program with its own failure to start, nor leave its interactor waiting', async () => {
    const missing = { words: ['Z:\\no\\such.exe'] };
    const results = await run(
      missing,
      { words: ['no-such-program'] },
      { ...missing, interactor: act('ask') },
    );
    expect(results.map(({ error }) => error)).toEqual(
      Array(3).fill(expect.stringContaining('could not be started')),
    );
  });
});
