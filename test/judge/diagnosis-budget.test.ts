import { expect, onTestFinished, test, vi } from 'vitest';
import { diagnose, type FailedRun } from '../../judge/diagnosis/diagnose.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';

test('a search for a cause that never ends is given up after 40 s', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const machine = { pool: { use: () => new Promise(() => {}) } };
  const judge = { machine, signal: new AbortController().signal, emit() {} } as unknown as ProblemJudge;
  const solution = { program: { language: { family: 'native' } }, refuseEdited() {} };
  const ended = vi.fn();
  diagnose(judge, { verdict: 'OLE', solution } as unknown as FailedRun, 'rerun').then(ended);

  await vi.advanceTimersByTimeAsync(39_999);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(ended).toHaveBeenCalledWith({
    undiagnosed: expect.stringContaining('for the cause was stopped after 40'),
  });
});
