import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { drawInput } from '../../generator/run.ts';
import { HASH_TABLES, type HashTable } from '../../generator/search/collisions.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';

function drawKeys(keys: HashTable | undefined, length: number, min: number, max: number) {
  const plan = { kind: 'shape', seed: '1', shape: { name: 'keys', keys } } as const;
  return drawInput((draw) => draw.list({ value: length }, () => draw.integer(min, max)), plan)?.text ?? [];
}

test.each(Object.keys(HASH_TABLES) as HashTable[])('the keys for %s stay within any bounds', (table) => {
  const bounds = [0, 1, 2, 7, 1000, 65_537, 1e9, 2 ** 51].flatMap((bound) => [bound, -bound - 1]);
  for (const min of bounds)
    for (const max of bounds.filter((bound) => bound >= min))
      for (const length of [1, 2, 50, 300]) {
        const strays = drawKeys(table, length, min, max).filter(
          (key) => !(Number.isInteger(key) && key >= min && key <= max),
        );
        expect(strays).toEqual([]);
      }
});

testWith('g++')("keys, or their sums, share a bucket of libstdc++'s own table", () => {
  const source = `#include <iostream>
#include <unordered_set>
int main(int count, char **) {
  std::unordered_set<long long> keys;
  long long key = 0;
  for (long long value; std::cin >> value; ) keys.insert(key = count > 1 ? key + value : value);
  std::cout << keys.bucket_size(keys.bucket(key));
}`;
  const cwd = makeFolder({ 'a.cpp': source });
  execaSync('g++', ['a.cpp', '-o', 'a'], { cwd });
  const countInBucket = (table: HashTable | undefined, max: number, ...args: string[]) =>
    Number(execaSync('./a', args, { cwd, input: drawKeys(table, 5000, 1, max).join(' ') }).stdout);

  expect(countInBucket(undefined, 1e9)).toBeLessThan(20);
  expect(countInBucket('libstdcxx', 1e9)).toBe(5000);
  expect(countInBucket('libstdcxx', 1e6)).toBeGreaterThan(800);
  expect(countInBucket('libstdcxxSums', 1e9, 'sums')).toBe(5000);
});

for (const [python, table, add] of [
  ['python3', 'cpythonDict', 'dict.fromkeys'],
  ['python3', 'cpythonSet', 'set'],
  ['pypy3', 'pypy', 'dict.fromkeys'],
] as const) {
  // The gap is a hundredfold or more, and the least of several CPU times does not move with the machine's load.
  testWith(python)(`the keys for ${table} make a lookup many times slower`, () => {
    const script = `import time, timeit
keys = list(map(int, input().split()))
table = ${add}(keys)
print(min(timeit.repeat(lambda: sum(key in table for key in keys[-2000:]), timer=time.process_time, number=1)))`;
    const time = (keys: number[]) =>
      Number(execaSync(python, ['-c', script], { input: keys.join(' ') }).stdout);
    const usual = time(drawKeys(undefined, 100_000, 1, 1e9));
    for (const max of [2e5, 1e9])
      expect(time(drawKeys(table, 100_000, 1, max).slice(0, 52_000))).toBeGreaterThan(10 * usual);
  });
}

test("the keys for Java's table share a bucket", () => {
  const keys = drawKeys('java', 5000, 1, 1e9);
  expect(new Set(keys).size).toBe(5000);
  expect(new Set(keys.map((key) => (key ^ (key >>> 16)) & 0xffff)).size).toBe(1);
});
