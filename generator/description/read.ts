import { Components, EdgeSet } from '../graphs.ts';
import { END, type Entry, ITEM, type Whole } from '../record.ts';
import { rangeText } from './check.ts';
import { type Cursor, Mismatch, quoted } from './cursor.ts';
import { evaluate, formatNumber, type Interval, point, type Variables } from './evaluate.ts';
import { spanOf } from './obstacle.ts';
import {
  type BlockItem,
  type GraphItem,
  type Item,
  isFixed,
  type ListItem,
  type PermutationItem,
  type Range,
  type Term,
  type WordItem,
} from './syntax.ts';

const LIST: Entry = { kind: 'list', length: 0, sizeAt: null, verticesAt: null };

export function boundName(subject: string, bound: Term): string {
  return `${subject} = ${bound.text}`;
}

/** Reads an input as its description says, and throws a Mismatch where it cannot. */
export class Reader {
  readonly #cursor: Cursor;
  readonly #variables: Variables = [];
  readonly #totals: bigint[] = [];
  readonly reached = new Set<string>();
  /** The values in the order in which generate.ts draws them. A replay fills in their kinds and bounds. */
  readonly record: Entry[] | null;

  constructor(cursor: Cursor, record: Entry[] | null) {
    this.#cursor = cursor;
    this.record = record;
  }

  #mismatch(cause: string, isMalformed = false): Mismatch {
    return new Mismatch(this.#cursor.offset, cause, isMalformed);
  }

  #note(value: Whole): void {
    this.record?.push({ kind: 'integer', value, min: value, max: value });
  }

  #noteList(values: readonly Whole[]): void {
    if (this.record === null) return;
    this.record.push(LIST);
    for (const value of values) {
      this.record.push(ITEM);
      this.#note(value);
    }
    this.record.push(END);
  }

  #checkBounds(subject: string, value: Whole, range: Range, span: Interval, index?: number): void {
    if (value > span.low && value < span.high) return;
    const { places } = range.min;
    if (value < span.low || value > span.high) {
      const [side, term, bound] =
        value < span.low
          ? (['below', range.min, span.low] as const)
          : (['above', range.max, span.high] as const);
      const shown = formatNumber(bound, places);
      const name = index === undefined ? subject : `${subject}[${index + 1}]`;
      const limit = term.text === shown ? shown : `${term.text} = ${shown}`;
      throw this.#mismatch(`${name} = ${formatNumber(value, places)} is ${side} its bound of ${limit}`);
    }
    if (value <= span.low) this.reached.add(boundName(subject, range.min));
    if (value >= span.high) this.reached.add(boundName(subject, range.max));
  }

  #count(term: Term): number {
    const count = evaluate(term, this.#variables);
    if (count < 0n || count > Number.MAX_SAFE_INTEGER)
      throw this.#mismatch(`${term.text} = ${count} cannot be a count`, true);
    return Number(count);
  }

  readItems(items: readonly Item[]): void {
    for (const item of items) {
      if (item.kind === 'number') {
        const value = this.#cursor.number(item.name, item.range.min.places);
        this.#checkBounds(item.name, value, item.range, spanOf(item.range, this.#variables));
        this.#variables[item.slot] = point(BigInt(value));
        this.#note(value);
      } else if (item.kind === 'line-end') this.#cursor.endLine();
      else if (item.kind === 'word') this.#readWord(item);
      else if (item.kind === 'list') this.#readList(item);
      else if (item.kind === 'permutation') this.#readPermutation(item);
      else if (item.kind === 'graph') this.#readGraph(item);
      else if (item.kind === 'block') this.#readBlock(item);
      else if (item.kind === 'literal') this.#readLiteral(item.name);
    }
  }

  #readLiteral(literal: string): void {
    const token = this.#cursor.token(literal);
    if (token !== literal) throw this.#mismatch(`expected ${quoted(literal)}, found ${quoted(token)}`, true);
  }

  #checkLength({ name, length }: Pick<ListItem, 'name' | 'length'>, found: number): void {
    const span = spanOf(length, this.#variables);
    if (found < span.low || found > span.high) {
      const wanted = span.low === span.high ? span.low : `${span.low}..${span.high}`;
      const source = rangeText(length) === String(wanted) ? '' : `${rangeText(length)} = `;
      throw this.#mismatch(`${name} has length ${found}, not ${source}${wanted}`, isFixed(length));
    }
    if (isFixed(length)) return;
    this.#checkBounds(`the length of ${name}`, found, length, span);
    this.#note(found);
  }

  #readWord(item: WordItem): void {
    const { low, high } = spanOf(item.length, this.#variables);
    const isEmpty = high === 0n || (low <= 0n && !item.alphabet.includes(this.#cursor.peek()));
    this.#cursor.openLine();
    const letters = isEmpty ? [] : [...this.#cursor.token(item.name, item.alphabet.includes(' '))];
    const options = letters.map((letter) => item.alphabet.indexOf(letter));
    const stranger = letters[options.indexOf(-1)];
    if (stranger !== undefined)
      throw this.#mismatch(`${item.name} holds ${quoted(stranger)}, which is not among its characters`);
    this.#checkLength(item, letters.length);
    this.#noteList(options);
  }

  #readNumbers(
    item: ListItem | PermutationItem,
    places: number,
    check?: (value: Whole, index: number) => void,
  ): Whole[] {
    const cursor = this.#cursor;
    const length = isFixed(item.length) ? this.#count(item.length.min) : null;
    const values: Whole[] = [];
    const wanted = `a value of ${item.name}`;
    cursor.openLine();
    while (length === null ? cursor.peek() !== '' : values.length < length) {
      const value = cursor.number(wanted, places);
      check?.(value, values.length);
      values.push(value);
    }
    this.#checkLength(item, values.length);
    this.#noteList(values);
    return values;
  }

  #checkDistinct(name: string, values: readonly Whole[], places: number): void {
    const seen = new Set<string>();
    const repeated = values.find((value) => seen.size === seen.add(String(value)).size);
    if (repeated !== undefined)
      throw this.#mismatch(`${name} must be distinct, but holds ${formatNumber(repeated, places)} twice`);
  }

  #readList(item: ListItem): void {
    const { name, range } = item;
    const span = spanOf(range, this.#variables);
    const values = this.#readNumbers(item, range.min.places, (value, index) =>
      this.#checkBounds(name, value, range, span, index),
    );
    if (item.isDistinct) this.#checkDistinct(name, values, range.min.places);
    const fall = item.isSorted
      ? values.findIndex((value, index) => value < (values[index - 1] ?? value))
      : -1;
    if (fall >= 0)
      throw this.#mismatch(`${name} must be sorted, but ${name}[${fall + 1}] is below ${name}[${fall}]`);
  }

  #readPermutation(item: PermutationItem): void {
    const values = this.#readNumbers(item, 0);
    const stranger = values.find((value) => value < 1 || value > values.length);
    if (stranger !== undefined)
      throw this.#mismatch(
        `${item.name} must be a permutation of 1..${values.length}, but holds ${stranger}`,
      );
    this.#checkDistinct(item.name, values, 0);
  }

  #readVertex(vertexCount: number): number {
    const vertex = Number(this.#cursor.number('a vertex', 0));
    if (vertex < 1 || vertex > vertexCount)
      throw this.#mismatch(`vertex ${vertex} is outside 1..${vertexCount}`, true);
    this.#note(vertex - 1);
    return vertex - 1;
  }

  #readGraph(item: GraphItem): void {
    const vertexCount = this.#count(item.vertices);
    const edgeCount = item.edges === null ? vertexCount - 1 : this.#count(item.edges);
    if (edgeCount < (item.connected ? Math.max(0, vertexCount - 1) : 0))
      throw this.#mismatch(`${item.name} has too few edges to be connected`);
    const taken = new EdgeSet();
    const components = new Components(item.connected ? vertexCount : 0);
    this.#cursor.endLine();
    this.record?.push(LIST);
    for (let index = 0; index < edgeCount; index++) {
      this.record?.push(ITEM);
      const [from, to] = [this.#readVertex(vertexCount), this.#readVertex(vertexCount)];
      const fault = (kind: string): Mismatch =>
        this.#mismatch(`the edge ${from + 1} ${to + 1} of ${item.name} ${kind}`);
      if (!taken.add(from, to)) throw fault(from === to ? 'is a loop' : 'is repeated');
      if (item.connected && !components.join(from, to) && item.edges === null) throw fault('closes a cycle');
      this.readItems(item.extras);
      if (index === edgeCount - 1 && components.count > 1)
        throw this.#mismatch(`${item.name} is not connected`);
      this.#cursor.endLine();
    }
    this.record?.push(END);
  }

  /** The alternative that reads furthest, of those that end where a line does if any do. */
  #chooseAlternative({ alternatives }: BlockItem): readonly Item[] {
    if (alternatives.length === 1) return alternatives[0] as readonly Item[];
    const cursor = this.#cursor;
    const { offset, line } = cursor;
    const trial = new Reader(cursor, null);
    trial.#variables.push(...this.#variables);
    const trials = alternatives.map((items, index) => {
      try {
        trial.readItems(items);
        cursor.endLine();
        return { index, rank: cursor.isBetweenLines ? 2 : 1, end: cursor.offset };
      } catch (error) {
        if (error instanceof Mismatch) return { index, rank: 0, end: error.offset };
        throw error;
      } finally {
        Object.assign(cursor, { offset, line });
      }
    });
    const { index = 0 } =
      trials.sort((left, right) => right.rank - left.rank || right.end - left.end)[0] ?? {};
    this.#note(index);
    return alternatives[index] as readonly Item[];
  }

  #readBlock(block: BlockItem): void {
    const count = this.#count(block.count);
    const totals = this.#totals;
    for (const { allowanceSlot } of block.sums) totals[allowanceSlot] = 0n;
    // Whether the sums are spread: not spreading them allows every input.
    if (block.sums.length > 0) this.#note(0);
    this.record?.push(LIST);
    for (let index = 0; index < count; index++) {
      this.record?.push(ITEM);
      const items = this.#chooseAlternative(block);
      this.readItems(items);
      for (const item of items) {
        if (item.kind === 'share')
          totals[item.allowanceSlot] =
            (totals[item.allowanceSlot] ?? 0n) + evaluate(item.term, this.#variables);
      }
      if (index === count - 1) this.#checkSums(block);
      this.#cursor.endLine();
    }
    this.record?.push(END);
  }

  #checkSums({ sums }: BlockItem): void {
    for (const { name, limit, allowanceSlot } of sums) {
      const total = this.#totals[allowanceSlot] ?? 0n;
      const span = { low: total - 1n, high: evaluate(limit, this.#variables) };
      this.#checkBounds(name, total, { min: limit, max: limit }, span);
    }
  }
}
