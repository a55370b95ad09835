import { readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveStreams } from '../launcher.ts';
import { createPipe, enlargePipe, makeNonBlocking } from './descriptors.ts';
import { libc, watchReadable } from './libc.ts';
import { END_OF_INPUT, openPseudoTerminal, type PseudoTerminal } from './pseudo-terminal.ts';

const CHUNK_BYTES = 64 * 1024;
const FULL_INPUT_WAIT_MS = 1;
const END_OF_INPUT_REPEAT_MS = 20;
const NEWLINE = 0x0a;

type Ends = Pick<PseudoTerminal, 'harnessEnd' | 'programEnd'>;

/** The pipes, or the terminal, between the harness and a program whose streams pass through. */
export class LiveEnds {
  readonly terminal: PseudoTerminal | null;
  /** Null where the program reads a file. */
  readonly input: Ends | null;
  readonly output: Ends;
  readonly #open = new Set<number>();
  readonly #chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  #unwatch: (() => void) | undefined;
  #isInputOpen: boolean;

  constructor(private readonly live: LiveStreams) {
    const terminal = live.isShownOnTerminal ? openPseudoTerminal() : null;
    this.terminal = terminal;
    if (terminal !== null) this.#open.add(terminal.harnessEnd).add(terminal.programEnd);

    this.input = live.input && ((live.isTyped ? terminal : null) ?? this.#openPipe('input'));
    this.output = terminal ?? this.#openPipe('output');
    this.#isInputOpen = live.input !== null;
  }

  /** A named pipe would not do: opening it as /dev/stdin blocks for ever once its writer has left. */
  #openPipe(role: 'input' | 'output'): Ends {
    const { readEnd, writeEnd } = createPipe();
    const [harnessEnd, programEnd] = role === 'input' ? [writeEnd, readEnd] : [readEnd, writeEnd];
    makeNonBlocking(harnessEnd);
    enlargePipe(harnessEnd);
    this.#open.add(readEnd).add(writeEnd);
    return { harnessEnd, programEnd };
  }

  /** What /proc calls the program's input, for as long as more of it may come. */
  get awaitedPath(): string | null {
    return this.#isInputOpen ? readlinkSync(`/proc/self/fd/${this.input?.programEnd}`) : null;
  }

  async #send(descriptor: number, bytes: Uint8Array): Promise<void> {
    for (let rest = bytes; rest.length > 0 && this.#open.has(descriptor); ) {
      const sentBytes = libc.write(descriptor, rest, rest.length);
      if (sentBytes > 0) rest = rest.subarray(sentBytes);
      else await sleep(FULL_INPUT_WAIT_MS);
    }
  }

  /** Hands over the input as it comes, until it ends or `close` is called. */
  async feed(): Promise<void> {
    if (this.input === null || this.live.input === null) return;
    const { harnessEnd } = this.input;
    const isTerminal = this.input === this.terminal;

    for await (const chunk of this.live.input) {
      await this.#send(harnessEnd, chunk);
      if (isTerminal && chunk.at(-1) !== NEWLINE) await this.#send(harnessEnd, END_OF_INPUT);
      if (!this.#open.has(harnessEnd)) return;
    }
    this.#isInputOpen = false;

    if (!isTerminal && this.#open.delete(harnessEnd)) libc.close(harnessEnd);
    // On a terminal each Ctrl-D ends only one read, and a program may read again.
    while (this.#open.has(harnessEnd)) {
      await this.#send(harnessEnd, END_OF_INPUT);
      await sleep(END_OF_INPUT_REPEAT_MS, undefined, { ref: false });
    }
  }

  /** Hands over the output as it comes. Gives a function that fetches the rest, once the program has ended. */
  follow(onChunk: (chunk: Buffer) => void): () => void {
    const { harnessEnd } = this.output;
    const readChunk = (): boolean => {
      const length = this.#open.has(harnessEnd) ? libc.read(harnessEnd, this.#chunk, CHUNK_BYTES) : 0;
      if (length > 0) onChunk(this.#chunk.subarray(0, length));
      return length > 0;
    };

    this.#unwatch = watchReadable(harnessEnd, readChunk);
    return (): void => {
      while (readChunk());
    };
  }

  close(): void {
    this.#unwatch?.();
    this.#isInputOpen = false;
    for (const descriptor of this.#open) libc.close(descriptor);
    this.#open.clear();
  }
}
