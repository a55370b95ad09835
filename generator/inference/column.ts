import type { Tokens } from './tokens.ts';

/** The least and the greatest of some numbers. */
export class Span {
  min: number = Number.POSITIVE_INFINITY;
  max: number = Number.NEGATIVE_INFINITY;

  add(value: number): void {
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  isOnly(value: number): boolean {
    return this.min === value && this.max === value;
  }
}

/** The largest total that one input has reached. */
class Total {
  max = 0;
  #current = 0;

  add(value: number): void {
    this.#current += value;
    if (this.#current > this.max) this.max = this.#current;
  }

  restart(): void {
    this.#current = 0;
  }
}

/** Integers that lie close together are marked off, which is far quicker than sorting them. */
function areDistinct(values: Float64Array, { min, max }: Span): boolean {
  if (max - min > 64 * values.length)
    return values.toSorted().every((value, index, sorted) => index === 0 || value !== sorted[index - 1]);

  const seen = new Uint8Array(max - min + 1);
  for (let index = 0; index < values.length; index++) {
    const place = (values[index] as number) - min;
    if (seen[place] === 1) return false;
    seen[place] = 1;
  }
  return true;
}

/** How a column compares with a number that comes before it. */
export interface Relation {
  readonly slot: number;
  readonly other: Column;
  /** The column's value less the other's. */
  readonly gap: Span;
  wasEqual: boolean;
  /** The length of the column's word less the other's value. */
  readonly lengthGap: Span;
  readonly product: Total;
}

/** All that was seen at one place of a layout: a single token, or the items of a list. */
export class Column {
  count = 0;
  wordCount = 0;
  places = 0;
  /** How often the greatest value came. */
  maxCount = 0;
  readonly values: Span = new Span();
  readonly total: Total = new Total();
  /** Of a word or a list. */
  readonly lengths: Span = new Span();
  readonly totalLength: Total = new Total();
  /** False where a number's characters and length went unnoted, before the column proved to hold words. */
  isSpelledOut = true;
  readonly asciiSeen: Uint8Array = new Uint8Array(128);
  readonly otherCharacters: Set<string> = new Set();
  readonly relations: readonly Relation[];

  /** Of a list: what has held for every one so far, and between how many neighbours. */
  isSorted = true;
  isDistinct = true;
  isPermutation = true;
  isParentList = true;
  neighbourCount = 0;
  readonly #leastValues = new Span();

  constructor(earlier: ReadonlyMap<number, Column>) {
    this.relations = [...earlier].map(([slot, other]) => ({
      slot,
      other,
      gap: new Span(),
      wasEqual: false,
      lengthGap: new Span(),
      product: new Total(),
    }));
  }

  get isInteger(): boolean {
    return this.count > 0 && this.wordCount === 0 && this.places === 0;
  }

  restartTotals(): void {
    this.total.restart();
    this.totalLength.restart();
    for (const { product } of this.relations) product.restart();
  }

  /** A token alone on its line may be a word of digits, so it is noted both ways. */
  noteToken(tokens: Tokens, token: number, slotValues: Float64Array, isAlone: boolean): void {
    const value = tokens.values[token] as number;
    const isWord = Number.isNaN(value);
    this.count++;
    if (isWord || isAlone || this.wordCount > 0) this.noteText(tokens, token, token, slotValues);
    else this.isSpelledOut = false;
    if (isWord) {
      this.wordCount++;
      return;
    }

    this.places = Math.max(this.places, tokens.places[token] as number);
    if (value >= this.values.max) this.maxCount = value === this.values.max ? this.maxCount + 1 : 1;
    this.values.add(value);
    this.total.add(value);
    for (const relation of this.relations) {
      const other = slotValues[relation.slot] as number;
      relation.gap.add(value - other);
      relation.product.add(value * other);
      if (value === other) relation.wasEqual = true;
    }
  }

  noteText(tokens: Tokens, firstToken: number, lastToken: number, slotValues: Float64Array): void {
    const { bytes } = tokens;
    const start = tokens.starts[firstToken] as number;
    const end = tokens.findEnd(lastToken);
    let isAscii = true;
    for (let offset = start; offset < end; offset++) {
      const code = bytes[offset] as number;
      if (code < 128) this.asciiSeen[code] = 1;
      else isAscii = false;
    }

    let length = end - start;
    if (!isAscii) {
      const characters = [...bytes.toString('utf8', start, end)];
      for (const character of characters) if (character > '\x7f') this.otherCharacters.add(character);
      length = characters.length;
    }
    this.lengths.add(length);
    this.totalLength.add(length);
    for (const { slot, lengthGap } of this.relations) lengthGap.add(length - (slotValues[slot] as number));
  }

  noteList(tokens: Tokens, start: number, end: number, slotValues: Float64Array): void {
    if (start === end) return;
    const { values, places } = tokens;
    const span = new Span();
    let previous = Number.NEGATIVE_INFINITY;
    for (let token = start; token < end; token++) {
      const value = values[token] as number;
      if (Number.isNaN(value)) this.wordCount++;
      if ((places[token] as number) > this.places) this.places = places[token] as number;
      if (value < previous) this.isSorted = false;
      if (value < 1 || value > token - start + 1) this.isParentList = false;
      if (value === this.values.max) this.maxCount++;
      span.add(value);
      previous = value;
    }

    const length = end - start;
    this.count += length;
    this.neighbourCount += length - 1;
    this.lengths.add(length);
    if (span.max > this.values.max) this.maxCount = 1;
    this.values.add(span.min);
    this.values.add(span.max);
    for (const { slot, gap } of this.relations) {
      gap.add(span.min - (slotValues[slot] as number));
      gap.add(span.max - (slotValues[slot] as number));
    }

    this.#leastValues.add(span.min);
    this.isDistinct &&= this.isInteger && areDistinct(values.subarray(start, end), span);
    this.isPermutation &&=
      this.isDistinct &&
      (span.min === 0 || span.min === 1) &&
      span.max - span.min === length - 1 &&
      this.#leastValues.isOnly(span.min);
  }
}
