import { existsSync } from 'node:fs';
import { getSystemErrorName } from 'node:util';
import { SHELL_NAME } from '../supervision/start-error.ts';
import { Arena, bind, getAddress, type Pointer } from './ffi.ts';

/** A program is charged with the start and the peak memory of its shell, and dash needs the least of both. */
export const SHELL = existsSync('/bin/dash') ? '/bin/dash' : '/bin/sh';

const POSIX_SPAWN_SETSIGDEF = 0x04;
const POSIX_SPAWN_SETSIGMASK = 0x08;
const POSIX_SPAWN_SETSID = process.platform === 'darwin' ? 0x400 : 0x80;
/** Only macOS can close, as it spawns, every descriptor that is not named. */
const POSIX_SPAWN_CLOEXEC_DEFAULT = process.platform === 'darwin' ? 0x4000 : 0;
const SPAWN_FLAGS =
  POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID | POSIX_SPAWN_CLOEXEC_DEFAULT;
// More than the size of either spawn structure or of a signal set, in glibc, musl and macOS.
const STRUCTURE_BYTES = 512;

const libc = {
  spawn: bind<Pointer[]>('int posix_spawn(void *, void *, void *, void *, void *, void *)'),
  initActions: bind<[Pointer]>('int posix_spawn_file_actions_init(void *)'),
  addDup2: bind<[Pointer, number, number]>('int posix_spawn_file_actions_adddup2(void *, int, int)'),
  addChdir: bind<[Pointer, string]>('int posix_spawn_file_actions_addchdir_np(void *, str)'),
  destroyActions: bind<[Pointer]>('int posix_spawn_file_actions_destroy(void *)'),
  initAttributes: bind<[Pointer]>('int posix_spawnattr_init(void *)'),
  setFlags: bind<[Pointer, number]>('int posix_spawnattr_setflags(void *, short)'),
  setDefaultSignals: bind<[Pointer, Pointer]>('int posix_spawnattr_setsigdefault(void *, void *)'),
  destroyAttributes: bind<[Pointer]>('int posix_spawnattr_destroy(void *)'),
};

export interface ShellRequest {
  readonly script: string;
  readonly args: readonly string[];
  /** By default the harness's own. Older C libraries cannot set it. */
  readonly workingFolder?: string;
  readonly environment: Readonly<Record<string, string>>;
  /** Entry i becomes the shell's descriptor i. */
  readonly descriptors: readonly number[];
}

/**
 * Starts a shell in a new session. Gives its pid, or else the name of the error. Node does not know of the process, so
 * the caller must reap it. `callSpawn` can call `posix_spawn` elsewhere, and gives its result, or 0 if that is lost.
 */
export function spawnShell(
  { script, args, workingFolder, environment, descriptors }: ShellRequest,
  callSpawn: (...args: bigint[]) => number = libc.spawn,
): number | string {
  const arena = new Arena();
  const [actions, attributes] = [arena.allocate(STRUCTURE_BYTES), arena.allocate(STRUCTURE_BYTES)];
  libc.initActions(actions);
  libc.initAttributes(attributes);

  const pid = arena.allocate(4);
  const errorNumber =
    descriptors.map((source, target) => libc.addDup2(actions, source, target)).find(Boolean) ||
    (workingFolder !== undefined && libc.addChdir(actions, workingFolder)) ||
    // Node ignores SIGPIPE and SIGXFSZ, and a child would inherit that.
    libc.setDefaultSignals(attributes, arena.allocate(STRUCTURE_BYTES).fill(0xff)) ||
    libc.setFlags(attributes, SPAWN_FLAGS) ||
    callSpawn(
      getAddress(pid),
      arena.store(SHELL),
      getAddress(actions),
      getAddress(attributes),
      arena.storeStrings(['sh', '-c', script, SHELL_NAME, ...args]),
      arena.storeStrings(Object.entries(environment).map(([name, value]) => `${name}=${value}`)),
    );

  libc.destroyActions(actions);
  libc.destroyAttributes(attributes);
  arena.release();

  if (errorNumber !== 0) return getSystemErrorName(-errorNumber);
  return pid.readInt32LE() || 'an unknown error';
}
