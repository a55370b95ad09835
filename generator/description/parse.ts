import { checkDescription } from './check.ts';
import { CollectionParser } from './parse-collection.ts';
import { addCondition, addListSum, hasComparator } from './parse-condition.ts';
import { parseDistinct } from './parse-distinct.ts';
import { ONE, parseField, parseKeywords, parseQuoted } from './parse-field.ts';
import { parseSum, SUM_FORM } from './parse-sum.ts';
import { parseCount, parseLabels, type Scope } from './parse-term.ts';
import { Scanner } from './scanner.ts';
import {
  type BlockItem,
  DESCRIPTION_LIMITS,
  type Description,
  INDEX_SLOT,
  type Item,
  isFixed,
  listUsedSlots,
  type Term,
} from './syntax.ts';
import { measureWords } from './word-lengths.ts';

const ITEM_FORM =
  "Write items like n:1..100, a[n]:-9..9, s[n]:'a-z' or n*(x:1..9), with spaces between them.";
const BLOCK_FORM = 'Write a block like m*(u:1..n v:1..n) or q*(1 i:1..n | 2 l:1..n r:l..n).';
const GRAPH_FORM = 'Write it like tree(n), parents(0..n-1), dag(n,m) or graph(n,m) connected w:1..9.';
const GRAPH_START = /(tree|parents|graph|digraph|dag|multigraph)\(/y;
const BARE_TOKEN = /[^\s;|)]+/y;
/** What a token without quotes cannot be. New forms must match it, or they would change what a stored description means. */
const NO_LITERAL = /\.\.|[:[\](,\s]|.[=<*]|^[=<]+\w|^(distinct|sorted|connected|permutation|tree|graph)$/;
const BLANKS = /[^\S\n]*/y;

/**
 * If the item here is a block, finds the bracket that opens its body: the last outermost one that starts the
 * item or follows `*`. Earlier brackets belong to the count, as in `(n-1)*(…)`.
 */
function findBlockBracket({ text, offset }: Scanner): number | null {
  let depth = 0;
  let bracket: number | null = null;
  for (const { 0: token, index } of text.slice(offset).matchAll(/'[^'\n]*'|"[^"\n]*"|./gs)) {
    if (depth === 0 && /^[\s;|)]/.test(token)) break;
    if (token === ')') depth--;
    if (token === '(' && depth++ === 0 && (index === 0 || text[offset + index - 1] === '*'))
      bracket = offset + index;
  }
  return bracket;
}

class Parser {
  readonly #scanner: Scanner;
  /** The items so far of each sequence that is being read, with the innermost last. */
  readonly #open: Item[][] = [];
  readonly #collections: CollectionParser;
  #slotCount = INDEX_SLOT + 1;
  #itemCount = 0;

  constructor(scanner: Scanner) {
    this.#scanner = scanner;
    this.#collections = new CollectionParser(scanner, this.#open);
  }

  /** Reads items up to the end, a `|` or a `)`. */
  sequence(outer: Scope, depth: number): Item[] {
    const scanner = this.#scanner;
    const items: Item[] = [];
    this.#open.push(items);
    for (scanner.take(BLANKS); scanner.peek(/[|)]|$/y) === null; scanner.take(BLANKS)) {
      if (scanner.take(/[;\n]/y) !== null) items.push({ kind: 'line-end', name: '', offset: scanner.offset });
      else if (scanner.peek(/sum\(/y) !== null) this.#addSum(outer, items);
      else this.#addItemOrRule(outer, items, depth);
    }
    this.#open.pop();
    return items;
  }

  /** A rule prints nothing, and changes one of the `items` before it. */
  #addItemOrRule(outer: Scope, items: Item[], depth: number): void {
    const scanner = this.#scanner;
    this.#countItem();
    const position = items.findLastIndex(({ kind }) => kind !== 'line-end');
    const last = items[position];

    if (last?.kind === 'block' && scanner.peek(/distinct(?![^\s;|()])/y) !== null)
      items[position] = parseDistinct(scanner, last);
    else if (scanner.peek(/add(New)?\(/y) !== null) this.#collections.addTo(items, this.#slotCount++);
    else if (hasComparator(scanner) && NO_LITERAL.test(scanner.peek(BARE_TOKEN)?.[0] ?? ''))
      addCondition(scanner, outer, items);
    else items.push(this.#item([...outer, ...items], depth));
    this.#expectItemEnd();
  }

  #expectItemEnd(): void {
    if (this.#scanner.peek(/[\s;|)]|$/y) === null)
      throw this.#scanner.unexpected('a space or the end of the line', ITEM_FORM);
  }

  #countItem(): void {
    const scanner = this.#scanner;
    if (++this.#itemCount > DESCRIPTION_LIMITS.items) {
      throw scanner.error(
        `it has more than ${DESCRIPTION_LIMITS.items} items`,
        'Use a list or a block, like a[300]:1..9.',
      );
    }
  }

  #item(scope: Scope, depth: number): Item {
    const scanner = this.#scanner;
    const item = this.#bareItem(scope, depth);
    this.#expectItemEnd();

    const isOpenEnded = 'length' in item && item.kind !== 'word' && !isFixed(item.length);
    if (isOpenEnded && scanner.peek(/[^\S\n]*([\n;|)]|$)/y) === null) {
      const cause = 'a list whose length is a range must end its line';
      throw scanner.error(cause, 'Put ; after it, or print its length, like n:1..9 a[n]:1..9.');
    }
    return item;
  }

  #bareItem(scope: Scope, depth: number): Item {
    const scanner = this.#scanner;
    if (scanner.peek(/[\p{L}_][\p{L}\d_]*[:[]/uy) !== null)
      return parseField(scanner, scope, this.#slotCount++, this.#collections);
    if (scanner.peek(/(in|take)\(/y) !== null)
      throw scanner.error(
        'a value from a collection is printed, and needs a name',
        'Write it like x:take(S). For a query that removes a value without printing it, write a generator.',
      );
    if (scanner.peek(GRAPH_START) !== null) return this.#graph(scope, depth);
    const bracket = findBlockBracket(scanner);
    return bracket === null ? this.#literal() : this.#block(bracket, scope, depth);
  }

  #literal(): Item {
    const scanner = this.#scanner;
    const { offset } = scanner;
    const quoted = parseQuoted(scanner);
    const name = quoted ?? scanner.take(BARE_TOKEN)?.[0] ?? '';

    if (quoted === null ? !NO_LITERAL.test(name) : !/\s/.test(name)) return { kind: 'literal', name, offset };
    throw scanner.error(
      `"${name}" is not an item here`,
      `${ITEM_FORM} Put a literal token in quotes.`,
      offset,
    );
  }

  #block(bracket: number, scope: Scope, depth: number): BlockItem {
    const scanner = this.#scanner;
    const { offset } = scanner;
    if (depth >= DESCRIPTION_LIMITS.depth) {
      throw scanner.error(`blocks nest more than ${DESCRIPTION_LIMITS.depth} deep`, BLOCK_FORM);
    }

    let count: Term = ONE;
    if (bracket > offset) {
      const head = new Scanner(scanner.text.slice(0, bracket - 1), scanner.origin);
      head.offset = offset;
      count = parseCount(head, scope);
      if (head.offset < bracket - 1)
        throw scanner.error('expected "*(" after the count', BLOCK_FORM, head.offset);
    }

    scanner.offset = bracket + 1;
    const alternatives: Item[][] = [];
    do {
      const items = this.sequence(scope, depth + 1);
      if (items.every(({ kind }) => kind === 'line-end')) throw scanner.unexpected('an item', BLOCK_FORM);
      alternatives.push(items);
    } while (scanner.skip('|'));
    scanner.expect(')', BLOCK_FORM);

    return { kind: 'block', name: `${count.text}*(…)`, offset, count, alternatives, sums: [] };
  }

  #graph(scope: Scope, depth: number): Item {
    const scanner = this.#scanner;
    const { offset } = scanner;
    const form = scanner.take(GRAPH_START)?.[1];
    const [isTree, isParentList] = [form === 'tree' || form === 'parents', form === 'parents'];
    const { count: vertices, firstLabel } = parseLabels(scanner, scope);
    if (!isTree) scanner.expect(',', GRAPH_FORM);
    const edges = isTree ? null : parseCount(scanner, scope);
    scanner.expect(')', GRAPH_FORM);

    const name = scanner.text.slice(offset, scanner.offset);
    const connected = parseKeywords(scanner, ['connected'], GRAPH_FORM).length > 0 || isTree;

    const extras: Item[] = [];
    while (!isParentList && scanner.take(/[^\S\n]+(?![\s;|)]|$|sum\()/y) !== null) {
      if (
        (findBlockBracket(scanner) !== null && !hasComparator(scanner)) ||
        scanner.peek(GRAPH_START) !== null
      ) {
        throw scanner.error(`this would be part of every edge of ${name}`, 'Put ; before it.');
      }
      this.#addItemOrRule(scope, extras, depth);
    }

    const rule = form === 'digraph' ? 'directed' : form === 'multigraph' ? 'multi' : 'simple';
    const traits = { firstLabel, rule, isAcyclic: form === 'dag', connected, isParentList } as const;
    return { ...traits, kind: 'graph', name, offset, vertices, edges, extras };
  }

  /** Reads a sum, and attaches it to the block or list that ends `items`. */
  #addSum(outer: Scope, items: Item[]): void {
    const scanner = this.#scanner;
    const position = items.findLastIndex(({ kind }) => kind !== 'line-end');
    const block = items[position];
    if (block?.kind === 'list') {
      addListSum(scanner, outer, items, position);
      this.#expectItemEnd();
      return;
    }

    if (block?.kind !== 'block') throw scanner.error('a sum must follow a block or a list', SUM_FORM);
    items[position] = parseSum(scanner, block, [...outer, ...items], () => this.#slotCount++);
  }
}

/**
 * Parses and checks a description. Throws a UserError if it has a mistake, or if no input can satisfy it.
 * `origin` names the flag or file that the text came from.
 */
export function parseDescription(text: string, origin = 'The input description'): Description {
  const scanner = new Scanner(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), origin);
  const { characters } = DESCRIPTION_LIMITS;
  if (scanner.text.length > characters) {
    throw scanner.error(
      `it is longer than ${characters} characters`,
      'Write a generator instead.',
      characters,
    );
  }

  const items = new Parser(scanner).sequence([], 0);
  if (scanner.peek(/\|[\p{L}\d_]+\|/uy) !== null)
    throw scanner.error(
      'an item cannot start with |',
      "Put the length in a range or in brackets, like t[1..|s|]:'a-z' or (|s|)*(x:1..9).",
    );
  if (scanner.offset < scanner.text.length) throw scanner.error('this is outside any block', BLOCK_FORM);
  if (items.every(({ kind }) => kind === 'line-end')) throw scanner.unexpected('an item', ITEM_FORM);

  const readSlots = listUsedSlots(items);
  const measured = measureWords(items, ({ slot }) => readSlots.includes(slot));
  return checkDescription({ text: scanner.text, origin, items: measured });
}
