import { fstatSync, readFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { readContent } from '../../model/content.ts';
import { errorCode, UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { formatSize } from '../../model/units.ts';
import type { TextCleaner } from '../../testdata/text-cleaner.ts';

const STDIN = 0;
const CARRIAGE_RETURN = 0x0d;
/** Node reads no larger file at once. */
const LARGEST_FILE_BYTES = 2 ** 31 - 1;
const MOST_KEPT_BYTES = 256 * MEBIBYTE;

/** Standard input. It is read only as far as a program asks, and may be kept, to be saved or given again. */
export class StandardInput {
  readonly kind: 'keyboard' | 'file' | 'pipe';
  readonly #kept: Uint8Array[] = [];
  #keptBytes = 0;
  #source: AsyncIterator<Uint8Array> | null = null;
  /** A read outlasts the run that asked for it, and then serves the next. */
  #reading: Promise<Uint8Array | null> | null = null;
  #hasEnded = false;

  /** What is read is kept `always`, `never`, or `if-small`: then too large an input is dropped, and is no error. */
  constructor(private keeping: 'always' | 'if-small' | 'never') {
    const status = fstatSync(STDIN);
    if (status.isDirectory()) throw new UserError('Standard input is a folder.', 'Redirect a file instead.');
    if (status.size > LARGEST_FILE_BYTES)
      throw new UserError('The redirected file is 2 GB or more.', 'Send it through a pipe instead.');
    this.kind = status.isFile() ? 'file' : isatty(STDIN) ? 'keyboard' : 'pipe';
  }

  /** All that has been read so far. */
  get kept(): Uint8Array {
    return this.#kept.length === 1 && this.#kept[0] ? this.#kept[0] : Buffer.concat(this.#kept);
  }

  /** Whether `kept` holds all that has been read. */
  get isReplayable(): boolean {
    return this.keeping !== 'never';
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  async #readChunk(): Promise<Uint8Array | null> {
    if (this.#keptBytes > MOST_KEPT_BYTES && this.keeping !== 'always') {
      this.keeping = 'never';
      this.#kept.length = 0;
      this.#keptBytes = 0;
    } else if (this.#keptBytes > MOST_KEPT_BYTES) {
      throw new UserError(
        `The input is above ${formatSize(MOST_KEPT_BYTES)}, which is too much to keep.`,
        'Put it in a file, and redirect that.',
      );
    }

    try {
      this.#source ??= process.stdin[Symbol.asyncIterator]();
      const { done, value } = await this.#source.next();
      this.#reading = null;
      this.#hasEnded = Boolean(done);
      if (done) return null;

      if (this.isReplayable) {
        this.#kept.push(value);
        this.#keptBytes += value.length;
      }
      return value;
    } catch (error) {
      throw new UserError(`Standard input could not be read (${errorCode(error)}).`);
    }
  }

  /** What was kept, then the rest as it comes. */
  async *read(): AsyncGenerator<Uint8Array> {
    for (let index = 0; index < this.#kept.length || !this.#hasEnded; index++) {
      const chunk = this.#kept[index] ?? (await this.#awaitChunk());
      if (chunk !== null) yield chunk;
    }
  }

  #awaitChunk(): Promise<Uint8Array | null> {
    this.#reading ??= this.#readChunk();
    return this.#reading;
  }

  /** Waits for the end of the input, and gives all of it. */
  async readAll(signal: AbortSignal): Promise<Uint8Array> {
    this.keeping = 'always';
    if (this.kind === 'file' && !this.#hasEnded) {
      this.#kept.push(readFileSync(STDIN));
      this.#hasEnded = true;
    }

    while (!this.#hasEnded) {
      signal.throwIfAborted();
      await new Promise((resolve, reject): void => {
        signal.addEventListener('abort', reject);
        this.#awaitChunk()
          .finally((): void => signal.removeEventListener('abort', reject))
          .then(resolve, reject);
      });
    }
    return this.kept;
  }

  close(): void {
    if (this.#source !== null) process.stdin.destroy();
  }
}

/** The chunks of a text that has CRLF or a BOM, as a stored case would reach the program. */
export async function* cleanChunks(
  chunks: AsyncIterable<Uint8Array>,
  cleaner: TextCleaner,
): AsyncGenerator<Uint8Array> {
  let held: Uint8Array = new Uint8Array();
  let isBinary = false;
  for await (const chunk of chunks) {
    const bytes = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    isBinary ||= bytes.includes(0);
    // A CR waits for the next chunk, which may start with its LF.
    const end = !isBinary && bytes.at(-1) === CARRIAGE_RETURN ? bytes.length - 1 : bytes.length;
    held = bytes.subarray(end);

    const cleaned = isBinary
      ? bytes
      : readContent(cleaner.clean({ kind: 'bytes', bytes: bytes.subarray(0, end) }));
    if (cleaned.length > 0) yield cleaned;
  }
  if (held.length > 0) yield held;
}
