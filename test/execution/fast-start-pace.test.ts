import { expect, test } from 'vitest';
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
