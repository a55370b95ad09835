import { totalmem } from 'node:os';
import { type Limits, MEBIBYTE } from '../model/limits.ts';

/** No file may grow past this. It is never small, since language runtimes write files of their own. */
export function fileLimitBytes(limits: Limits): number {
  return Math.max(limits.outputBytes, 256 * MEBIBYTE) + 1;
}

/** The most that all the files in a scratch folder may hold together. */
export function scratchLimitBytes(limits: Limits): number {
  return 2 * fileLimitBytes(limits);
}

// Each new thread reserves as much memory as the stack limit, and the kernel refuses to reserve nearly all memory.
const LARGEST_STACK_BYTES = Math.floor(totalmem() / 2);

export function stackLimitBytes(limits: Pick<Limits, 'memoryBytes'>): number {
  return Math.min(limits.memoryBytes, LARGEST_STACK_BYTES);
}

/** A shell command that raises the soft stack limit. It leaves the hard one, since many solutions set their own. */
export function raiseStackScript(stackBytes: number): string {
  return `ulimit -S -s ${Math.ceil(stackBytes / 1024)} 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"\n`;
}
