import type { FastStart } from '../../model/program.ts';
import { readGlue } from '../glue.ts';

/** An interpreter that imports `preloads` once, and forks for each case. With `-c` it needs no access to our folder. */
export function offerFastStart(
  executable: string,
  scriptPath: string,
  preloads: readonly string[],
  isCPython = true,
): FastStart {
  return {
    // A server on each slot costs PyPy more than a few plain starts do.
    leastCases: isCPython ? 1 : 6,
    limitShare: 0.8,
    forks: true,
    prepare: async () => ({ words: [executable, '-c', readGlue('fork-server.py'), scriptPath, ...preloads] }),
  };
}
