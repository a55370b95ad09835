import { evaluate } from './evaluate.ts';
import type { Scanner } from './scanner.ts';
import {
  DESCRIPTION_LIMITS,
  type Expression,
  type Item,
  isConstant,
  isFixed,
  type Operator,
  type Range,
  type Term,
} from './syntax.ts';

/** The earlier items that an expression may name, in order. */
export type Scope = readonly Item[];

type Scaled = Omit<Term, 'text'>;

export const NAME = /[\p{L}_][\p{L}\d_]*/uy;
const NUMBER = /(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?/iy;
const MAX_DIGITS = 38;
const MAX_OPERATORS = 100;
const FORM = 'Write bounds with no spaces, like n:1..2e5 or k:0..min(n-1,10).';
const LENGTH_FORM = "The length of a word s is |s|, like s[1..99]:'a-z' k:1..|s|.";

export function constant(value: bigint): Expression {
  return { kind: 'constant', value };
}

/** Rescales a value to at least this many decimal places. */
export function withPlaces<Value extends Scaled>(value: Value, places: number): Value {
  if (places <= value.places) return value;
  const scale = constant(10n ** BigInt(places - value.places));
  return {
    ...value,
    places,
    expression: { kind: 'operation', operator: '*', left: value.expression, right: scale },
  };
}

export function operate(operator: Operator, left: Scaled, right: Scaled): Scaled {
  const places = operator === '*' ? left.places + right.places : Math.max(left.places, right.places);
  const aligned = (side: Scaled): Expression =>
    (operator === '*' ? side : withPlaces(side, places)).expression;
  return { places, expression: { kind: 'operation', operator, left: aligned(left), right: aligned(right) } };
}

/** A recursive-descent parser. From loosest to tightest: + and -, * and /, a sign, ^. */
class TermParser {
  readonly #scanner: Scanner;
  readonly #scope: Scope;
  #operatorCount = 0;

  constructor(scanner: Scanner, scope: Scope) {
    this.#scanner = scanner;
    this.#scope = scope;
  }

  sum(depth: number): Scaled {
    if (depth > DESCRIPTION_LIMITS.depth) {
      throw this.#scanner.error(`brackets nest more than ${DESCRIPTION_LIMITS.depth} deep`, FORM);
    }
    const product = (): Scaled => this.#chain(/[*/]/y, () => this.#signed(depth));
    return this.#chain(/[+-]/y, product);
  }

  #apply(operator: Operator, left: Scaled, parseRight: () => Scaled): Scaled {
    const offset = this.#scanner.offset - 1;
    if (++this.#operatorCount > MAX_OPERATORS) {
      throw this.#scanner.error(`an expression has more than ${MAX_OPERATORS} operators`, FORM, offset);
    }

    const result = operate(operator, left, parseRight());
    if (result.places > 0 && (operator === '/' || operator === '^')) {
      throw this.#scanner.error(
        `"${operator}" works on integers only`,
        'Write it out, like x:0.00..0.25.',
        offset,
      );
    }
    return result;
  }

  #chain(operators: RegExp, parseOperand: () => Scaled): Scaled {
    let result = parseOperand();
    for (let match = this.#scanner.take(operators); match !== null; match = this.#scanner.take(operators)) {
      result = this.#apply(match[0] as Operator, result, parseOperand);
    }
    return result;
  }

  #signed(depth: number): Scaled {
    const next = (): Scaled => this.#signed(depth);
    if (this.#scanner.skip('-')) return this.#apply('-', { expression: constant(0n), places: 0 }, next);
    const base = this.#atom(depth);
    return this.#scanner.skip('^') ? this.#apply('^', base, next) : base;
  }

  #atom(depth: number): Scaled {
    const scanner = this.#scanner;
    if (scanner.skip('|')) return this.#length();
    const opening = scanner.take(/(min|max)?\(/y);
    if (opening === null) return scanner.peek(NAME) === null ? this.#number() : this.#variable();

    let result = this.sum(depth + 1);
    while (opening[1] !== undefined && scanner.skip(',')) {
      result = this.#apply(opening[1] as Operator, result, () => this.sum(depth + 1));
    }
    scanner.expect(')', FORM);
    return result;
  }

  #number(): Scaled {
    const { offset } = this.#scanner;
    const match = this.#scanner.take(NUMBER);
    if (match === null) throw this.#scanner.unexpected('a number or a name', FORM);
    const [, whole = '', fraction = '', exponent = '0'] = match;

    const places = fraction.length - Number(exponent);
    if (Math.abs(places) > MAX_DIGITS || whole.length > MAX_DIGITS) {
      throw this.#scanner.error(`this number has more than ${MAX_DIGITS} digits`, FORM, offset);
    }

    const value = BigInt(whole + fraction) * 10n ** BigInt(Math.max(0, -places));
    return { expression: constant(value), places: Math.max(0, places) };
  }

  #findInScope(name: string): Item | undefined {
    return this.#scope.findLast(
      (earlier) => earlier.name === name && earlier.kind !== 'literal' && earlier.kind !== 'collection',
    );
  }

  /** Reads the rest of `|NAME|`, the length of a word or a list. */
  #length(): Scaled {
    const { offset } = this.#scanner;
    const [name = ''] = this.#scanner.take(NAME) ?? [];
    this.#scanner.expect('|', LENGTH_FORM);
    const item = this.#findInScope(name);
    if (item !== undefined && 'length' in item && isFixed(item.length)) return item.length.min;
    if (item?.kind === 'word') return { expression: { kind: 'variable', slot: item.slot }, places: 0 };
    throw this.#scanner.error(`the length of "${name}" is not known here`, LENGTH_FORM, offset);
  }

  #variable(): Scaled {
    const { offset } = this.#scanner;
    const [word = ''] = this.#scanner.take(NAME) ?? [];
    const name = this.#scanner.skip('[i]') ? `${word}[i]` : word;
    const item = this.#findInScope(name);
    if (item?.kind === 'number') {
      return { expression: { kind: 'variable', slot: item.slot }, places: item.range.min.places };
    }

    if (name !== word) {
      const cause = `only a condition can use ${name}, and only if ${word} is a list with a range in the same block`;
      throw this.#scanner.error(cause, 'Write it like a[n]:1..9; b[n]:1..9 b[i]>=a[i].', offset);
    }

    if (item !== undefined && this.#scanner.peek(/\[/y) !== null) {
      const nextStep =
        'Write an item with its own range apart, like x:1..9 a[n-1]:0..9. A rising list is a[n]:1..99 distinct sorted.';
      throw this.#scanner.error(`the only index that ${name} can take is i`, nextStep, offset);
    }

    const cause =
      item === undefined ? `"${name}" is not defined before this` : `"${name}" is not a single number`;
    const nextStep =
      item?.kind === 'word'
        ? LENGTH_FORM
        : "Give a number its range first, like n:1..100; a[n]:1..n. A word is s[n]:'a-z', and a tree's parents are parents(n).";
    throw this.#scanner.error(cause, nextStep, offset);
  }
}

export function parseTerm(scanner: Scanner, scope: Scope): Term {
  const { offset } = scanner;
  const scaled = new TermParser(scanner, scope).sum(0);
  return { ...scaled, text: scanner.text.slice(offset, scanner.offset) };
}

/** Makes a range, with both ends scaled to the same number of places. */
export function makeRange(min: Term, max: Term): Range {
  return { min: withPlaces(min, max.places), max: withPlaces(max, min.places) };
}

/** The lesser or the greater of two terms. */
export function findExtreme(operator: 'min' | 'max', left: Term, right: Term): Term {
  const both = { ...operate(operator, left, right), text: `${operator}(${left.text},${right.text})` };
  if (!isConstant(both)) return both;
  return evaluate(both, []) === evaluate(left, []) ? left : right;
}

/** The narrowest range that holds all of these. */
export function coverRanges(ranges: readonly Range[]): Range {
  return ranges.reduce((left, right) => ({
    min: findExtreme('min', left.min, right.min),
    max: findExtreme('max', left.max, right.max),
  }));
}

export function makeVariable(slot: number, places: number, text: string): Term {
  return { expression: { kind: 'variable', slot }, places, text };
}

/** `MIN..MAX`, or one value. */
export function parseRange(scanner: Scanner, scope: Scope): Range {
  const min = parseTerm(scanner, scope);
  return makeRange(min, scanner.skip('..') ? parseTerm(scanner, scope) : min);
}

export function parseLengthRange(scanner: Scanner, scope: Scope): Range {
  const { offset } = scanner;
  const range = parseRange(scanner, scope);
  if (range.min.places === 0) return range;
  throw scanner.error('a length must be an integer', 'Write it like a[n]:1..9.', offset);
}

/** `n-1` becomes the name n itself, so that the shrinker knows which lists share it, and `n-2` becomes `n-1`. */
function addOne(term: Term): Term {
  const { expression, text } = term;
  const sum = operate('+', term, { expression: constant(1n), places: 0 });
  const [, start, subtracted] = /^(.+)-([1-9]\d*)$/.exec(text) ?? [];
  if (
    start === undefined ||
    subtracted === undefined ||
    expression.kind !== 'operation' ||
    expression.operator !== '-' ||
    expression.right.kind !== 'constant'
  )
    return { ...sum, text: `${text}+1` };

  if (subtracted === '1') return { expression: expression.left, places: 0, text: start };
  return { ...sum, text: `${start}-${BigInt(subtracted) - 1n}` };
}

/** Reads a count n, which stands for the labels 1 to n, or else the labels themselves, as in `0..n-1`. */
export function parseLabels(scanner: Scanner, scope: Scope): { count: Term; firstLabel: number } {
  const { offset } = scanner;
  const { min, max } = parseLengthRange(scanner, scope);
  if (min === max || min.text === '1') return { count: max, firstLabel: 1 };
  if (min.text !== '0')
    throw scanner.error('labels must count from 0 or 1', 'Write them like tree(n) or tree(0..n-1).', offset);

  return { count: addOne(max), firstLabel: 0 };
}

export function parseCount(scanner: Scanner, scope: Scope): Term {
  const { offset } = scanner;
  const { min, max } = parseLengthRange(scanner, scope);
  if (min === max) return min;
  throw scanner.error('a count must be one number', 'Name it first, like m:1..9; m*(x:1..9).', offset);
}
