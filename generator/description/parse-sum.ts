import { UserError } from '../../model/error.ts';
import { parseTerm, rangeOf, type Scope } from './parse-term.ts';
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
  /** The words whose lengths it names. */
  readonly #measured: readonly string[];

  constructor(scanner: Scanner, newSlot: () => number) {
    this.#scanner = scanner;
    this.#newSlot = newSlot;
    this.#offset = scanner.offset;
    const [text = ''] = scanner.peek(/[^\s;]*/y) ?? [];
    this.#measured = text.match(/(?<=\|)[^|]+(?=\|)/g) ?? [];
  }

  /** Draws each such length as a number of its own, so that the sum can hold it back like any other. */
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

  #termIn(scope: Scope): Term {
    this.#scanner.offset = this.#offset + 'sum('.length;
    return parseTerm(this.#scanner, scope);
  }

  /** Null where the scope lacks a name of the sum. */
  #termIfIn(scope: Scope): Term | null {
    try {
      return this.#termIn(scope);
    } catch (error) {
      if (error instanceof UserError) return null;
      throw error;
    }
  }

  /** Ends an alternative with what it adds to the sum. Names in an inner block are added up by a sum of that block. */
  #withShare(own: readonly Item[], outer: Scope, sum: Sum): readonly Item[] {
    const { name, offset, allowanceSlot, limit } = sum;
    const shareOf = (term: Term): Item => ({ kind: 'share', name, offset, allowanceSlot, term });
    const scope = [...outer, ...own];
    const term = this.#termIfIn(scope);
    if (term !== null) return [...own, shareOf(rangeOf(term, limit).min)];
    const position = own.findLastIndex(
      (item) =>
        item.kind === 'block' &&
        this.#termIfIn([...outer, ...own.slice(0, own.indexOf(item)), ...allItems([item])]) !== null,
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
      shareOf(variable(totalSlot, limit.places, name)),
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
    const written = this.#termIn([...scope, ...allItems(own), ...own]);
    scanner.expect(')', SUM_FORM);
    if (scanner.take(/ *<= */y) === null) throw scanner.unexpected('"<="', SUM_FORM);
    const { max: limit } = rangeOf(written, parseTerm(scanner, scope));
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

/** The block, with the bound on a total that is written here. */
export function parseSum(scanner: Scanner, block: BlockItem, scope: Scope, newSlot: () => number): BlockItem {
  return new SumParser(scanner, newSlot).parse(block, scope);
}
