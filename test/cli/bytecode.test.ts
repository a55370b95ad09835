import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BytecodeFile } from '../../cli/bytecode-file.ts';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE } from '../support/judgekit.ts';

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
