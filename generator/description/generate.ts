import type { Draw, Size } from '../../model/draw.ts';
import type { Edge } from '../sources/source.ts';
import { compareWholes, greatest, least, type Whole } from '../whole.ts';
import { makeTooLargeError } from './check.ts';
import { divideDown, evaluate, formatNumber, type Interval, point, type Variables } from './evaluate.ts';
import { Lookahead } from './lookahead.ts';
import { boundLength, boundRange } from './obstacle.ts';
import { listParents } from './parents.ts';
import {
  allItems,
  type BlockItem,
  DESCRIPTION_LIMITS,
  type Description,
  type GraphItem,
  type Item,
  isFixed,
  type ListItem,
  listLengthTerms,
  listOuterSlots,
  listSlots,
  type NumberItem,
  type Term,
} from './syntax.ts';
import { createDrawer, isPlain, makeDistinct } from './values.ts';

/** What all the inputs of one description share. */
interface Preparation {
  readonly description: Description;
  readonly variables: Variables;
  readonly lookahead: Lookahead;
  /** The slots of the numbers that some length depends on. */
  readonly sizeSlots: ReadonlySet<number>;
  /** The slots of the numbers that some later item depends on. */
  readonly usedSlots: ReadonlySet<number>;
}

/** Draws and prints one input. read.ts records draws in the same order, so the two must change together. */
class Writer {
  readonly #shared: Preparation;
  readonly #variables: Variables;
  readonly #draw: Draw;
  readonly #sizes: (Size | undefined)[] = [];
  /** What the current repetition added to each sum, by the sum's slot. */
  readonly #shares: bigint[] = [];
  readonly #lines: string[] = [];
  /** Null between lines. */
  #line: string | null = null;
  #valueCount = 0;

  constructor(shared: Preparation, draw: Draw) {
    this.#shared = shared;
    this.#variables = shared.variables;
    this.#draw = draw;
  }

  write(): string {
    this.#writeItems(this.#shared.description.items);
    this.#endLine();
    return this.#lines.length === 0 ? '' : `${this.#lines.join('\n')}\n`;
  }

  #print(text: string): void {
    this.#line = this.#line && text ? `${this.#line} ${text}` : this.#line || text;
  }

  #endLine(): void {
    if (this.#line !== null) this.#lines.push(this.#line);
    this.#line = null;
  }

  #writeItems(items: readonly Item[]): void {
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as Item;
      if (item.kind === 'number') this.#print(this.#drawNumber(item, items, index));
      else if (item.kind === 'line-end') this.#endLine();
      else if (item.kind === 'block') this.#writeBlock(item);
      else if (item.kind === 'graph') this.#writeGraph(item);
      else if (item.kind === 'share') this.#shares[item.allowanceSlot] = evaluate(item.term, this.#variables);
      else this.#print(this.#drawText(item));
    }
  }

  /** Returns the range, or rejects the input if it is empty. */
  #requireNonEmpty(span: Interval | null): Interval {
    return span === null || span.low > span.high ? this.#draw.reject() : span;
  }

  #drawNumber(item: NumberItem, items: readonly Item[], index: number): string {
    const { lookahead, sizeSlots, usedSlots } = this.#shared;
    const isUsed = usedSlots.has(item.slot);
    const span = this.#requireNonEmpty(
      isUsed ? lookahead.findPossibleRange(items, index) : boundRange(item.range, this.#variables),
    );

    const isSize = sizeSlots.has(item.slot) && span.low >= 0n && isPlain(span);
    const size = isSize ? this.#draw.size(Number(span.low), Number(span.high)) : undefined;
    const value = size?.value ?? createDrawer(this.#draw, span)();

    this.#sizes[item.slot] = size;
    if (isUsed) this.#variables[item.slot] = point(BigInt(value));
    return item.measures === undefined ? formatNumber(value, item.range.min.places) : '';
  }

  /** Reuses the drawn size if the term is just its name, so that the shrinker knows which lists share it. */
  #resolveSize(term: Term): Size {
    const { expression } = term;
    const drawn = expression.kind === 'variable' ? this.#sizes[expression.slot] : undefined;
    const size = drawn ?? { value: Number(evaluate(term, this.#variables)) };
    return size.value < 0 ? this.#draw.reject() : size;
  }

  /** Adds the size to the count of values, and throws if the input is growing far past the limit. */
  #countValues(size: Size): Size {
    this.#valueCount += size.value;
    if (this.#valueCount > 2 * DESCRIPTION_LIMITS.values) throw makeTooLargeError(this.#shared.description);
    return size;
  }

  #drawText(item: Item): string {
    if (!('length' in item)) return item.name;
    const draw = this.#draw;
    const { low, high } = this.#requireNonEmpty(boundLength(item, this.#variables));
    const size = this.#countValues(
      isFixed(item.length) ? this.#resolveSize(item.length.min) : draw.size(Number(low), Number(high)),
    );

    if (item.kind === 'word') return draw.list(size, () => draw.pick(item.alphabet)).join('');
    if (item.kind === 'list') return this.#drawList(item, size);
    return draw
      .permutation(size)
      .map((rank) => rank + 1)
      .join(' ');
  }

  #drawList(item: ListItem, size: Size): string {
    const span = boundRange(item.range, this.#variables);
    const drawn = this.#draw.list(size, createDrawer(this.#draw, span));
    const values: Whole[] = item.isDistinct ? makeDistinct(drawn, span.high) : drawn;
    if (item.isSorted) values.sort(compareWholes);
    const { places } = item.range.min;
    return (places === 0 ? values : values.map((value) => formatNumber(value, places))).join(' ');
  }

  #writeGraph(item: GraphItem): void {
    const vertices = this.#resolveSize(item.vertices);
    if (item.isParentList) {
      this.#print(
        listParents(this.#draw.tree(this.#countValues(vertices), (from, to): Edge => [from, to])).join(' '),
      );
      return;
    }

    const writeEdge = (from: number, to: number): void => {
      this.#print(`${from + 1} ${to + 1}`);
      this.#writeItems(item.extras);
      this.#endLine();
    };

    this.#endLine();
    if (item.edges === null) this.#draw.tree(this.#countValues(vertices), writeEdge);
    else
      this.#draw.graph(
        { vertices, edges: this.#countValues(this.#resolveSize(item.edges)), connected: item.connected },
        writeEdge,
      );
  }

  #drawAlternative({ alternatives }: BlockItem): readonly Item[] {
    if (alternatives.length === 1) return alternatives[0] as readonly Item[];
    const isPossible = (items: readonly Item[]): boolean => this.#shared.lookahead.isPossible(items);
    const drawn = this.#draw.pick(alternatives);
    return isPossible(drawn) ? drawn : (alternatives.find(isPossible) ?? this.#draw.reject());
  }

  #writeBlock(block: BlockItem): void {
    const size = this.#countValues(this.#resolveSize(block.count));
    const count = BigInt(size.value || 1);

    // Without a cap, the first few repetitions would use up every sum. So half of the inputs limit each
    // repetition to twice the average.
    const isSpread = block.sums.length > 0 && this.#draw.boolean();
    const budgets = block.sums.map((sum) => {
      const left = evaluate(sum.limit, this.#variables);
      const reserve = this.#shared.lookahead.findSmallestShare(block, sum, count);
      const cap = isSpread ? greatest(reserve, divideDown(2n * left, count)) : null;
      return { slot: sum.allowanceSlot, totalSlot: sum.totalSlot, limit: left, left, reserve, cap };
    });

    this.#draw.list(size, (index: number): void => {
      // Each repetition may use what is left of a sum, minus the least that the later ones need.
      for (const { slot, left, reserve, cap } of budgets) {
        const allowance = left - reserve * (count - BigInt(index + 1));
        this.#variables[slot] = point(least(allowance, cap ?? allowance));
        this.#shares[slot] = 0n;
      }
      this.#writeItems(this.#drawAlternative(block));
      this.#endLine();
      for (const budget of budgets) budget.left -= this.#shares[budget.slot] as bigint;
    });

    for (const { totalSlot, limit, left } of budgets)
      if (totalSlot !== undefined) this.#variables[totalSlot] = point(limit - left);
    if (budgets.some(({ left }) => left < 0n)) this.#draw.reject();
  }
}

/** A generator of the inputs that the description allows. */
export function createDescriptionGenerator(description: Description): (draw: Draw) => string {
  const items = allItems(description.items);
  const variables: Variables = [];
  const shared: Preparation = {
    description,
    variables,
    lookahead: new Lookahead(variables),
    sizeSlots: new Set(items.flatMap(listLengthTerms).flatMap(({ expression }) => listSlots(expression))),
    usedSlots: new Set(items.flatMap((item) => listOuterSlots([item]))),
  };
  return (draw: Draw): string => new Writer(shared, draw).write();
}
