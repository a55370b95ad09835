import { UserError } from '../../model/error.ts';
import type { Ending } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';

/** The `$0` of a shell that starts programs. The shell begins its own error messages with it. */
export const SHELL_NAME = 'judgekit-launcher';

/** The file from which such a shell may read a command. Bash names it in place of `$0`. */
export const SHELL_JOB_PATH = '/proc/self/fd/6';

const SHELL_ERROR_PREFIX = new RegExp(`^(${SHELL_NAME}|${SHELL_JOB_PATH}): ((line )?\\d+: )?(exec: )?`, 'gm');

/** A shell exits with 126 or 127 when it cannot start a program. So may a program, but without the shell's message. */
export function hasFailedToStart(ending: Ending, stderr: string): boolean {
  return ending.kind === 'exited' && ending.code >= 126 && stderr.search(SHELL_ERROR_PREFIX) === 0;
}

/** A failure to start is an error of the run, and never a verdict on the program. */
export function createStartError(program: Program, diagnostics: string, hint: string): UserError {
  const cause = diagnostics.trim().replaceAll(SHELL_ERROR_PREFIX, '');
  return new UserError(`${program.name} could not be started${cause === '' ? '.' : `: ${cause}`}`, hint);
}
