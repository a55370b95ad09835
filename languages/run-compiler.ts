import { availableParallelism } from 'node:os';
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
export function compilerQueue(launcher: Launcher): RunCompiler {
  const idle: Slot[] = [];
  const waiting: ((slot: Slot) => void)[] = [];
  let slotCount = 0;

  function acquire(): Slot | Promise<Slot> {
    const slot = idle.pop();
    if (slot !== undefined) return slot;
    if (slotCount >= Math.min(availableParallelism(), MOST_COMPILERS)) {
      return new Promise((resolve): number => waiting.push(resolve));
    }
    slotCount++;
    return launcher.createSlot();
  }

  return async (program, read) => {
    const slot = await acquire();
    try {
      return read(await slot.run({ program, limits: COMPILER_LIMITS }));
    } finally {
      launcher.release(program);
      const next = waiting.shift();
      if (next === undefined) idle.push(slot);
      else next(slot);
    }
  };
}
