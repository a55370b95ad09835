import { UserError } from '../../model/error.ts';
import { makeRange, parseTerm, type Scope } from './parse-term.ts';
import type { Scanner } from './scanner.ts';
import { allItems, type BlockItem, type Item, isFixed, type Sum, type Term } from './syntax.ts';

export const SUM_FORM =
  "Write it like t*(n:1..1000; a[n]:1..9) sum(n)<=2000 or t*(s[1..99]:'a-z') sum(|s|)<=2000.";

function variable(slot: number, places: number, text: string): Term {
  return { expression: { kind: 'variable', slot }, places, text };
}

class SumParser {
  readonly #scanner: Scanner;
  readonly #newSlot: () => number;
  readonly #offset: number;
  /** The names of the words whose lengths the sum uses, as in `|s|`. */
  readonly #measured: readonly string[];

  constructor(scanner: Scanner, newSlot: () => number) {
    this.#scanner = scanner;
    this.#newSlot = newSlot;
    this.#offset = scanner.offset;
    const [text = ''] = scanner.peek(/[^\s;]*/y) ?? [];
    this.#measured = text.match(/(?<=\|)[^|]+(?=\|)/g) ?? [];
  }

  /**
   * Puts a hidden number before each of those words to hold its length, so the sum can limit it like any
   * number.
   */
  #withLengths(items: readonly Item[]): Item[] {
    return items.flatMap((item): Item[] => {
      if (item.kind === 'block')
        return [{ ...item, alternatives: item.alternatives.map((own) => this.#withLengths(own)) }];
      if (item.kind !== 'word' || isFixed(item.length) || !this.#measured.includes(item.name)) return [item];

      const { offset, length: range } = item;
      const [slot, name] = [this.#newSlot(), `the length of ${item.name}`];
      const length = variable(slot, 0, name);
      return [
        { kind: 'number', name, offset, slot, range, measures: item },
        { ...item, length: { min: length, max: length } },
      ];
    });
  }

  #parseTermIn(scope: Scope): Term {
    this.#scanner.offset = this.#offset + 'sum('.length;
    return parseTerm(this.#scanner, scope);
  }

  /** Parses the summed term in this scope. Null if it uses a name that the scope lacks. */
  #tryTermIn(scope: Scope): Term | null {
    try {
      return this.#parseTermIn(scope);
    } catch (error) {
      if (error instanceof UserError) return null;
      throw error;
    }
  }

  /**
   * Appends to an alternative a `share` item, which says what it adds to the sum. If the summed names lie in
   * an inner block, that block gets a sum of its own, and the share is its total.
   */
  #withShare(own: readonly Item[], outer: Scope, sum: Sum): readonly Item[] {
    const { name, offset, allowanceSlot, limit } = sum;
    const makeShare = (term: Term): Item => ({ kind: 'share', name, offset, allowanceSlot, term });

    const scope = [...outer, ...own];
    const term = this.#tryTermIn(scope);
    if (term !== null) return [...own, makeShare(makeRange(term, limit).min)];

    const position = own.findLastIndex(
      (item) =>
        item.kind === 'block' &&
        this.#tryTermIn([...outer, ...own.slice(0, own.indexOf(item)), ...allItems([item])]) !== null,
    );
    const inner = own[position];
    if (inner?.kind !== 'block') return own;

    const totalSlot = this.#newSlot();
    const part = {
      ...sum,
      limit: variable(allowanceSlot, limit.places, limit.text),
      allowanceSlot: this.#newSlot(),
      totalSlot,
    };
    return [
      ...own.with(position, this.#withSum(inner, [...outer, ...own.slice(0, position)], part)),
      makeShare(variable(totalSlot, limit.places, name)),
    ];
  }

  #withSum(block: BlockItem, scope: Scope, sum: Sum): BlockItem {
    const alternatives = block.alternatives.map((own) => this.#withShare(own, scope, sum));
    return { ...block, alternatives, sums: [...block.sums, sum] };
  }

  parse(bare: BlockItem, scope: Scope): BlockItem {
    const scanner = this.#scanner;
    const [block] = this.#withLengths([bare]) as [BlockItem];
    const own = block.alternatives.flat();
    const written = this.#parseTermIn([...scope, ...allItems(own), ...own]);

    scanner.expect(')', SUM_FORM);
    if (scanner.take(/ *<= */y) === null) throw scanner.unexpected('"<="', SUM_FORM);
    const { max: limit } = makeRange(written, parseTerm(scanner, scope));
    const end = scanner.offset;

    const name = `sum(${written.text})`;
    const bounded = this.#withSum(block, scope, {
      name,
      offset: this.#offset,
      limit,
      allowanceSlot: this.#newSlot(),
    });

    if (!bounded.alternatives.some((items, index) => items !== block.alternatives[index]))
      throw scanner.error('its names never occur together in one block', SUM_FORM, this.#offset);
    scanner.offset = end;
    return bounded;
  }
}

/** Reads `sum(…)<=LIMIT`, and returns the block with that limit added. */
export function parseSum(scanner: Scanner, block: BlockItem, scope: Scope, newSlot: () => number): BlockItem {
  return new SumParser(scanner, newSlot).parse(block, scope);
}
