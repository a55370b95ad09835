import { cachedDataVersionTag } from 'node:v8';
import { expect, test } from 'vitest';
import { Pool } from '../../execution/pool.ts';

test("V8's flags change only during a row of tiny runs, so cached bytecode stays valid", async () => {
  const run = async ({ cpuMs }) => ({ ending: { kind: 'exited', code: 0 }, stderr: '', cpuMs });
  const pool = new Pool({ createSlot: () => ({ run }), close: async () => undefined }, 1, false);
  const usualTag = cachedDataVersionTag();
  async function isBrakedAfter(count, cpuMs) {
    await pool.each(Array(count), async (_, slot) => void (await slot.run({ program: {}, cpuMs })));
    return cachedDataVersionTag() !== usualTag;
  }
  const canBrake = process.versions.node.startsWith('20.');

  expect(await isBrakedAfter(20, 1)).toBe(false);
  expect(await isBrakedAfter(20, 1)).toBe(canBrake);
  expect(await isBrakedAfter(1, 50)).toBe(false);
  expect(await isBrakedAfter(40, 1)).toBe(canBrake);

  await pool.launcher.close();
  expect(cachedDataVersionTag()).toBe(usualTag);
});
