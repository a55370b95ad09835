import { setImmediate } from 'node:timers/promises';

/** Long work that yields wherever it could be paused. */
export type Steps<Result> = Generator<void, Result, void>;

const SLICE_MS = 2;

/** Runs the work, pausing every few milliseconds, because this thread also enforces the programs' limits. */
export async function runSteps<Result>(steps: Steps<Result>): Promise<Result> {
  let pauseAtMs = performance.now() + SLICE_MS;
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() >= pauseAtMs) {
      await setImmediate();
      pauseAtMs = performance.now() + SLICE_MS;
    }
  }
}
