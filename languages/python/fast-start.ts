import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FastStart } from '../../model/program.ts';

/** The build copies these beside the bundle. Each is passed with `-c`, so that the interpreter needs no access to judgekit's own folder. */
export function readGlue(name: 'fork-server.py' | 'import-guard.py' | 'scan.py'): string {
  return readFileSync(join(import.meta.dirname, name), 'utf8');
}

/** An interpreter that imports `preloads` once, and forks for each case. */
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
