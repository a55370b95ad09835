import { distance } from 'fastest-levenshtein';
import { NAME, parseLabels, parseLengthRange, parseRange, type Scope } from './parse-term.ts';
import type { Scanner } from './scanner.ts';
import { type Item, isFixed, type Range, type Term } from './syntax.ts';

const WORD_FORM = `Write a word like s[n]:'a-z' or s[1..10]:"01".`;
const LIST_FORM = 'Write a list like a[n]:1..1e9 distinct sorted.';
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

/** Reads `NAME:…` or `NAME[LENGTH]:…`. If that is a single number, its variable gets `slot`. */
export function parseField(scanner: Scanner, scope: Scope, slot: number): Item {
  const field = { offset: scanner.offset, name: scanner.take(NAME)?.[0] ?? '' };
  let length: Range | null = null;
  if (scanner.skip('[')) {
    length = parseLengthRange(scanner, scope);
    scanner.expect(']', LIST_FORM);
  }
  scanner.expect(':', scanner.peek(/\[/y) ? 'Write a matrix like n*(a[m]:0..9).' : LIST_FORM);

  const alphabet = parseAlphabet(scanner);
  if (alphabet !== null)
    return { ...field, kind: 'word', length: length ?? { min: ONE, max: ONE }, alphabet };

  if (scanner.take(/permutation\b/y) !== null) {
    if (length !== null)
      return { ...field, kind: 'permutation', length, firstLabel: parseFirstLabel(scanner, scope, length) };
    throw scanner.error('a permutation needs a length', 'Write it like p[n]:permutation.', field.offset);
  }

  const { offset } = scanner;
  const range = parseRange(scanner, scope);
  // `1-100` is almost surely meant as a range, but would be read as the single value -99.
  if (isFixed(range) && /^\d+(e\d+)?-\d+(e\d+)?$/.test(range.min.text)) {
    throw scanner.error(
      'a range needs two dots',
      `Write it like ${range.min.text.replace('-', '..')}.`,
      offset,
    );
  }

  if (length === null) return { ...field, kind: 'number', slot, range };
  const keywords = parseKeywords(scanner, ['distinct', 'sorted'], LIST_FORM);
  const traits = { isDistinct: keywords.includes('distinct'), isSorted: keywords.includes('sorted') };
  return { ...field, ...traits, kind: 'list', length, range };
}
