import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Launcher, Slot } from '../execution/launcher.ts';
import type { Execution } from '../model/execution.ts';
import { type Limits, MEBIBYTE } from '../model/limits.ts';
import type { Program } from '../model/program.ts';

export const COMPILER_LIMITS: Limits = {
  cpuMs: 60_000,
  memoryBytes: 4096 * MEBIBYTE,
  outputBytes: 1024 * MEBIBYTE,
};
/** More would not fit a usual machine's memory. */
const MOST_COMPILERS = 8;

/** `read` gets the execution while its output still exists. */
export type RunCompiler = <Result>(
  compiler: Program,
  read: (execution: Execution) => Result,
) => Promise<Result>;

/** Runs compilers under limits, at most one a core. */
export function createCompilerQueue(launcher: Launcher): RunCompiler {
  const limit = pLimit(Math.min(availableParallelism(), MOST_COMPILERS));
  const idleSlots: Slot[] = [];

  return (program, read) =>
    limit(async () => {
      const slot = idleSlots.pop() ?? launcher.createSlot();
      try {
        return read(await slot.run({ program, limits: COMPILER_LIMITS }));
      } finally {
        launcher.release(program);
        idleSlots.push(slot);
      }
    });
}
