import { type Limits, MEBIBYTE } from '../model/limits.ts';

/** No file may grow past this. It is never tiny, since run-times write files of their own. */
export function fileLimitBytes(limits: Limits): number {
  return Math.max(limits.outputBytes, 256 * MEBIBYTE) + 1;
}

/** For all the files in a scratch folder together. */
export function scratchLimitBytes(limits: Limits): number {
  return 2 * fileLimitBytes(limits);
}
