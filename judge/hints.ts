import type { RunRequest } from '../execution/launcher.ts';
import type { Judging } from '../model/problem.ts';
import { formatDuration } from '../model/units.ts';
import type { JudgeContext } from './context.ts';
import { fileUseOf } from './file-use.ts';
import type { Observation } from './passes.ts';

const DENIAL =
  /Permission denied|Operation not permitted|EACCES|EPERM|AccessDenied|cannot open shared object/i;
const CONFINEMENT_HINT =
  'Confinement may be the cause: a solution has no network, reads only its own files and writes only in its scratch folder. See --allow-read and --no-confine.';
const FILE_HINT =
  'It seems to open a file. This problem uses standard input and output, and confinement lets a solution read only its own files and write only in its scratch folder.';
const FREOPEN_HINT =
  'The source calls freopen, but this problem uses stdin and stdout. Put the call under #ifndef ONLINE_JUDGE.';
const FLUSH_HINT = 'In an interactive problem, flush the output after every line.';

function waitingHint({ limits, interactorCpuMs }: Observation): string {
  if (interactorCpuMs === null || interactorCpuMs < limits.cpuMs) return FLUSH_HINT;
  return `${FLUSH_HINT} The interactor itself was busy for ${formatDuration(interactorCpuMs)}, so the fault may be its own.`;
}

/** A likely cause of a failure that its verdict does not show. It is a guess, and decides nothing. */
export function hintFor(
  { launcher }: JudgeContext,
  { program, files }: Pick<RunRequest, 'program' | 'files'>,
  judging: Judging,
  observation: Observation,
): string | null {
  const { stderr, ending } = observation.execution;
  const usesFiles = (files ?? judging.inputFileName ?? judging.outputFileName) !== null;
  const fileUse = usesFiles ? 'none' : fileUseOf(program);
  if (fileUse === 'freopen') return FREOPEN_HINT;
  if (launcher.confines && DENIAL.test(stderr)) return CONFINEMENT_HINT;
  const wasWaiting = ending.kind === 'stopped' && ending.limit === 'wall' && !observation.checkCameFirst;
  if (judging.interactor !== null && wasWaiting) return waitingHint(observation);
  return launcher.confines && fileUse === 'other' ? FILE_HINT : null;
}
