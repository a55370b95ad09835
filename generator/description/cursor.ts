import { printable } from '../../model/printable.ts';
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

const TOKEN = /[^ \t\r\n]*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const BLANKS = /[ \t\r]*/y;
const SPACE = /[ \t\r\n]*/y;
const NUMBER = /^([+-]?)(\d{1,200})(?:\.(\d+))?$/;
const SHORT_INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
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
  readonly #text: string;
  readonly #isExact: boolean;
  offset: number;
  /**
   * `closed` between lines, `filled` once the line has a token, `open` if it has had only empty lists and
   * words.
   */
  line: 'closed' | 'open' | 'filled' = 'closed';

  constructor(text: string, whitespace: Whitespace) {
    this.#text = text;
    this.#isExact = whitespace === 'exact';
    this.offset = !this.#isExact && text.startsWith('\uFEFF') ? 1 : 0;
  }

  #findEnd(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    pattern.test(this.#text);
    return pattern.lastIndex;
  }

  #expected(wanted: string): InputMismatch {
    const next = this.#text.charAt(this.offset);
    const found = NAMES[next] ?? quoteToken(this.#text.slice(this.offset, this.#findEnd(TOKEN)));
    return new InputMismatch(this.offset, `expected ${wanted}, found ${found}`);
  }

  /** The first character of the line's next token; empty if it has none. */
  peek(): string {
    const [next = ''] = this.#text.slice(this.#findEnd(BLANKS), this.#findEnd(BLANKS) + 2);
    return next === '\n' ? '' : next;
  }

  openLine(): void {
    if (this.line === 'closed') this.line = 'open';
  }

  token(wanted: string, mayHoldSpaces = false): string {
    if (!this.#isExact) this.offset = this.#findEnd(SPACE);
    else if (this.line === 'filled') {
      if (this.#text[this.offset] !== ' ') throw this.#expected(wanted);
      this.offset++;
    }

    const start = this.offset;
    const end = this.#findEnd(mayHoldSpaces ? REST_OF_LINE : TOKEN);
    if (end === start) throw this.#expected(wanted);
    this.offset = end;
    this.line = 'filled';
    return this.#text.slice(start, end);
  }

  /** Reads a number, scaled to an integer: 1.25 with 2 places is 125. */
  number(name: string, places: number): Whole {
    const token = this.token(name);
    if (places === 0 && SHORT_INTEGER.test(token)) return Number(token);

    const [, sign, whole, fraction = ''] = NUMBER.exec(token) ?? [];
    if (whole !== undefined && fraction.length <= places) {
      const value = BigInt(`${sign}${whole}${fraction.padEnd(places, '0')}`);
      const isPadded = /^0./.test(whole) || sign === '+' || (sign === '-' && value === 0n);
      if (!this.#isExact || (!isPadded && fraction.length === places)) return value;
    }

    const form = places === 0 ? 'a plain integer' : `a number with ${places} decimal places`;
    throw new InputMismatch(this.offset, `${name} is ${quoteToken(token)}, which is not ${form}`);
  }

  endLine(): void {
    if (this.line === 'closed') return;
    this.line = 'closed';
    if (!this.#isExact) this.offset = this.#findEnd(BLANKS);
    if (this.#text[this.offset] === '\n') this.offset++;
    else if (this.#isExact) throw this.#expected('the end of the line');
  }

  get isBetweenLines(): boolean {
    return this.offset === this.#text.length || this.#text[this.offset - 1] === '\n';
  }

  endInput(): void {
    this.endLine();
    if (!this.#isExact) this.offset = this.#findEnd(SPACE);
    if (this.offset < this.#text.length) throw this.#expected('the end of the input');
  }
}
