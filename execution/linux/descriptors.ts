import { closeSync, constants, fchmodSync, openSync } from 'node:fs';
import type { Content } from '../../model/content.ts';
import { checked, getAddress } from '../unix/ffi.ts';
import { libc, O_CLOEXEC, watchReadable } from './libc.ts';

const MFD_CLOEXEC = 1;
const F_SETFL = 4;
const F_SETPIPE_SZ = 1031;
const LARGE_PIPE_BYTES = 1024 * 1024;
const LARGEST_TRANSFER_BYTES = 2 ** 30;

export function createPipe(): { readonly readEnd: number; readonly writeEnd: number } {
  const ends = new Int32Array(2);
  checked(libc.pipe2(ends, O_CLOEXEC), 'pipe2');
  return { readEnd: ends[0] as number, writeEnd: ends[1] as number };
}

export function makeNonBlocking(descriptor: number): void {
  libc.fcntl(descriptor, F_SETFL, constants.O_NONBLOCK);
}

/** Two sides that both write before they read would block each other in the default 64 KB. */
export function enlargePipe(end: number): void {
  libc.fcntl(end, F_SETPIPE_SZ, LARGE_PIPE_BYTES);
}

/** A real, seekable file that never touches the disk and cannot be left behind. */
export function createMemoryFile(): number {
  const descriptor = checked(libc.memfd_create('judgekit', MFD_CLOEXEC), 'memfd_create');
  // A memory file starts out executable, and a copy of it would inherit that mode.
  fchmodSync(descriptor, 0o644);
  return descriptor;
}

export function fillFile(descriptor: number, content: Content): void {
  let sizeBytes = 0;
  if (content.kind === 'bytes') {
    const { bytes } = content;
    while (sizeBytes < bytes.length) {
      const rest = sizeBytes === 0 ? bytes : bytes.subarray(sizeBytes);
      sizeBytes += checked(libc.pwrite(descriptor, rest, rest.length, sizeBytes), 'write');
    }
  } else {
    const source = openSync(content.path, 'r');
    try {
      libc.lseek(descriptor, 0, 0);
      for (let sentBytes = 1; sentBytes > 0; sizeBytes += sentBytes) {
        sentBytes = checked(
          libc.sendfile(descriptor, source, null, LARGEST_TRANSFER_BYTES),
          `Reading ${content.path}`,
        );
      }
    } finally {
      closeSync(source);
    }
  }

  checked(libc.ftruncate(descriptor, sizeBytes), 'ftruncate');
}

const chunk = Buffer.allocUnsafeSlow(64 * 1024);
// Reading stops after this many chunks, so that a program that writes without pause cannot block the event loop.
const CHUNKS_PER_TURN = 16;

/** A pipe from programs to the harness. The harness keeps the write end open, so one pipe serves many runs. */
export class Inbox {
  readonly writeEnd: number;
  readonly #readEnd: number;
  readonly #onChunk: (chunk: Buffer) => void;
  #unwatch: (() => void) | null = null;
  #isClosed = false;

  /** The chunk given to `onChunk` is valid only during that call. */
  constructor(onChunk: (chunk: Buffer) => void) {
    const { readEnd, writeEnd } = createPipe();
    makeNonBlocking(readEnd);
    this.#readEnd = readEnd;
    this.writeEnd = writeEnd;
    this.#onChunk = onChunk;
  }

  /** Hands over what has arrived, without waiting. */
  readonly drain = (): void => {
    for (let turn = 0; turn < CHUNKS_PER_TURN && !this.#isClosed; turn++) {
      const length = libc.read(this.#readEnd, chunk, chunk.length);
      if (length > 0) this.#onChunk(chunk.subarray(0, length));
      if (length < chunk.length) return;
    }
  };

  /** Drains whenever something arrives, until `pause`. */
  follow(): void {
    this.#unwatch ??= watchReadable(this.#readEnd, this.drain);
  }

  pause(): void {
    this.#unwatch?.();
    this.#unwatch = null;
  }

  close(): void {
    this.pause();
    this.#isClosed = true;
    libc.close(this.#readEnd);
    libc.close(this.writeEnd);
  }
}

// The number of the system call, since older C libraries have no function for it.
const GETDENTS64 = process.arch === 'x64' ? 217 : 61;
const chunkAddress = getAddress(chunk);
// The size of the entries `.` and `..`, as two struct linux_dirent64.
const EMPTY_LISTING_BYTES = 48;

/** Cheaper than `readdir`, whose cost would show in the time of a tiny case. */
export function isEmptyFolder(descriptor: number): boolean {
  libc.lseek(descriptor, 0, 0);
  return libc.syscall(GETDENTS64, descriptor, chunkAddress, chunk.length, 0) === EMPTY_LISTING_BYTES;
}
