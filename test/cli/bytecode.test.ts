import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { BytecodeFile } from '../../cli/bytecode-file.ts';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE } from '../support/judgekit.ts';

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<typeof import('node:fs')>();
  return { ...fs, readSync: vi.fn(fs.readSync) };
});

const chunk = (text) => ({ source: Buffer.from(text), bytecode: Buffer.from(text.toUpperCase()) });

test('chunks that runs add one after another are all found, by the same build only', () => {
  const path = join(makeFolder(), 'bytecode', 'test');
  new BytecodeFile(path, 1).add(new Map([['a', chunk('first')]]));
  new BytecodeFile(path, 1).add(new Map([['b', chunk('second')]]));

  const stored = new BytecodeFile(path, 1);
  expect([stored.find('a'), stored.find('b')]).toEqual([chunk('first'), chunk('second')]);
  expect(new BytecodeFile(path, 2).find('a')).toBeUndefined();
});

test('no damaged or cut file gives a changed chunk', () => {
  const path = join(makeFolder(), 'test');
  new BytecodeFile(path, 1).add(new Map([['a', chunk('first')]]));
  const whole = readFileSync(path);

  for (let offset = 0; offset < whole.length; offset++) {
    const damaged = Buffer.from(whole);
    damaged[offset] ^= 1;
    for (const bytes of [damaged, whole.subarray(0, offset)]) {
      writeFileSync(path, bytes);
      expect(new BytecodeFile(path, 1).find('a')).toBeUndefined();
    }
  }
});

test('a command saves its bytecode once, and again only after damage', async () => {
  const cwd = makeFolder({ expected: '1\n', actual: '1\n' });
  const cache = makeFolder();
  const folder = join(cache, 'judgekit', 'bytecode');
  async function check() {
    await execa(process.execPath, [EXECUTABLE, 'check', 'expected', 'actual'], {
      cwd,
      env: { XDG_CACHE_HOME: cache },
    });
    const path = join(folder, readdirSync(folder)[0]);
    return { path, inode: statSync(path).ino };
  }

  const first = await check();
  expect(await check()).toEqual(first);

  writeFileSync(first.path, readFileSync(first.path).subarray(0, -1000));
  expect((await check()).inode).not.toBe(first.inode);
});

test('a file that can no longer be read counts as missing', () => {
  const path = join(makeFolder(), 'test');
  new BytecodeFile(path, 1).add(new Map([['a', chunk('first')]]));
  const stored = new BytecodeFile(path, 1);

  vi.mocked(readSync).mockImplementationOnce(() => {
    throw Object.assign(new Error('stale file handle'), { code: 'ESTALE' });
  });
  expect(stored.find('a')).toBeUndefined();
  expect(stored.find('a')).toEqual(chunk('first'));
});

test("a folder in the file's place is left alone", () => {
  const folder = makeFolder({ 'test/kept': '' });
  new BytecodeFile(join(folder, 'test'), 1).add(new Map([['a', chunk('first')]]));

  expect(new BytecodeFile(join(folder, 'test'), 1).find('a')).toBeUndefined();
  expect(readdirSync(folder, { recursive: true })).toEqual(['test', join('test', 'kept')]);
});

test('stored code runs neither under --no-cache nor on another release of Node', async () => {
  const cwd = makeFolder({ 'other-node.cjs': "Object.defineProperty(process, 'version', { value: 'v0' });" });
  const dist = join(cwd, 'dist');
  cpSync(dirname(EXECUTABLE), dist, { recursive: true, filter: (path) => basename(path) !== 'types' });
  async function showVersion(nodeFlags, flags) {
    const args = [...nodeFlags, join(dist, 'judgekit.cjs'), '--version', ...flags];
    return (await execa(process.execPath, args, { cwd, env: { XDG_CACHE_HOME: cwd } })).stdout;
  }

  // The mark shows that a chunk was read from its own file.
  await showVersion([], []);
  for (const name of readdirSync(join(dist, 'chunks')))
    appendFileSync(join(dist, 'chunks', name), '\nconsole.log("fresh");');

  expect(await showVersion([], [])).not.toContain('fresh');
  expect(await showVersion([], ['--no-cache'])).toContain('fresh');
  expect(await showVersion(['--require', './other-node.cjs'], [])).toContain('fresh');
});
