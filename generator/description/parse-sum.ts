import { UserError } from '../../model/error.ts';
import { makeRange, makeVariable, parseTerm, type Scope } from './parse-term.ts';
import type { Scanner } from './scanner.ts';
import { allItems, type BlockItem, type Item, isFixed, type Sum, type Term } from './syntax.ts';
import { measureWords } from './word-lengths.ts';

export const SUM_FORM =
  "Write it like t*(n:1..1000; a[n]:1..9) sum(n)<=2000 or t*(s[1..99]:'a-z') sum(|s|)<=2000.";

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

  #parseTermIn(scope: Scope): Term {
    this.#scanner.offset = this.#offset + 'sum('.length;
    // Only the block's own words are measured for a sum. Another word has a length here only if that is fixed.
    const hideLength = (item: Item): Item =>
      item.kind === 'word' && !isFixed(item.length)
        ? { kind: 'line-end', name: item.name, offset: item.offset }
        : item;
    return parseTerm(this.#scanner, scope.map(hideLength));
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
      limit: makeVariable(allowanceSlot, limit.places, limit.text),
      allowanceSlot: this.#newSlot(),
      totalSlot,
    };
    return [
      ...own.with(position, this.#withSum(inner, [...outer, ...own.slice(0, position)], part)),
      makeShare(makeVariable(totalSlot, limit.places, name)),
    ];
  }

  #withSum(block: BlockItem, scope: Scope, sum: Sum): BlockItem {
    const alternatives = block.alternatives.map((own) => this.#withShare(own, scope, sum));
    return { ...block, alternatives, sums: [...block.sums, sum] };
  }

  parse(bare: BlockItem, scope: Scope): BlockItem {
    const scanner = this.#scanner;
    const [block] = measureWords([bare], ({ name }) => this.#measured.includes(name)) as [BlockItem];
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
