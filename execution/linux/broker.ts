import { chmodSync, closeSync, openSync, readlinkSync, readSync, unlinkSync } from 'node:fs';
import { constants } from 'node:os';
import { errorCode } from '../../model/error.ts';
import { libc, O_PATH, watchReadable } from './libc.ts';
import { ARCHITECTURE, type Convention } from './system-calls.ts';

// The requests of seccomp_unotify(2).
const RECEIVE = 0xc0502100;
const SEND = 0xc0182101;
const ADD_DESCRIPTOR = 0x40182103;
const NOTIFICATION_BYTES = 80;
const POLLIN = 1;
const POLLHUP = 16;
const AT_FDCWD = -100;
const PATH_BYTES = 4096;
const { EACCES, EMFILE } = constants.errno;

/** A system call in which a thread is held until it is answered. */
interface HeldCall {
  readonly id: bigint;
  readonly threadId: number;
  readonly number: number;
  readonly convention: Convention | undefined;
  readonly args: readonly [bigint, bigint, bigint];
}

function parseCall(notification: Buffer): HeldCall {
  const auditCode = notification.readUInt32LE(20);
  const readArgument = (index: number): bigint => notification.readBigUInt64LE(32 + 8 * index);
  return {
    id: notification.readBigUInt64LE(0),
    threadId: notification.readUInt32LE(8),
    number: notification.readInt32LE(16),
    convention: ARCHITECTURE?.conventions.find((convention) => convention.auditCode === auditCode),
    args: [readArgument(0), readArgument(1), readArgument(2)],
  };
}

const toInt = (argument: bigint): number => Number(BigInt.asIntN(32, argument));

/** Reads a path out of the thread's memory, and gives one by which the harness reaches the same file. */
function readPath(threadId: number, folderDescriptor: number, address: bigint): string {
  const bytes = Buffer.alloc(PATH_BYTES + 1);
  const memory = openSync(`/proc/${threadId}/mem`, 'r');
  try {
    readSync(memory, bytes, 0, PATH_BYTES, address);
  } finally {
    closeSync(memory);
  }

  const path = bytes.toString('utf8', 0, bytes.indexOf(0));
  if (path.startsWith('/')) return path.replace(/^\/proc\/self\//, `/proc/${threadId}/`);
  return `/proc/${threadId}/${folderDescriptor === AT_FDCWD ? 'cwd' : `fd/${folderDescriptor}`}/${path}`;
}

function readChmod(
  { threadId, number, args: [first, second, third] }: HeldCall,
  { chmod }: Convention,
): { path: string; mode: number } {
  if (chmod.descriptor.includes(number))
    return { path: `/proc/${threadId}/fd/${toInt(first)}`, mode: toInt(second) };
  if (chmod.path.includes(number)) return { path: readPath(threadId, AT_FDCWD, first), mode: toInt(second) };
  return { path: readPath(threadId, toInt(first), second), mode: toInt(third) };
}

/**
 * Answers the calls that the seccomp filter hands over, since they are safe only inside the scratch folder and a
 * filter cannot see a path. It makes them itself, or refuses and takes note. The program's own call never goes on.
 */
export class Broker {
  /** What it last had to refuse. */
  refusal: string | null = null;
  #unwatch: (() => void) | null;

  constructor(
    private readonly listener: number,
    private readonly scratchFolder: string,
    private readonly onClose: () => void,
  ) {
    this.#unwatch = watchReadable(listener, (): void => this.#answerNext());
  }

  #answerNext(): void {
    if (this.#unwatch === null) return;

    // Receiving blocks if no call is held. This is a struct pollfd, whose last two bytes are the result.
    const poll = Int32Array.of(this.listener, POLLIN);
    libc.poll(poll, 1, 0);
    const events = (poll[1] as number) >> 16;
    if (events & POLLHUP) this.#stopWatching();

    const notification = Buffer.alloc(NOTIFICATION_BYTES);
    if (!(events & POLLIN) || libc.ioctl(this.listener, RECEIVE, notification) < 0) return;

    const call = parseCall(notification);
    const result = this.#perform(call);
    const [value, error] = result < 0 ? [0, result] : [result, 0];
    libc.ioctl(this.listener, SEND, BigUint64Array.of(call.id, BigInt(value), BigInt(error >>> 0)));
  }

  /** Gives the call's result, or an error number negated. */
  #perform(call: HeldCall): number {
    const { convention, number } = call;
    if (convention === undefined) return -EACCES;
    if (convention.lastingObjects.includes(number))
      return this.#refuse('System V shared memory, semaphores or message queues');
    if (convention.truncate.includes(number)) return this.#refuse('truncate()');

    try {
      return number === convention.openat
        ? this.#giveTemporaryFile(call)
        : this.#changeMode(call, convention);
    } catch (error) {
      return -(constants.errno[errorCode(error) as keyof typeof constants.errno] ?? EACCES);
    }
  }

  #refuse(what: string): number {
    this.refusal = what;
    return -EACCES;
  }

  /** The file of `tmpfile` has no name, so it may as well lie in the scratch folder. */
  #giveTemporaryFile({ id }: HeldCall): number {
    const path = `${this.scratchFolder}/${crypto.randomUUID()}`;
    const file = openSync(path, 'wx+', 0o600);
    try {
      unlinkSync(path);
      const added = libc.ioctl(this.listener, ADD_DESCRIPTOR, BigUint64Array.of(id, BigInt(file) << 32n, 0n));
      return added < 0 ? -EMFILE : added;
    } finally {
      closeSync(file);
    }
  }

  /** Outside the scratch folder, the call succeeds and does nothing. */
  #changeMode(call: HeldCall, convention: Convention): number {
    const { path, mode } = readChmod(call, convention);
    // The file is checked and changed through one handle, so the program cannot swap it for a link in between.
    const handle = openSync(path, O_PATH);
    try {
      const handlePath = `/proc/self/fd/${handle}`;
      if (readlinkSync(handlePath).startsWith(`${this.scratchFolder}/`)) chmodSync(handlePath, mode & 0o777);
      return 0;
    } finally {
      closeSync(handle);
    }
  }

  #stopWatching(): void {
    this.#unwatch?.();
    this.#unwatch = null;
  }

  close(): void {
    this.#stopWatching();
    libc.close(this.listener);
    this.onClose();
  }
}
