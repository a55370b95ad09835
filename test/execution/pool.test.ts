import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Pool } from '../../execution/pool.ts';

/** How many runs were under way as each began, for runs that report these CPU times. */
async function widthsOf(cpuTimesMs: number[], mayWiden: boolean) {
  const widths = [];
  let runningCount = 0;
  const run = async ({ program, cpuMs }) => {
    widths.push(++runningCount);
    await sleep(1);
    runningCount--;
    return { program, cpuMs, stderr: '' };
  };
  const pool = new Pool({ createSlot: () => ({ run }) }, 2, mayWiden);
  await pool.each(cpuTimesMs, async (cpuMs, slot) => void (await slot.run({ program: {}, cpuMs })));
  return widths;
}

const TINY_THEN_HEAVY = [...Array(60).fill(1), ...Array(20).fill(50)];

test('a pool widens for tiny programs, and narrows again for others', async () => {
  const widths = await widthsOf(TINY_THEN_HEAVY, true);
  expect(
    [widths.slice(0, 32), widths.slice(32, 60), widths.slice(68)].map((part) => Math.max(...part)),
  ).toEqual([2, 4, 2]);
  expect(widths).toHaveLength(80);
});

test('a pool keeps to a number of jobs that was asked for', async () => {
  expect(Math.max(...(await widthsOf(TINY_THEN_HEAVY, false)))).toBe(2);
});
