import { decodeEscaping } from '../model/printable.ts';

const KEPT_BYTES = 16 * 1024;
const NOTHING = Buffer.alloc(0);

/** Keeps the start and the end of a stream of any length. */
export class BoundedText {
  #head: Buffer = NOTHING;
  #tail: Buffer = NOTHING;
  #totalBytes = 0;
  readonly #halfBytes: number;

  constructor(keptBytes: number = KEPT_BYTES) {
    this.#halfBytes = keptBytes / 2;
  }

  get totalBytes(): number {
    return this.#totalBytes;
  }

  append(chunk: Uint8Array): void {
    const room = this.#halfBytes - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);

    const rest = chunk.subarray(Math.max(room, chunk.length - this.#halfBytes));
    if (rest.length > 0) this.#tail = Buffer.concat([this.#tail, rest]).subarray(-this.#halfBytes);

    this.#totalBytes += chunk.length;
  }

  toString(): string {
    if (this.#totalBytes === 0) return '';

    const omittedBytes = this.#totalBytes - this.#head.length - this.#tail.length;
    if (omittedBytes === 0) return decodeEscaping(Buffer.concat([this.#head, this.#tail]));
    return `${decodeEscaping(this.#head)}\n[${omittedBytes} bytes left out]\n${decodeEscaping(this.#tail)}`;
  }
}
