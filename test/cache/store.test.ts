import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { listFiles } from '../../cache/entry.ts';
import { listCacheEntries } from '../../cache/eviction.ts';
import { hashParts } from '../../cache/hash.ts';
import { openCache } from '../../cache/store.ts';
import { cacheFolder, isWithin } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';

const writing = (text: string | Buffer) => async (folder: string) =>
  writeFileSync(join(folder, 'file'), text, { mode: 0o755 });
const textIn = (folder: string | null) => readFileSync(join(folder as string, 'file'), 'utf8');
const newRun = (enabled = true) => {
  const workFolder = makeFolder();
  return { workFolder, ...openCache({ enabled, workFolder }) };
};

beforeEach(() => void vi.stubEnv('XDG_CACHE_HOME', makeFolder()));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test('a hash depends on where its parts end', () => {
  expect(hashParts('ab', 'c')).not.toBe(hashParts('a', 'bc'));
  expect(hashParts('题')).toBe(hashParts(Buffer.from('题')));
});

test('a later run finds an entry and a note', async () => {
  const first = newRun();
  expect(first.find('kind', 'key')).toBeNull();
  await first.store('kind', 'key', writing('one'));
  first.writeNote('kind', 'key', { count: 1 });
  expect(textIn(newRun().find('kind', 'key'))).toBe('one');
  expect(newRun().readNote('kind', 'key')).toEqual({ count: 1 });
});

test.each<[string, (folder: string) => void]>([
  ['a missing file', (folder) => rmSync(join(folder, 'file'))],
  ['a cut file', (folder) => writeFileSync(join(folder, 'file'), '')],
  ['other bytes of the same length', (folder) => writeFileSync(join(folder, 'file'), 'bad')],
  ['a lost x bit', (folder) => chmodSync(join(folder, 'file'), 0o644)],
  ['a missing folder', (folder) => rmSync(folder, { recursive: true })],
  ['a broken manifest', (folder) => writeFileSync(join(folder, '..', 'manifest.json'), '{')],
])('an entry with %s is not found, and can be stored again', async (_, damage) => {
  damage(await newRun().store('kind', 'key', writing('one')));
  const cache = newRun();
  expect(cache.find('kind', 'key')).toBeNull();
  const folder = await cache.store('kind', 'key', writing('two'));
  expect(isWithin(folder, cacheFolder())).toBe(true);
  expect(textIn(newRun().find('kind', 'key'))).toBe('two');
});

test('a damaged note counts as missing', () => {
  newRun().writeNote('kind', 'key', { count: 1 });
  const path = join(cacheFolder(), 'kind', 'key.note');
  writeFileSync(path, readFileSync(path, 'utf8').replace(':1', ':2'));
  expect(newRun().readNote('kind', 'key')).toBeNull();
});

test('a fill that fails leaves nothing', async () => {
  const failing = async (folder: string) => {
    await writing('half')(folder);
    throw new Error('stopped');
  };
  await expect(newRun().store('kind', 'key', failing)).rejects.toThrow('stopped');
  expect(newRun().find('kind', 'key')).toBeNull();
  expect(readdirSync(join(cacheFolder(), '.staging'))).toEqual([]);
});

test('runs that store one key at once all get the first entry', async () => {
  const folders = await Promise.all(
    ['a', 'b', 'c'].map((text) => newRun().store('kind', 'key', writing(text))),
  );
  expect(folders.map(textIn)).toEqual(['a', 'a', 'a']);
});

test('disabled, it keeps entries for its own run alone', async () => {
  await newRun().store('kind', 'shared', writing('one'));
  const cache = newRun(false);
  expect(cache.find('kind', 'shared')).toBeNull();
  await cache.store('kind', 'own', writing('two'));
  expect(textIn(cache.find('kind', 'own'))).toBe('two');
  expect(newRun().find('kind', 'own')).toBeNull();
});

test('where the cache cannot be made, it works in the work folder', async () => {
  vi.stubEnv('XDG_CACHE_HOME', join(makeFolder({ file: '' }), 'file'));
  const cache = newRun();
  expect(isWithin(await cache.store('kind', 'key', writing('one')), cache.workFolder)).toBe(true);
  expect(textIn(cache.find('kind', 'key'))).toBe('one');
  cache.writeNote('kind', 'key', 5);
  expect(cache.readNote('kind', 'key')).toBe(5);
});

test("when the cache's disk is full, it fills the work folder", async () => {
  const folder = await newRun().store('kind', 'key', async (place) => {
    if (isWithin(place, cacheFolder())) writeFileSync('/dev/full', 'one');
    await writing('one')(place);
  });
  expect(isWithin(folder, cacheFolder())).toBe(false);
  expect(textIn(folder)).toBe('one');
});

/** Stores 100 KB in a run that has ended, that many minutes ago. */
async function storeInPast(key: string, minutesAgo: number) {
  const cache = newRun();
  const folder = await cache.store('kind', key, writing(Buffer.alloc(100_000)));
  const time = new Date(Date.now() - minutesAgo * 60_000);
  utimesSync(dirname(folder), time, time);
  rmSync(cache.workFolder, { recursive: true });
  return folder;
}

test('it stays within its size, and drops the least recently used first', async () => {
  vi.stubEnv('JUDGEKIT_CACHE_SIZE', '1MB');
  for (let index = 0; index < 30; index++) await storeInPast(`key${index}`, 100 - index);
  const entries = listCacheEntries(cacheFolder());
  expect(entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0)).toBeLessThanOrEqual(1024 * 1024);
  const kept = entries.map(({ path }) => Number(/\d+$/.exec(path)));
  expect(kept.length).toBeGreaterThan(5);
  expect(kept).toEqual(kept.map((_, index) => 30 - kept.length + index));
});

test('an entry that a live run uses is never evicted', async () => {
  vi.stubEnv('JUDGEKIT_CACHE_SIZE', '500KB');
  const folder = await storeInPast('used', 500);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 200 * 60_000 });
  const longRun = newRun();
  expect(longRun.find('kind', 'used')).toBe(folder);
  vi.useRealTimers();
  for (let index = 0; index < 10; index++) await storeInPast(`key${index}`, 100);
  expect(existsSync(folder)).toBe(true);

  rmSync(longRun.workFolder, { recursive: true });
  for (let index = 10; index < 13; index++) await storeInPast(`key${index}`, 100);
  expect(existsSync(folder)).toBe(false);
});

test("a run removes its own lease when it exits, and no other run's", async () => {
  newRun().find('kind', 'key');
  const listLeases = () => readdirSync(join(cacheFolder(), '.runs'));
  const before = listLeases();

  const cwd = makeFolder({ 'a.sh': 'echo 1' });
  await judgekit(['test', 'a.sh', '-p', 'pca-first', '--fail-fast'], {
    cwd,
    env: { XDG_CACHE_HOME: dirname(cacheFolder()) },
  });
  expect(listCacheEntries(cacheFolder())).not.toEqual([]);
  expect([before.length, listLeases()]).toEqual([1, before]);
});

test('an entry holds a link to a folder as a link', async () => {
  const outside = makeFolder({ file: 'mine' });
  const folder = await newRun().store('kind', 'key', async (empty) =>
    symlinkSync(outside, join(empty, 'link')),
  );
  expect(listFiles(folder)).toEqual(['link']);
});
