import { distance } from 'fastest-levenshtein';
import type { CollectionParser } from './parse-collection.ts';
import {
  coverRanges,
  NAME,
  parseLabels,
  parseLengthRange,
  parseRange,
  type Scope,
  withPlaces,
} from './parse-term.ts';
import type { Scanner } from './scanner.ts';
import { type Item, isFixed, type Range, type Term, type Values, type WordItem } from './syntax.ts';

const WORD_FORM = `Write a word like s[n]:'a-z' or s[1..10]:"01".`;
const LIST_FORM = 'Write a list like a[n]:1..1e9 distinct sorted.';
const WORD_LIST_FORM = "Write a list of words like s[n][1..10]:'a-z'.";
const SET_FORM = 'Write a set with no spaces, like x:{-1,1..n}.';
const BALANCED_FORM = "Write it like s[2*n]:balanced('()') or s[2..100]:balanced('()[]').";
const MAX_LETTERS = 65_536;

export const ONE: Term = { expression: { kind: 'constant', value: 1n }, places: 0, text: '1' };

/** Reads text in quotes. Null if no quote opens here. */
export function parseQuoted(scanner: Scanner): string | null {
  if (scanner.peek(/['"]/y) === null) return null;
  const match = scanner.take(/'([^'\n]+)'|"([^"\n]+)"/y);
  if (match === null) throw scanner.error('these quotes are empty or never closed', WORD_FORM);
  return match[1] ?? match[2] ?? '';
}

/**
 * Reads a set of characters such as 'a-z'. Null if no quote opens here. A `-` at either end stands for
 * itself.
 */
export function parseAlphabet(scanner: Scanner): string[] | null {
  const { offset } = scanner;
  const quoted = parseQuoted(scanner);
  if (quoted === null) return null;

  const letters = new Set<string>();
  for (const [run, first = '', last = first] of quoted.matchAll(/(.)(?:-(.))?/gsu)) {
    const [from = 0, to = 0] = [first, last].map((letter) => letter.codePointAt(0));
    if (from > to) throw scanner.error(`the characters ${run} run backwards`, WORD_FORM, offset);
    if (letters.size + to - from >= MAX_LETTERS) {
      throw scanner.error(`a character set holds at most ${MAX_LETTERS} characters`, WORD_FORM, offset);
    }
    for (let code = from; code <= to; code++) letters.add(String.fromCodePoint(code));
  }
  return [...letters];
}

/**
 * Reads the keywords that follow. A misspelt one is refused, because it would be printed as a literal token.
 */
export function parseKeywords(scanner: Scanner, keywords: readonly string[], form: string): string[] {
  const found: string[] = [];
  for (;;) {
    const [spaced, word] = scanner.peek(/[ \t]+([a-z]+)(?![^\s;|)])/iy) ?? [];
    const keyword = keywords.find((known) => word !== undefined && distance(known, word.toLowerCase()) <= 2);
    if (spaced === undefined || word === undefined || keyword === undefined) return found;

    scanner.offset += spaced.length;
    if (word !== keyword)
      throw scanner.error(`did you mean "${keyword}"`, form, scanner.offset - word.length);
    found.push(keyword);
  }
}

/** Reads the `(0..n-1)` that may follow `permutation`. */
function parseFirstLabel(scanner: Scanner, scope: Scope, length: Range): number {
  const form = 'Write it like p[n]:permutation(0..n-1).';
  if (!scanner.skip('(')) return 1;

  const { offset } = scanner;
  const { count, firstLabel } = parseLabels(scanner, scope);
  if (!isFixed(length) || count.text !== length.min.text)
    throw scanner.error('a permutation has as many values as its length', form, offset);
  scanner.expect(')', form);
  return firstLabel;
}

/** Reads the rest of `balanced('()[]')`. */
function parseBracketPairs(scanner: Scanner): string[] {
  const { offset } = scanner;
  const pairs = [...(parseQuoted(scanner) ?? '')];
  if (pairs.length === 0 || pairs.length % 2 === 1 || new Set([' ', ...pairs]).size <= pairs.length)
    throw scanner.error('brackets come in quotes, in pairs of different characters', BALANCED_FORM, offset);
  scanner.expect(')', BALANCED_FORM);
  return pairs;
}

/** Reads the rest of `numeral('0-9')`. */
function parseDigits(scanner: Scanner): string[] {
  const form = "Write it like s[1..1000]:numeral('0-9').";
  const { offset } = scanner;
  const digits = parseAlphabet(scanner) ?? [];
  if (digits.every((digit) => digit === '0'))
    throw scanner.error('a numeral needs digits other than 0, in quotes', form, offset);
  scanner.expect(')', form);
  return digits;
}

/** Reads the rest of a set such as `{-1,1..n}`. */
function parseSet(scanner: Scanner, scope: Scope): Pick<Values, 'range' | 'parts'> {
  const written: Range[] = [];
  do written.push(parseRange(scanner, scope));
  while (scanner.skip(','));
  scanner.expect('}', SET_FORM);

  const places = Math.max(...written.map(({ min }) => min.places));
  const parts = written.map(({ min, max }) => ({
    min: withPlaces(min, places),
    max: withPlaces(max, places),
  }));
  return { range: coverRanges(parts), parts };
}

/** Reads the `[1..10]:'a-z'` of a list of words, which is a block whose repetitions share a line. */
function parseWordList(
  scanner: Scanner,
  scope: Scope,
  word: Pick<WordItem, 'name' | 'offset' | 'slot'>,
  count: Range,
): Item {
  if (scanner.peek(/\[[^\s\]]*\]:['"]/y) === null)
    throw scanner.unexpected('":"', 'Write a matrix like n*(a[m]:0..9).');

  scanner.skip('[');
  const length = parseLengthRange(scanner, scope);
  scanner.expect(']:', WORD_LIST_FORM);
  const alphabet = parseAlphabet(scanner) ?? [];
  if (!isFixed(count) || alphabet.includes(' ') || length.min.text === '0')
    throw scanner.error(
      'a list of words needs one count, and words that are not empty and hold no space',
      WORD_LIST_FORM,
      word.offset,
    );

  const alternatives = [[{ ...word, kind: 'word', length, alphabet } as const]];
  const { offset } = word;
  const name = `${word.name}[${count.min.text}]`;
  return { kind: 'block', name, offset, count: count.min, alternatives, sums: [], isInline: true };
}

/** Reads `NAME:…` or `NAME[LENGTH]:…`. Its variable gets `slot`. */
export function parseField(
  scanner: Scanner,
  scope: Scope,
  slot: number,
  collections: CollectionParser,
): Item {
  const field = { offset: scanner.offset, name: scanner.take(NAME)?.[0] ?? '' };
  let length: Range | null = null;
  if (scanner.skip('[')) {
    length = parseLengthRange(scanner, scope);
    scanner.expect(']', LIST_FORM);
  }
  if (length !== null && scanner.peek(/\[/y) !== null)
    return parseWordList(scanner, scope, { ...field, slot }, length);
  scanner.expect(':', LIST_FORM);

  const alphabet = parseAlphabet(scanner);
  if (alphabet !== null)
    return { ...field, kind: 'word', length: length ?? { min: ONE, max: ONE }, slot, alphabet };
  if (length !== null && scanner.skip('balanced('))
    return { ...field, kind: 'word', length, slot, alphabet: parseBracketPairs(scanner), isBalanced: true };

  if (length !== null && scanner.skip('numeral('))
    return { ...field, kind: 'word', length, slot, alphabet: parseDigits(scanner), isNumeral: true };

  const stored = collections.parseValue();
  if (stored !== null && length !== null)
    throw scanner.error(
      'a list cannot come from a collection',
      'Give each value a line, like n*(x:in(S)).',
      field.offset,
    );
  if (stored !== null) return { ...field, kind: 'number', slot, ...stored };

  if (scanner.take(/permutation\b/y) !== null) {
    if (length !== null)
      return { ...field, kind: 'permutation', length, firstLabel: parseFirstLabel(scanner, scope, length) };
    throw scanner.error('a permutation needs a length', 'Write it like p[n]:permutation.', field.offset);
  }

  const { offset } = scanner;
  const values = scanner.skip('{') ? parseSet(scanner, scope) : { range: parseRange(scanner, scope) };
  const { range } = values;
  // `1-100` is almost surely meant as a range, but would be read as the single value -99.
  if (isFixed(range) && /^\d+(e\d+)?-\d+(e\d+)?$/.test(range.min.text)) {
    throw scanner.error(
      'a range needs two dots',
      `Write it like ${range.min.text.replace('-', '..')}.`,
      offset,
    );
  }

  if (length === null) return { ...field, kind: 'number', slot, ...values };
  const keywords = parseKeywords(scanner, ['distinct', 'sorted'], LIST_FORM);
  const traits = { isDistinct: keywords.includes('distinct'), isSorted: keywords.includes('sorted') };
  if (traits.isDistinct && 'parts' in values)
    throw scanner.error(
      'a distinct list needs one range',
      'Give each value a line, like n*(x:{-1,1..99}) distinct.',
      offset,
    );
  return { ...field, ...traits, kind: 'list', length, slot, ...values };
}
