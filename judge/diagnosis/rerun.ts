import type { RunRequest } from '../../execution/launcher.ts';
import { type Observation, runPasses } from '../passes.ts';
import type { Scene } from '../scene.ts';

/** A report of a sanitizer or a profiler follows all that the program itself wrote, and must be kept whole. */
const KEPT_STDERR_BYTES = 256 * 1024;

/** Runs another build of a solution with the case's own files, arguments and interactor. */
export function rerun(
  { judge, slot, data, judging }: Scene,
  request: Omit<RunRequest, 'args' | 'files' | 'input'>,
  checksOutput = false,
): Promise<Observation> {
  const { settings } = data;
  // Only the checker can start a further pass.
  const skipsCheck = data.noAnswer !== undefined || (!checksOutput && judging.maxPasses <= 1);
  const whole = {
    keptStderrBytes: KEPT_STDERR_BYTES,
    ...request,
    args: settings?.solutionArgs,
    files: settings?.files,
  };
  return runPasses({ judge, slot, judging, request: whole, transcribe: false, skipsCheck }, data);
}
