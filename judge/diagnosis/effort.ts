import type { DiagnosisOptions } from '../../model/options.ts';

/** How far to look for a cause: not at all, in what the failed run printed, or with further builds and runs. */
export type Effort = 'none' | 'read' | 'rerun';

export function chooseEffort({ diagnose, debug, isAttended }: DiagnosisOptions, solutionCount = 1): Effort {
  if (diagnose !== undefined) return diagnose ? 'rerun' : 'none';
  return (isAttended || debug) && solutionCount === 1 ? 'rerun' : 'read';
}
