import { constants } from 'node:buffer';
import type { Whole } from '../whole.ts';
import { formatNumber } from './evaluate.ts';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const MINUS = 0x2d;
const FOUR_ZEROS = 0x30303030;
const LAST_ASCII = 0x7f;
const FIRST_CAPACITY_BYTES = 256;
/** For a space, a sign and the 16 digits of a safe integer. */
const INTEGER_BYTES = 18;
/** The most that UTF-8 needs for one unit of a string. */
const UNIT_BYTES = 3;

/** The four digits of a value below 10,000, one in each byte, with the first in the highest. */
function spreadDigits(value: number): number {
  // Both halves are divided by 10 in one step: up to 99, that is the same as multiplying by 103/1024.
  const hundreds = (value / 100) >>> 0;
  const halves = (hundreds << 16) | (value - 100 * hundreds);
  const tens = (Math.imul(halves, 103) >>> 10) & 0x000f000f;
  return (tens << 8) | (halves - 10 * tens);
}

function viewBytes({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** Prints the lines and tokens of an input straight into bytes, which is far faster than joining strings. */
export class Printer {
  #bytes = Buffer.allocUnsafe(FIRST_CAPACITY_BYTES);
  #view = viewBytes(this.#bytes);
  #length = 0;
  /** Where the open line starts; -1 between lines. */
  #lineStart = -1;

  /** From now on there is a line to end, even if it gets no token. */
  openLine(): void {
    if (this.#lineStart < 0) this.#lineStart = this.#length;
  }

  endLine(): void {
    if (this.#lineStart < 0) return;
    this.#reserve(1);
    this.#bytes[this.#length++] = NEWLINE;
    this.#lineStart = -1;
  }

  printToken(text: string): void {
    this.openLine();
    if (text === '') return;
    this.#startToken(1 + UNIT_BYTES * text.length);

    // For a short token, this loop is faster than a call of Buffer's own.
    const bytes = this.#bytes;
    let end = this.#length;

    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > LAST_ASCII) {
        end += bytes.write(text.slice(index), end);
        break;
      }
      bytes[end++] = code;
    }
    this.#length = end;
  }

  /** Prints a scaled integer: 125 with 2 places is 1.25. */
  printNumber(value: Whole, places: number): void {
    if (places === 0 && typeof value === 'number') this.printInteger(value);
    else this.printToken(formatNumber(value, places));
  }

  printNumbers(values: ArrayLike<Whole>, places: number): void {
    for (let index = 0; index < values.length; index++) this.printNumber(values[index] as Whole, places);
  }

  printInteger(value: number): void {
    this.openLine();
    this.#startToken(INTEGER_BYTES);
    if (value < 0) this.#bytes[this.#length++] = MINUS;

    // Eight digits at a time fit in 32 bits, where division is fast.
    const magnitude = Math.abs(value);
    if (magnitude < 1e8) {
      this.#putDigits(magnitude >>> 0, true);
      return;
    }
    const upper = Math.floor(magnitude / 1e8);
    this.#putDigits(upper >>> 0, true);
    this.#putDigits((magnitude - upper * 1e8) >>> 0, false);
  }

  /** Ends the last line, and gives all that was printed. */
  finish(): Buffer {
    this.endLine();
    return this.#bytes.subarray(0, this.#length);
  }

  #startToken(sizeBytes: number): void {
    this.#reserve(sizeBytes);
    if (this.#length > this.#lineStart) this.#bytes[this.#length++] = SPACE;
  }

  /** Prints a value below 10^8 as eight digits, less the zeros before it if it starts the number. */
  #putDigits(value: number, isFirst: boolean): void {
    const upper = (value / 1e4) >>> 0;
    const hasUpper = !isFirst || upper > 0;
    if (hasUpper) this.#putFourDigits(upper, isFirst);
    this.#putFourDigits(value - upper * 1e4, !hasUpper);
  }

  #putFourDigits(value: number, isFirst: boolean): void {
    const digits = spreadDigits(value);
    // The last digit stays even if it is a zero.
    const zeroCount = isFirst ? Math.clz32(digits | 1) >> 3 : 0;
    this.#view.setInt32(this.#length, (digits | FOUR_ZEROS) << (8 * zeroCount));
    this.#length += 4 - zeroCount;
  }

  #reserve(sizeBytes: number): void {
    if (this.#length + sizeBytes > this.#bytes.length) this.#grow(sizeBytes);
  }

  /** Growing fourfold saves copies, and memory that is never written to costs nothing. */
  #grow(sizeBytes: number): void {
    const larger = Buffer.allocUnsafe(Math.min(4 * (this.#length + sizeBytes), constants.MAX_LENGTH));
    this.#bytes.copy(larger, 0, 0, this.#length);
    this.#bytes = larger;
    this.#view = viewBytes(larger);
  }
}
