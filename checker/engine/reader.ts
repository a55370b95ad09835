import { allocateReadBuffer } from '../../model/content.ts';
import { MINUS, NEWLINE, PLUS, POINT, PUNCTUATION_BYTE, SPACE_BYTE, WORD_BYTE, ZERO } from './bytes.ts';
import { type Decimal, parseDecimal } from './decimal.ts';
import { DIGEST_BYTES, type LongPiece, readLongPiece } from './long-piece.ts';
import type { Rules } from './rules.ts';
import { readInto, type Span } from './source.ts';
import type { Steps } from './steps.ts';
import { FRACTION, INTEGER, type Token, WORD } from './token.ts';

const LOWER_E = 0x65;
const LARGEST_EXPONENT = 1e15 - 1;
/** Written after the text in the window. Every scan stops inside it, so no loop needs a bounds check. */
const SENTINEL = Buffer.from(' x ');

/**
 * Reads a text one piece at a time. A piece is a gap of whitespace and then a token, which is empty only at
 * the end of the text.
 *
 * Only a window of the text is in memory. The current piece is kept in the reader's own fields, as indexes
 * into that window, so that reading a piece allocates nothing.
 */
export class Reader implements Token {
  readonly window: Buffer;
  readonly view: DataView;
  gapStart = 0;
  /** Just after the gap's last newline, else `gapStart`. */
  indentStart = 0;
  tokenStart = 0;
  tokenEnd = 0;
  newlineCount = 0;
  form = WORD;
  mantissa = Number.NaN;
  places = 0;
  /** Where the text in the window ends. */
  windowEnd = 0;
  /** Set while the window holds stand-ins for the current piece. */
  long: LongPiece | null = null;
  private readonly classes: Uint8Array;
  /** The offset in the source that index 0 of the window stands for. */
  private windowOffset: number;
  /** Whether the window reaches the end of the text. */
  private holdsEnd = false;
  private isLoaded = false;

  constructor(
    readonly text: Span,
    private readonly rules: Rules,
    private readonly longBytes: number,
  ) {
    this.classes = rules.classes;
    this.windowOffset = text.start;
    const capacity = Math.min(text.end - text.start, 4 * longBytes);
    this.window = allocateReadBuffer(capacity + 3 * DIGEST_BYTES + SENTINEL.length);
    this.view = new DataView(this.window.buffer, this.window.byteOffset, this.window.length);
    this.refill();
  }

  get isAtEnd(): boolean {
    return this.tokenStart === this.tokenEnd;
  }

  get isLong(): boolean {
    return this.long !== null;
  }

  /**
   * Scans the current piece. Returns false if it is not whole in the window, or is too long: then call
   * `fetch`.
   */
  load(): boolean {
    if (this.isLoaded) return true;

    const { window, classes, windowEnd, gapStart } = this;
    let index = gapStart;
    let indentStart = index;
    let newlineCount = 0;
    for (let byte = window[index] as number; classes[byte] === SPACE_BYTE; byte = window[index] as number) {
      index += 1;
      if (byte === NEWLINE) {
        newlineCount += 1;
        indentStart = index;
      }
    }
    this.indentStart = indentStart;
    this.newlineCount = newlineCount;

    this.scanToken(index);
    if (this.tokenEnd >= windowEnd) {
      if (!this.holdsEnd) return false;
      this.tokenStart = Math.min(index, windowEnd);
      this.tokenEnd = windowEnd;
    }
    this.isLoaded = this.tokenEnd - gapStart <= this.longBytes;
    return this.isLoaded;
  }

  /** Like `load`, but reads more of the source when needed, so it always succeeds. */
  *fetch(): Steps<void> {
    if (this.load()) return;
    this.refill();
    if (this.load()) return;

    // The piece is too long for the window, so put its stand-ins there.
    const long = yield* readLongPiece({ ...this.text, start: this.windowOffset }, this.rules, this.longBytes);
    const [lines, indent, token] = long.standIns;

    this.closeWindow(Buffer.concat(long.standIns).copy(this.window), false);
    this.indentStart = lines.length;
    this.newlineCount = long.newlineCount;
    this.scanToken(lines.length + indent.length);
    this.tokenEnd = this.windowEnd;
    if (token.length > this.longBytes) {
      this.form = long.decimal === null ? WORD : long.decimal.isInteger ? INTEGER : FRACTION;
      this.mantissa = Number.NaN;
    }

    this.windowOffset = long.token.end - this.tokenEnd;
    this.long = long;
    this.isLoaded = true;
  }

  /** Moves on to the piece that starts at `index`, which must be the end of this token or of a later one. */
  moveTo(index: number): void {
    this.gapStart = index;
    this.isLoaded = false;
    this.long = null;
  }

  isFirst(): boolean {
    return this.gapOffset() === this.text.start;
  }

  /**
   * Where the gap starts in the source. Offsets count from the source's start, and indexes from the window's.
   */
  gapOffset(): number {
    return this.long?.gap.start ?? this.windowOffset + this.gapStart;
  }

  indentOffset(): number {
    return this.long?.indentStart ?? this.windowOffset + this.indentStart;
  }

  gapSpan(): Span {
    return this.long?.gap ?? this.toSpan(this.gapStart, this.tokenStart);
  }

  tokenSpan(): Span {
    return this.long?.token ?? this.toSpan(this.tokenStart, this.tokenEnd);
  }

  /** Decoded as Latin-1, so that each byte is one character. */
  gapText(): string {
    return this.window.toString('latin1', this.gapStart, this.tokenStart);
  }

  tokenText(): string {
    return this.window.toString('latin1', this.tokenStart, this.tokenEnd);
  }

  decimal(): Decimal | null {
    if (this.form === WORD) return null;
    const { mantissa, places } = this;
    if (!Number.isSafeInteger(mantissa)) return this.long?.decimal ?? parseDecimal(this.tokenText());
    return { digits: BigInt(mantissa), exponent: 0 - places, isInteger: this.form === INTEGER, tail: null };
  }

  /** Where the token starts, skipping the minus of a negative zero if the rules ignore it. */
  significantStart(): number {
    const { tokenStart } = this;
    const isZero = this.rules.ignoresSignOfZero && this.form !== WORD && this.mantissa === 0;
    return isZero && this.window[tokenStart] === MINUS ? tokenStart + 1 : tokenStart;
  }

  private toSpan(start: number, end: number): Span {
    return { source: this.text.source, start: this.windowOffset + start, end: this.windowOffset + end };
  }

  private refill(): void {
    const start = this.windowOffset + this.gapStart;
    const end = Math.min(this.text.end, start + 4 * this.longBytes);
    readInto(this.window, { source: this.text.source, start, end });
    this.windowOffset = start;
    this.gapStart = 0;
    this.closeWindow(end - start, end === this.text.end);
  }

  private closeWindow(length: number, holdsEnd: boolean): void {
    this.windowEnd = length;
    this.holdsEnd = holdsEnd;
    this.window.set(SENTINEL, length);
  }

  /** Finds the token's end and its numeric value in one pass, because this is the hottest loop. */
  private scanToken(start: number): void {
    const { window, classes } = this;
    const first = window[start] as number;
    let index = first === MINUS || first === PLUS ? start + 1 : start;
    const digitsStart = index;
    let mantissa = 0;
    let pointIndex = -1;
    let byte = window[index] as number;
    for (; ; byte = window[++index] as number) {
      const digit = byte - ZERO;
      if (digit >= 0 && digit <= 9) mantissa = mantissa * 10 + digit;
      else if (byte === POINT && pointIndex < 0) pointIndex = index;
      else break;
    }

    if (pointIndex < 0) {
      this.form = index > digitsStart ? INTEGER : WORD;
      this.places = 0;
    } else {
      this.form = index > digitsStart + 1 ? FRACTION : WORD;
      this.places = index - pointIndex - 1;
    }
    this.mantissa = first === MINUS ? -mantissa : mantissa;
    this.tokenStart = start;
    this.tokenEnd = classes[byte] === SPACE_BYTE ? index : this.scanRest(start, index);
  }

  /**
   * Finds the end of a token that is not a plain decimal: punctuation, a number with an exponent, or a word.
   */
  private scanRest(start: number, digitsEnd: number): number {
    const { window, classes } = this;
    if (classes[window[start] as number] === PUNCTUATION_BYTE) return start + 1;
    const mayHaveExponent = this.form !== WORD && ((window[digitsEnd] as number) | 0x20) === LOWER_E;
    let index = mayHaveExponent ? this.scanExponent(digitsEnd) : digitsEnd;
    if (classes[window[index] as number] === WORD_BYTE) this.form = WORD;
    while (classes[window[index] as number] === WORD_BYTE) index += 1;
    return index;
  }

  /** Returns the end of the exponent at `start`, or `start` itself if there is none. */
  private scanExponent(start: number): number {
    const { window } = this;
    const sign = window[start + 1];
    const digitsStart = sign === MINUS || sign === PLUS ? start + 2 : start + 1;
    let index = digitsStart;
    let exponent = 0;
    for (; ((window[index] as number) - ZERO) >>> 0 <= 9; index += 1)
      exponent = exponent * 10 + (window[index] as number) - ZERO;
    if (index === digitsStart || exponent > LARGEST_EXPONENT) return start;
    this.form = FRACTION;
    this.places += sign === MINUS ? exponent : -exponent;
    return index;
  }
}
