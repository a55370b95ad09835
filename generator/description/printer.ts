import { constants } from 'node:buffer';
import { LAST_ASCII, NEWLINE, SPACE } from '../ascii.ts';
import type { EdgeList } from '../edges.ts';
import type { Integers, Whole } from '../whole.ts';
import { putInteger } from './digits.ts';
import { formatNumber } from './evaluate.ts';

const FIRST_CAPACITY_BYTES = 256;
/** For a space, a sign and the 16 digits of a safe integer. */
const INTEGER_BYTES = 18;
/** The most that UTF-8 needs for one unit of a string. */
const UNIT_BYTES = 3;

function viewBytes({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length);
}

function putIntegers(view: DataView, start: number, values: Integers): number {
  let end = start;
  for (let index = 0; index < values.length; index++) {
    if (index > 0) view.setUint8(end++, SPACE);
    end = putInteger(view, end, values[index] as number);
  }
  return end;
}

function putEdges(view: DataView, start: number, edges: EdgeList, firstLabel: number): number {
  let end = start;
  for (let at = 0; at < 2 * edges.length; at++) {
    end = putInteger(view, end, edges.vertex(at >> 1, at & 1) + firstLabel);
    view.setUint8(end++, at & 1 ? NEWLINE : SPACE);
  }
  return end;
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
    const isTyped = values instanceof Int32Array || values instanceof Float64Array;
    if (isTyped && places === 0 && values.length > 0) {
      this.openLine();
      this.#startToken(INTEGER_BYTES * values.length);
      this.#length = putIntegers(this.#view, this.#length, values);
    } else {
      for (let index = 0; index < values.length; index++) this.printNumber(values[index] as Whole, places);
    }
  }

  printInteger(value: number): void {
    this.openLine();
    this.#startToken(INTEGER_BYTES);
    this.#length = putInteger(this.#view, this.#length, value);
  }

  /** Prints each edge on a line of its own, with the vertices counted from `firstLabel`. No line may be open. */
  printEdges(edges: EdgeList, firstLabel: number): void {
    this.#reserve(2 * INTEGER_BYTES * edges.length);
    this.#length = putEdges(this.#view, this.#length, edges, firstLabel);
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

  #reserve(sizeBytes: number): void {
    if (this.#length + sizeBytes > this.#bytes.length) this.#grow(sizeBytes);
  }

  /** Growing fourfold saves copies, and memory that is never written to costs nothing. */
  #grow(sizeBytes: number): void {
    const larger = Buffer.allocUnsafe(Math.min(4 * this.#length + sizeBytes, constants.MAX_LENGTH));
    this.#bytes.copy(larger, 0, 0, this.#length);
    this.#bytes = larger;
    this.#view = viewBytes(larger);
  }
}
