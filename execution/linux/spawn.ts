import { existsSync } from 'node:fs';
import { UserError } from '../../model/error.ts';
import { SHELL_NAME } from '../supervision/start-error.ts';
import { callOnThrowawayThread, type NativeCall } from './call-chain.ts';
import { Arena, getAddress, libc } from './libc.ts';

/** A program inherits the peak memory of whatever forks it, and dash is the smallest shell. */
const SHELL = existsSync('/bin/dash') ? '/bin/dash' : '/bin/sh';

const CLOSE_RANGE = 436;
const CLOSE_RANGE_CLOEXEC = 4;
const POSIX_SPAWN_SETSIGDEF = 0x04;
const POSIX_SPAWN_SETSIGMASK = 0x08;
const POSIX_SPAWN_SETSID = 0x80;
// More than the size of either spawn structure or of a signal set, in glibc and musl.
const STRUCTURE_BYTES = 512;

export interface ShellRequest {
  readonly script: string;
  readonly args: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** Entry i becomes the shell's descriptor i. */
  readonly descriptors: readonly number[];
  /** Calls that restrict the thread that starts the shell. The shell inherits the restrictions. */
  readonly restrictions: readonly NativeCall[];
}

/** Starts a shell in a new session and gives its pid. Node does not know of it, so the caller must reap it. */
export function spawnShell({ script, args, environment, descriptors, restrictions }: ShellRequest): number {
  // A descriptor that the harness inherited would be a way out of confinement.
  libc.syscall(CLOSE_RANGE, 3, 2 ** 31 - 1, CLOSE_RANGE_CLOEXEC, 0);

  const arena = new Arena();
  const actions = arena.allocate(STRUCTURE_BYTES);
  libc.posix_spawn_file_actions_init(actions);
  for (const [target, source] of descriptors.entries())
    libc.posix_spawn_file_actions_adddup2(actions, source, target);

  const attributes = arena.allocate(STRUCTURE_BYTES);
  libc.posix_spawnattr_init(attributes);
  // Node ignores SIGPIPE and SIGXFSZ, and a child would inherit that.
  libc.posix_spawnattr_setsigdefault(attributes, arena.allocate(STRUCTURE_BYTES).fill(0xff));
  libc.posix_spawnattr_setflags(
    attributes,
    POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID,
  );

  const pid = arena.allocate(4);
  const spawnArgs = [
    getAddress(pid),
    arena.store(SHELL),
    getAddress(actions),
    getAddress(attributes),
    arena.storeStrings(['sh', '-c', script, SHELL_NAME, ...args]),
    arena.storeStrings(Object.entries(environment).map(([name, value]) => `${name}=${value}`)),
  ];
  if (restrictions.length === 0) libc.posix_spawn(...spawnArgs);
  else callOnThrowawayThread([...restrictions, { name: 'posix_spawn', args: spawnArgs }]);
  libc.posix_spawn_file_actions_destroy(actions);
  arena.release();

  if (pid.readInt32LE() > 0) return pid.readInt32LE();
  throw new UserError(
    `${SHELL} could not be started.`,
    'Check that the machine has free memory and processes, or lower --jobs.',
  );
}
