import { fstatSync, readFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { errorCode, UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { formatSize } from '../../model/units.ts';

const STDIN = 0;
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

  constructor(private isKept: boolean) {
    const status = fstatSync(STDIN);
    if (status.isDirectory()) throw new UserError('Standard input is a folder.', 'Redirect a file instead.');
    this.kind = status.isFile() ? 'file' : isatty(STDIN) ? 'keyboard' : 'pipe';
  }

  /** All that has been read so far. */
  get kept(): Uint8Array {
    return this.#kept.length === 1 && this.#kept[0] ? this.#kept[0] : Buffer.concat(this.#kept);
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  async #readChunk(): Promise<Uint8Array | null> {
    if (this.#keptBytes > MOST_KEPT_BYTES) {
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

      if (this.isKept) {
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
    this.isKept = true;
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
