import { dropBom } from '../../model/bytes.ts';
import { countNewlines } from '../../model/content.ts';
import { isSpace, MINUS, NEWLINE, NINE, POINT, ZERO } from '../ascii.ts';

/** A longer run of digits is past 64 bits, so programs read it as a word. */
const MOST_DIGITS = 19;

/** An input as rows of tokens. A row is a line that is not blank. */
export class Tokens {
  readonly bytes: Buffer;
  /** NaN for a word. */
  readonly values: Float64Array;
  readonly places: Uint8Array;
  readonly starts: Uint32Array;
  /** The index of each row's first token, and last the number of tokens. */
  readonly rowStarts: Uint32Array;
  readonly rowCount: number;

  constructor(input: Uint8Array) {
    const bytes = dropBom(input);
    const capacity = (bytes.length >> 1) + 2;
    const values = new Float64Array(capacity);
    const places = new Uint8Array(capacity);
    const starts = new Uint32Array(capacity);
    const rowStarts = new Uint32Array(capacity);

    let count = 0;
    let rowCount = 0;
    for (let offset = 0; offset < bytes.length; offset++) {
      const first = bytes[offset] as number;
      if (!isSpace(first)) {
        starts[count] = offset;
        const start = first === MINUS ? ++offset : offset;
        let digits = 0;
        let pointAt = -1;
        for (; offset < bytes.length; offset++) {
          const code = bytes[offset] as number;
          if (code >= ZERO && code <= NINE) digits = 10 * digits + (code - ZERO);
          else if (code === POINT && pointAt < 0) pointAt = offset;
          else if (isSpace(code)) break;
          else digits = Number.NaN;
        }

        const wholeLength = (pointAt < 0 ? offset : pointAt) - start;
        const placeCount = pointAt < 0 ? 0 : offset - pointAt - 1;
        const isPadded = wholeLength > 1 && bytes[start] === ZERO;
        const isTooLong = wholeLength > MOST_DIGITS || placeCount > MOST_DIGITS;
        if (wholeLength === 0 || pointAt === offset - 1 || isPadded || isTooLong) digits = Number.NaN;
        else if (placeCount > 0) {
          digits /= 10 ** placeCount;
          places[count] = placeCount;
        }
        values[count++] = first === MINUS ? 0 - digits : digits;
      }
      if (offset < bytes.length && bytes[offset] === NEWLINE && count > (rowStarts[rowCount] as number))
        rowStarts[++rowCount] = count;
    }
    if (count > (rowStarts[rowCount] as number)) rowStarts[++rowCount] = count;

    this.bytes = bytes;
    this.values = values;
    this.places = places;
    this.starts = starts;
    this.rowStarts = rowStarts;
    this.rowCount = rowCount;
  }

  /** 0 past the last row. */
  countTokens(row: number): number {
    return row < this.rowCount ? (this.rowStarts[row + 1] as number) - (this.rowStarts[row] as number) : 0;
  }

  findEnd(token: number): number {
    let end = this.starts[token] as number;
    while (end < this.bytes.length && !isSpace(this.bytes[end] as number)) end++;
    return end;
  }

  /** The token's value, or its text if it is a word. */
  readKey(token: number): number | string {
    const value = this.values[token] as number;
    return Number.isNaN(value) ? this.bytes.toString('utf8', this.starts[token], this.findEnd(token)) : value;
  }

  /** The line of the file, from 1, that holds a row. Past the last row, the line after it. */
  findLine(row: number): number {
    if (row >= this.rowCount) return this.rowCount === 0 ? 1 : this.findLine(this.rowCount - 1) + 1;
    return countNewlines(this.bytes, this.starts[this.rowStarts[row] as number] as number) + 1;
  }
}
