import { closeSync, constants, openSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { discardUnreadOutput } from '../supervision/unread-output.ts';
import { checked } from '../unix/ffi.ts';
import { enlargePipe } from './descriptors.ts';
import { libc } from './libc.ts';

interface Fifo {
  readonly readEnd: number;
  readonly writeEnd: number;
}

function openFifo(path: string): Fifo {
  checked(libc.mkfifo(path, 0o600), 'mkfifo');
  const readEnd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  enlargePipe(readEnd);
  return { readEnd, writeEnd: openSync(path, constants.O_WRONLY | constants.O_NONBLOCK) };
}

/**
 * One direction of an interactive run. The harness also holds both ends of the pipe open, so a program learns of its
 * partner's exit only when the harness lets it.
 */
export class Channel {
  readonly readerPath: string;
  readonly #pipe: Fifo;
  readonly #relay: { readonly sink: Socket; readonly readEnd: number } | null = null;
  #source: Socket | null = null;
  #isHeldOpen = true;

  /** With `onChunk`, the bytes pass through the harness; otherwise straight from one program to the other. */
  constructor(
    readonly writerPath: string,
    onChunk: ((chunk: Buffer) => void) | null,
  ) {
    this.#pipe = openFifo(writerPath);
    this.readerPath = onChunk === null ? writerPath : `${writerPath}-relayed`;
    if (onChunk === null) return;

    const { readEnd, writeEnd } = openFifo(this.readerPath);
    this.#relay = { sink: new Socket({ fd: writeEnd, readable: false }), readEnd };
    this.#openSource().on('data', onChunk).pipe(this.#relay.sink);
    // A pipe cannot be half closed as a socket can, so the reader sees the end only when the sink is destroyed.
    this.#relay.sink
      .on('finish', (): void => void this.#relay?.sink.destroy())
      .on('error', (): void => this.discardUnread());
  }

  #openSource(): Socket {
    this.#source ??= new Socket({ fd: this.#pipe.readEnd, writable: false });
    return this.#source;
  }

  /** Lets the reader see the end of its input. */
  endWriting(): void {
    if (this.#isHeldOpen) closeSync(this.#pipe.writeEnd);
    this.#isHeldOpen = false;
  }

  /** Drops what the writer still sends, once the reader has ended. */
  discardUnread(onCutOff?: () => void): void {
    discardUnreadOutput(this.#openSource(), onCutOff);
  }

  close(): void {
    this.endWriting();
    if (this.#source === null) closeSync(this.#pipe.readEnd);
    this.#source?.destroy();
    unlinkSync(this.writerPath);

    if (this.#relay === null) return;
    this.#relay.sink.destroy();
    closeSync(this.#relay.readEnd);
    unlinkSync(this.readerPath);
  }
}
