import { existsSync } from 'node:fs';
import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';
import { UserError } from '../../model/error.ts';
import type { Ending } from '../../model/execution.ts';
import { SHELL_NAME } from '../supervision/start-error.ts';
import { decodeWaitStatus } from '../supervision/wait-status.ts';
import type { PosixSystem } from './system.ts';

// These are the same on Linux and macOS.
const POSIX_SPAWN_SETSIGDEF = 0x04;
const POSIX_SPAWN_SETSIGMASK = 0x08;
const F_SETFD = 2;
const FD_CLOEXEC = 1;
const WNOHANG = 1;
// More than the size of either spawn structure, of a signal set and of struct rusage.
const STRUCTURE_BYTES = 512;

/** The shell's start counts as the program's time, and dash starts soonest. */
const SHELL = existsSync('/bin/dash') ? '/bin/dash' : '/bin/sh';

const library = koffi.load(null);
const libc = {
  // Apple's arm64 passes variadic arguments on the stack, so the prototype must show them.
  fcntl: library.func('int fcntl(int, int, ...)'),
  pipe: library.func('int pipe(void *)'),
  sigfillset: library.func('int sigfillset(void *)'),
  wait4: library.func('int wait4(int, void *, int, void *)'),
  spawn: library.func('int posix_spawn(void *, str, void *, void *, const char **, const char **)'),
  initActions: library.func('int posix_spawn_file_actions_init(void *)'),
  addDup2: library.func('int posix_spawn_file_actions_adddup2(void *, int, int)'),
  addChdir: library.func('int posix_spawn_file_actions_addchdir_np(void *, str)'),
  destroyActions: library.func('int posix_spawn_file_actions_destroy(void *)'),
  initAttributes: library.func('int posix_spawnattr_init(void *)'),
  setFlags: library.func('int posix_spawnattr_setflags(void *, short)'),
  setDefaultSignals: library.func('int posix_spawnattr_setsigdefault(void *, void *)'),
  destroyAttributes: library.func('int posix_spawnattr_destroy(void *)'),
};

export function createPipe(): { readonly readEnd: number; readonly writeEnd: number } {
  const ends = new Int32Array(2);
  if (libc.pipe(ends) !== 0)
    throw new UserError(
      `A pipe could not be made (${getSystemErrorName(-koffi.errno())}).`,
      'Lower --jobs, or raise `ulimit -n`.',
    );

  for (const end of ends) libc.fcntl(end, F_SETFD, 'int', FD_CLOEXEC);
  return { readEnd: Number(ends[0]), writeEnd: Number(ends[1]) };
}

export interface ShellRequest {
  readonly script: string;
  readonly args: readonly string[];
  readonly workingFolder: string;
  readonly environment: Readonly<Record<string, string>>;
  /** Entry i becomes the shell's descriptor i. */
  readonly descriptors: readonly number[];
}

/** Starts a shell in a new session. Gives its pid, which the caller must reap, or the name of the error. */
export function spawnShell(system: PosixSystem, request: ShellRequest): number | string {
  const [actions, attributes, signals] = [1, 2, 3].map(() => Buffer.alloc(STRUCTURE_BYTES));
  libc.initActions(actions);
  libc.initAttributes(attributes);

  // Node ignores SIGPIPE and SIGXFSZ, and a child would inherit that.
  libc.sigfillset(signals);
  const pid = new Int32Array(1);
  const variables = Object.entries(request.environment).map(([name, value]) => `${name}=${value}`);
  const errorNumber: number =
    request.descriptors.map((source, target) => libc.addDup2(actions, source, target)).find(Boolean) ||
    libc.addChdir(actions, request.workingFolder) ||
    libc.setDefaultSignals(attributes, signals) ||
    libc.setFlags(attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | system.spawnFlags) ||
    libc.spawn(
      pid,
      SHELL,
      actions,
      attributes,
      ['sh', '-c', request.script, SHELL_NAME, ...request.args, null],
      [...variables, null],
    );

  libc.destroyActions(actions);
  libc.destroyAttributes(attributes);
  return errorNumber === 0 ? Number(pid[0]) : getSystemErrorName(-errorNumber);
}

export interface Reaped {
  readonly ending: Ending;
  readonly cpuMs: number;
  readonly peakBytes: number;
}

/** Collects the status and usage of a child that has ended. Null while it runs. */
export function reap(system: PosixSystem, pid: number, mode: 'poll' | 'block'): Reaped | null {
  const status = new Int32Array(1);
  const usage = Buffer.alloc(STRUCTURE_BYTES);
  if (libc.wait4(pid, status, mode === 'poll' ? WNOHANG : 0, usage) <= 0) return null;

  // struct rusage: two timevals, then ru_maxrss. On macOS tv_usec has 32 bits, and padding follows it.
  const readMs = (offset: number): number =>
    Number(usage.readBigInt64LE(offset)) * 1000 + usage.readInt32LE(offset + 8) / 1000;
  return {
    ending: decodeWaitStatus(Number(status[0])),
    cpuMs: readMs(0) + readMs(16),
    peakBytes: Number(usage.readBigInt64LE(32)) * system.maxRssUnitBytes,
  };
}

export function killGroup(leaderPid: number): void {
  try {
    process.kill(-leaderPid, 'SIGKILL');
  } catch {
    // The group is empty already, or holds only zombies.
  }
}
