import { UserError } from '../../model/error.ts';
import { SHELL, type ShellRequest, spawnShell } from '../unix/spawn.ts';
import { callOnThrowawayThread, type NativeCall } from './call-chain.ts';
import { libc } from './libc.ts';

const CLOSE_RANGE = 436;
const CLOSE_RANGE_CLOEXEC = 4;

/** Gives the shell's pid. `restrictions` are calls that restrict the thread that starts it, and so the shell too. */
export function spawnRestrictedShell(request: ShellRequest, restrictions: readonly NativeCall[]): number {
  // A descriptor that the harness inherited would be a way out of confinement.
  libc.syscall(CLOSE_RANGE, 3, 2 ** 31 - 1, CLOSE_RANGE_CLOEXEC, 0);

  const spawnOnThread = (...args: bigint[]): number => {
    callOnThrowawayThread([...restrictions, { name: 'posix_spawn', args }]);
    return 0;
  };
  const pid = spawnShell(request, restrictions.length === 0 ? undefined : spawnOnThread);
  if (typeof pid === 'number') return pid;

  throw new UserError(
    `${SHELL} could not be started.`,
    'Check that the machine has free memory and processes, or lower --jobs.',
  );
}
