import { totalmem } from 'node:os';
import { type Limits, MEBIBYTE } from '../model/limits.ts';

/** A longer gap between two looks at a program means that the harness was paused, as by Ctrl-Z. */
export const LONGEST_TICK_MS = 250;

/** No file may grow past this. It is never tiny, since run-times write files of their own. */
export function fileLimitBytes(limits: Limits): number {
  return Math.max(limits.outputBytes, 256 * MEBIBYTE) + 1;
}

/** For all the files in a scratch folder together. */
export function scratchLimitBytes(limits: Limits): number {
  return 2 * fileLimitBytes(limits);
}

// Each new thread reserves as much as the stack limit, and the kernel refuses a reservation near all of memory.
const LARGEST_STACK_BYTES = Math.floor(totalmem() / 2);

export function stackLimitBytes(limits: Limits): number {
  return Math.min(limits.memoryBytes, LARGEST_STACK_BYTES);
}

/** A line for a shell. The hard limit stays, since many solutions set their own stack limit. */
export function raiseStackScript(stackBytes: number): string {
  return `ulimit -S -s ${Math.ceil(stackBytes / 1024)} 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"\n`;
}
