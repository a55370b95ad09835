import { countBomBytes } from '../../model/bytes.ts';
import { printable } from '../../model/printable.ts';
import {
  isBlank,
  isSpace,
  LAST_ASCII,
  MINUS,
  NEWLINE,
  NINE,
  PLUS,
  POINT,
  RETURN,
  SPACE,
  ZERO,
} from '../ascii.ts';
import type { Whole } from '../whole.ts';

export type Whitespace = 'exact' | 'loose';

/**
 * Thrown where an input does not match its description. It is not an Error, because trying alternatives
 * throws many and stack traces are slow.
 */
export class InputMismatch {
  readonly offset: number;
  readonly cause: string;
  /** False where the input has the right form, and only a value is outside its bounds. */
  readonly isMalformed: boolean;

  constructor(offset: number, cause: string, isMalformed = true) {
    this.isMalformed = isMalformed;
    this.offset = offset;
    this.cause = cause;
  }
}

/** Stands for the byte after the last. */
const END = -1;
const LONGEST_CHARACTER_BYTES = 4;
const MOST_WHOLE_DIGITS = 200;
const NAMES: Readonly<Record<string, string>> = {
  '': 'the end of the input',
  '\n': 'the end of the line',
  '\r': 'a carriage return',
  '\t': 'a tab',
  '\uFEFF': 'a byte order mark',
  ' ': 'a space',
};

export function quoteToken(token: string): string {
  return `"${printable(token.length > 30 ? `${token.slice(0, 30)}…` : token)}"`;
}

/**
 * Reads the tokens of an input. With loose whitespace, newlines matter only to end a list of unknown length.
 */
export class Cursor {
  readonly #bytes: Buffer;
  readonly #isExact: boolean;
  /** In bytes. */
  offset: number;
  /**
   * `closed` between lines, `filled` once the line has a token, `open` if it has had only empty lists and
   * words.
   */
  line: 'closed' | 'open' | 'filled' = 'closed';

  /** The bytes are UTF-8. */
  constructor(bytes: Buffer, whitespace: Whitespace) {
    this.#bytes = bytes;
    this.#isExact = whitespace === 'exact';
    this.offset = this.#isExact ? 0 : countBomBytes(bytes);
  }

  /** Reading past the end would make V8 drop its fast code. */
  #readCode(offset: number): number {
    return offset < this.#bytes.length ? (this.#bytes[offset] as number) : END;
  }

  /** Empty at the end of the input. */
  #readCharacter(offset: number): string {
    const code = this.#readCode(offset);
    if (code <= LAST_ASCII) return code === END ? '' : String.fromCharCode(code);
    const [character = ''] = this.#bytes.toString('utf8', offset, offset + LONGEST_CHARACTER_BYTES);
    return character;
  }

  #findTokenEnd(mayHoldSpaces: boolean): number {
    for (let end = this.offset; ; end++) {
      const code = this.#readCode(end);
      if (code === END || (mayHoldSpaces ? code === NEWLINE || code === RETURN : isSpace(code))) return end;
    }
  }

  #findBlanksEnd(): number {
    let end = this.offset;
    while (isBlank(this.#readCode(end))) end++;
    return end;
  }

  #skipSpace(): void {
    while (isSpace(this.#readCode(this.offset))) this.offset++;
  }

  #expected(wanted: string): InputMismatch {
    const next = this.#readCharacter(this.offset);
    const found =
      NAMES[next] ?? quoteToken(this.#bytes.toString('utf8', this.offset, this.#findTokenEnd(false)));
    return new InputMismatch(this.offset, `expected ${wanted}, found ${found}`);
  }

  /** The first character of the line's next token; empty if it has none. */
  peek(): string {
    const next = this.#readCharacter(this.#findBlanksEnd());
    return next === '\n' ? '' : next;
  }

  /** What `token` would give, without moving past it. Null if there is none. */
  peekToken(): string | null {
    const { offset } = this;
    const token = this.#skipSeparator() ? this.#readToken(this.#findTokenEnd(false)) : '';
    this.offset = offset;
    return token === '' ? null : token;
  }

  /** The rest of the line with exact whitespace, without moving past it. */
  peekLine(): Buffer {
    const newlineAt = this.#bytes.indexOf(NEWLINE, this.offset);
    const rest = this.#bytes.toString('utf8', this.offset, newlineAt < 0 ? undefined : newlineAt);
    return Buffer.from(`${rest.match(/[^ \t\r]+/g)?.join(' ') ?? ''}\n`);
  }

  /** Decoding is slow beside a token of one character, such as the type of a query. */
  #readToken(end: number): string {
    return end === this.offset + 1
      ? this.#readCharacter(this.offset)
      : this.#bytes.toString('utf8', this.offset, end);
  }

  get remainingBytes(): number {
    return this.#bytes.length - this.offset;
  }

  openLine(): void {
    if (this.line === 'closed') this.line = 'open';
  }

  /** Moves to where the next token starts. False if the space before it is missing. */
  #skipSeparator(): boolean {
    if (!this.#isExact) this.#skipSpace();
    else if (this.line === 'filled') {
      if (this.#readCode(this.offset) !== SPACE) return false;
      this.offset++;
    }
    return true;
  }

  token(wanted: string, mayHoldSpaces = false): string {
    if (!this.#skipSeparator()) throw this.#expected(wanted);
    return this.#takeToken(wanted, mayHoldSpaces);
  }

  /** Takes the rest of the line as it stands, with any spaces at its start, if that `fits`. Otherwise null. */
  takeLineIf(fits: (text: string) => boolean): string | null {
    const { offset } = this;
    if (this.line === 'filled' && this.#readCode(offset) !== SPACE) return null;

    this.offset += Number(this.line === 'filled');
    const end = this.#findTokenEnd(true);
    const text = this.#bytes.toString('utf8', this.offset, end);
    const isTaken = fits(text);
    this.offset = isTaken ? end : offset;
    if (isTaken) this.line = 'filled';
    return isTaken ? text : null;
  }

  #takeToken(wanted: string, mayHoldSpaces: boolean): string {
    const end = this.#findTokenEnd(mayHoldSpaces);
    if (end === this.offset) throw this.#expected(wanted);

    const token = this.#readToken(end);
    this.offset = end;
    this.line = 'filled';
    return token;
  }

  /** Reads a number, scaled to an integer: 1.25 with 2 places is 125. It is a bigint only if it must be. */
  number(name: string, places: number): Whole {
    if (!this.#skipSeparator()) throw this.#expected(name);
    const first = this.#readCode(this.offset);
    const start = first === MINUS || first === PLUS ? this.offset + 1 : this.offset;

    // This loop is most of the time that a large input takes, so it finds the end and the value at once.
    const bytes = this.#bytes;
    let digits = 0;
    let pointAt = -1;
    let end = start;
    for (; end < bytes.length; end++) {
      const code = bytes[end] as number;
      if (code >= ZERO && code <= NINE) digits = 10 * digits + (code - ZERO);
      else if (code === POINT && pointAt < 0) pointAt = end;
      else break;
    }

    const wholeLength = (pointAt < 0 ? end : pointAt) - start;
    const missingPlaces = pointAt < 0 ? places : places - (end - pointAt - 1);
    const isNumber =
      (end === bytes.length || isSpace(this.#readCode(end))) &&
      wholeLength > 0 &&
      wholeLength <= MOST_WHOLE_DIGITS &&
      pointAt !== end - 1;
    const isPadded =
      first === PLUS ||
      (first === MINUS && digits === 0) ||
      (wholeLength > 1 && this.#readCode(start) === ZERO);
    if (!isNumber || missingPlaces < 0 || (this.#isExact && (isPadded || missingPlaces > 0)))
      throw this.#refuseNumber(name, places);

    this.offset = end;
    this.line = 'filled';
    for (let place = 0; place < missingPlaces; place++) digits *= 10;
    if (digits <= Number.MAX_SAFE_INTEGER) return first === MINUS ? 0 - digits : digits;

    const exact = BigInt(
      this.#bytes.toString('latin1', start, end).replace('.', '') + '0'.repeat(missingPlaces),
    );
    return first === MINUS ? -exact : exact;
  }

  #refuseNumber(name: string, places: number): InputMismatch {
    const token = this.#takeToken(name, false);
    const form = places === 0 ? 'a plain integer' : `a number with ${places} decimal places`;
    return new InputMismatch(this.offset, `${name} is ${quoteToken(token)}, which is not ${form}`);
  }

  endLine(): void {
    if (this.line === 'closed') return;
    this.line = 'closed';
    if (!this.#isExact) this.offset = this.#findBlanksEnd();
    if (this.#readCode(this.offset) === NEWLINE) this.offset++;
    else if (this.#isExact) throw this.#expected('the end of the line');
  }

  get isBetweenLines(): boolean {
    return this.offset === this.#bytes.length || this.#bytes[this.offset - 1] === NEWLINE;
  }

  endInput(): void {
    this.endLine();
    if (!this.#isExact) this.#skipSpace();
    if (this.offset < this.#bytes.length) throw this.#expected('the end of the input');
  }
}
