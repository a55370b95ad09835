import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { eachConcurrently } from '../../execution/concurrently.ts';
import { Pool } from '../../execution/pool.ts';

const CLEAN = { ending: { kind: 'exited', code: 0 }, stderr: '' };

/** How many runs were under way as each began, for runs that report these CPU times. */
async function measureWidths(cpuTimesMs: number[], mayWiden: boolean) {
  const widths = [];
  let runningCount = 0;
  const run = async ({ program, cpuMs }) => {
    widths.push(++runningCount);
    await nextTurn();
    runningCount--;
    return { ...CLEAN, program, cpuMs };
  };
  const pool = new Pool({ createSlot: () => ({ run }) }, 2, mayWiden);
  await pool.each(cpuTimesMs, async (cpuMs, slot) => void (await slot.run({ program: {}, cpuMs })));
  return widths;
}

const TINY_THEN_HEAVY = [...Array(60).fill(1), ...Array(20).fill(50)];

test('a pool widens for tiny programs, and narrows again for others', async () => {
  const widths = await measureWidths(TINY_THEN_HEAVY, true);
  expect(
    [widths.slice(0, 32), widths.slice(32, 60), widths.slice(68)].map((part) => Math.max(...part)),
  ).toEqual([2, 4, 2]);
  expect(widths).toHaveLength(80);
});

test('a pool keeps to a number of jobs that was asked for', async () => {
  expect(Math.max(...(await measureWidths(TINY_THEN_HEAVY, false)))).toBe(2);
});

test('heavy interactive runs narrow a pool that another problem has widened', async () => {
  const widths = [];
  let runningCount = 0;
  const runInteractive = async () => {
    widths.push(++runningCount);
    await nextTurn();
    runningCount--;
    return { solution: { ...CLEAN, cpuMs: 50 }, interactor: { ...CLEAN, cpuMs: 1 } };
  };
  const pool = new Pool(
    { createSlot: () => ({ run: async () => ({ ...CLEAN, cpuMs: 1 }), runInteractive }) },
    2,
    true,
  );
  const request = { program: {} };

  await pool.each(Array(40), async (_, slot) => void (await slot.run(request)));
  await pool.each(
    Array(20),
    async (_, slot) => void (await slot.runInteractive({ solution: request, interactor: request })),
  );
  expect([widths.slice(0, 4), widths.slice(8)].map((part) => Math.max(...part))).toEqual([4, 2]);
});

test('problems that share a pool take turns, never share a slot, and outlive one that fails', async () => {
  const pool = new Pool({ createSlot: () => ({}) }, 2, false);
  const busySlots = new Set();
  let order = '';
  const judge = (name, count) =>
    pool.each(Array(count), async (_, slot) => {
      expect(busySlots.has(slot)).toBe(false);
      busySlots.add(slot);
      order += name;
      await nextTurn();
      busySlots.delete(slot);
      if (name === 'x') throw new Error('broken');
    });

  const results = await Promise.allSettled([judge('a', 10), judge('x', 10), judge('b', 4)]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(order.replaceAll('x', '')).toHaveLength(14);
  // The short problem, which came last, is done while the long one has work left.
  expect(order).toMatch(/^[ab]*(x[ab]*){1,2}baaaa+$/);
});

describe.each([
  [
    'a pool',
    (items, task, shouldStop) => new Pool({ createSlot: () => ({}) }, 2, false).each(items, task, shouldStop),
  ],
  ['eachConcurrently', (items, task, shouldStop) => eachConcurrently(items, 2, task, shouldStop)],
])('%s', (_, each) => {
  function* count(log, brokenItem = -1) {
    for (let item = 0; item < 100; item++) {
      if (item === brokenItem) throw new Error('no item');
      log.push(`take ${item}`);
      yield item;
    }
  }

  test('takes items only as they can start, and runs all that it took', async () => {
    const log = [];
    const task = async (item) => {
      await nextTurn();
      log.push(`end ${item}`);
    };
    await each(count(log), task, () => log.includes('take 2'));
    expect(log).toEqual(['take 0', 'take 1', 'end 0', 'take 2', 'end 1', 'end 2']);
  });

  test.each([
    ['a task', -1, 'no result'],
    ['the items', 2, 'no item'],
  ])('starts no more after a throw from %s, and awaits those under way', async (_, brokenItem, message) => {
    const log = [];
    const task = async (item) => {
      await nextTurn();
      if (item === 0 && brokenItem < 0) throw new Error('no result');
      if (item === 0) return;
      await nextTurn();
      log.push(`end ${item}`);
    };
    await expect(each(count(log, brokenItem), task)).rejects.toThrow(message);
    expect(log).toEqual(['take 0', 'take 1', 'end 1']);
  });
});
