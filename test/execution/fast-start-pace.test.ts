import { expect, test, vi } from 'vitest';
import { FastStartPace } from '../../execution/fast-start-pace.ts';
import type { Execution } from '../../model/execution.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';

const OFFER = { leastCases: 1, limitShare: 0.8, forks: true, prepare: async () => ({ words: ['server'] }) };
const PLAIN = { ending: { kind: 'exited', code: 0 }, cpuMs: 100, wallMs: 100, peakBytes: 0, warm: false };

test.each([
  ['was nearly all start-up', [{ warm: true, skippedMs: 95 }, {}], true],
  ["was mostly the program's own work", [{ warm: true, skippedMs: 20 }, {}], false],
  ['has not been tried', [{}], false],
])(
  'a failure sends the next run to a plain start only if that pays: a fast run %s',
  async (_, runs, isFast) => {
    const pace = new FastStartPace(OFFER);
    for (const run of runs) pace.note({ ...PLAIN, ...run } as Execution, DEFAULT_LIMITS, true);

    expect((await pace.takeResident()) !== undefined).toBe(isFast);
    expect(await pace.takeResident()).toBeDefined();
  },
);

test('the wait for a resident is counted while it lasts, and then stands still', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
  let finish: (resident: null) => void;
  const pace = new FastStartPace({ ...OFFER, prepare: () => new Promise((resolve) => (finish = resolve)) });
  const readAt = (nowMs) => {
    clock.mockReturnValue(nowMs);
    return pace.preparingMs;
  };

  try {
    expect(readAt(1000)).toBe(0);
    const taken = pace.takeResident();
    expect(readAt(3000)).toBe(2000);
    finish(null);
    await taken;
    expect(readAt(9000)).toBe(2000);
  } finally {
    clock.mockRestore();
  }
});
