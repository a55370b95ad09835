import type { Size } from '../../model/draw.ts';
import { type BulkDraw, shapeTree } from '../draw.ts';
import { compareWholes, greatest, least } from '../whole.ts';
import { Bounds, SlotBounds } from './bounds.ts';
import { drawBalanced } from './brackets.ts';
import { makeTooLargeError } from './check.ts';
import { DistinctRows } from './distinct-rows.ts';
import { boundRange, divideDown, evaluate, type Interval, point, type Variables } from './evaluate.ts';
import { boundLength } from './obstacle.ts';
import { listParents } from './parents.ts';
import { type Preparation, prepare } from './preparation.ts';
import { Printer } from './printer.ts';
import { RuleDrawer } from './rule-drawer.ts';
import {
  type BlockItem,
  DESCRIPTION_LIMITS,
  type Description,
  type GraphItem,
  type Item,
  isFixed,
  type ListItem,
  listFirstLetters,
  type NumberItem,
  type PermutationItem,
  type Term,
  type WordItem,
} from './syntax.ts';
import { drawWithin, makeDistinct, sortValues } from './values.ts';

/** A typed array costs more to make than a shorter list takes to draw. */
const FEWEST_BULK_VALUES = 64;

/** Draws and prints one input. read.ts records draws in the same order, so the two must change together. */
class Writer {
  readonly #shared: Preparation;
  readonly #variables: Variables;
  readonly #draw: BulkDraw;
  readonly #sizes: (Size | undefined)[] = [];
  /** What the current repetition added to each sum, by the sum's slot. */
  readonly #shares: bigint[] = [];
  readonly #bounds = new SlotBounds();
  readonly #printer = new Printer();
  readonly #rules: RuleDrawer;
  /** By slot, the rows that a field helps to keep distinct. */
  readonly #rows: (DistinctRows | undefined)[] = [];
  #valueCount = 0;

  constructor(shared: Preparation, draw: BulkDraw) {
    this.#shared = shared;
    this.#variables = shared.variables;
    this.#draw = draw;
    this.#rules = new RuleDrawer(shared, draw);
  }

  write(): Buffer {
    this.#writeItems(this.#shared.description.items);
    return this.#printer.finish();
  }

  #writeItems(items: readonly Item[]): void {
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as Item;
      if (item.kind === 'number') this.#writeNumber(item, items, index);
      else if (item.kind === 'line-end') this.#printer.endLine();
      else if (item.kind === 'block') this.#writeBlock(item);
      else if (item.kind === 'graph') this.#writeGraph(item);
      else if (item.kind === 'share') this.#shares[item.allowanceSlot] = evaluate(item.term, this.#variables);
      else if ('length' in item) this.#writeSequence(item);
      else if (item.kind === 'collection') this.#rules.startCollection(item.slot);
      else this.#printer.printToken(item.name);
    }
  }

  /** Returns the range, or rejects the input if it is empty. */
  #requireNonEmpty(span: Interval | null): Interval {
    return span === null || span.low > span.high ? this.#draw.reject() : span;
  }

  #writeNumber(item: NumberItem, items: readonly Item[], index: number): void {
    const { slot, range } = item;
    if (this.#shared.isRuled[slot]) {
      this.#writeRuledNumber(item, items, index);
      return;
    }

    const isUsed = this.#shared.isUsed[slot];
    const span = isUsed
      ? this.#shared.lookahead.findPossibleRange(items, index)
      : boundRange(range, this.#variables);
    const bounds = this.#bounds.move(slot, this.#requireNonEmpty(span));

    const isSize = this.#shared.isSize[slot] && bounds.min >= 0 && bounds.isPlain;
    const size = isSize ? this.#draw.size(bounds.min, bounds.max) : undefined;
    const value = size?.value ?? drawWithin(this.#draw, bounds);

    this.#sizes[slot] = size;
    if (isUsed) this.#variables[slot] = point(BigInt(value));
    if (item.measures === undefined) this.#printer.printNumber(value, range.min.places);
  }

  #writeRuledNumber({ slot, range, measures }: NumberItem, items: readonly Item[], index: number): void {
    const value = this.#rules.drawNumber(items, index, this.#rows[slot]);
    const { size } = this.#rules;
    this.#sizes[slot] = size?.value === Number(value) ? size : undefined;
    this.#variables[slot] = point(value);
    if (measures === undefined) this.#printer.printNumber(value, range.min.places);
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

  #writeSequence(item: ListItem | WordItem | PermutationItem): void {
    const draw = this.#draw;
    const { low, high } = this.#requireNonEmpty(boundLength(item, this.#variables));
    const drawn = isFixed(item.length)
      ? this.#resolveSize(item.length.min)
      : draw.size(Number(low), Number(high));
    const size = this.#countValues(this.#mendLength(item, drawn, { low, high }));

    this.#printer.openLine();
    if (item.kind === 'word') this.#printer.printToken(this.#drawWord(item, size));
    else if (item.kind === 'list' && this.#shared.isRuled[item.slot]) this.#writeRuledList(item, size);
    else if (item.kind === 'list') this.#writeList(item, size);
    else for (const rank of draw.permutation(size)) this.#printer.printInteger(rank + item.firstLabel);
  }

  /** A balanced word has an even length, and a distinct row needs a length that is not used up. */
  #mendLength(item: ListItem | WordItem | PermutationItem, size: Size, lengths: Interval): Size {
    if (item.kind === 'word' && item.isBalanced && size.value % 2 === 1) return { value: size.value - 1 };
    const rows = item.kind === 'permutation' ? undefined : this.#rows[item.slot];
    if (rows === undefined) return size;

    const value = Number(rows.chooseValue(BigInt(size.value), [lengths]) ?? this.#draw.reject());
    return value === size.value ? size : { value };
  }

  #drawWord(item: WordItem, size: Size): string {
    const { slot, alphabet, isBalanced } = item;
    const draw = this.#draw;
    if (isBalanced) return drawBalanced(draw, size, alphabet);
    const firstLetters = listFirstLetters(item, size.value);
    const letters = draw.list(size, (index) => draw.pick(index === 0 ? firstLetters : alphabet));
    const rows = this.#rows[slot];
    if (rows === undefined) return letters.join('');

    const wanted = letters.map((letter) => BigInt(alphabet.indexOf(letter)));
    const digits = rows.chooseDigits(wanted, BigInt(alphabet.length)) ?? draw.reject();
    return digits.map((digit) => alphabet[Number(digit)]).join('');
  }

  #writeRuledList(item: ListItem, size: Size): void {
    let values = this.#rules.drawList(item, size);
    const rows = this.#rows[item.slot];
    if (rows !== undefined) {
      const { low, high } = boundRange(item.range, this.#variables);
      const wanted = values.map((value) => value - low);
      values = (rows.chooseDigits(wanted, high - low + 1n) ?? this.#draw.reject()).map(
        (digit) => digit + low,
      );
    }

    if (item.isSorted) values.sort(compareWholes);
    this.#rules.keepList(item, values);
    this.#printer.printNumbers(values, item.range.min.places);
  }

  #writeList(item: ListItem, size: Size): void {
    const bounds = new Bounds().moveTo(boundRange(item.range, this.#variables));
    if (size.value >= FEWEST_BULK_VALUES && bounds.isPlain && !item.isDistinct) {
      const values = this.#draw.integers(size, bounds.min, bounds.max);
      this.#printer.printNumbers(item.isSorted ? values.sort() : values, item.range.min.places);
      return;
    }

    const drawn = this.#draw.list(size, () => drawWithin(this.#draw, bounds));
    const distinct = item.isDistinct ? makeDistinct(drawn, bounds) : drawn;
    this.#printer.printNumbers(
      item.isSorted ? sortValues(distinct, bounds) : distinct,
      item.range.min.places,
    );
  }

  #writeGraph(item: GraphItem): void {
    const printer = this.#printer;
    const { firstLabel, rule, isAcyclic } = item;
    const vertices = this.#resolveSize(item.vertices);
    const shape =
      item.edges === null
        ? shapeTree(this.#countValues(vertices))
        : { vertices, edges: this.#countValues(this.#resolveSize(item.edges)), connected: item.connected };

    if (item.isParentList) {
      printer.openLine();
      printer.printNumbers(listParents(this.#draw.edges(shape), firstLabel), 0);
      return;
    }

    printer.endLine();
    if (
      shape.edges.value >= FEWEST_BULK_VALUES &&
      item.extras.length === 0 &&
      rule === 'simple' &&
      !isAcyclic
    ) {
      printer.printEdges(this.#draw.edges(shape), firstLabel);
      return;
    }

    // No cycle forms if each edge leads to the end that comes later in one order of the vertices.
    const ranks = isAcyclic ? this.#draw.permutation(this.#countValues(vertices)) : null;
    this.#draw.graph(
      shape,
      (from, to): void => {
        const isTurned = ranks !== null && (ranks[from] as number) > (ranks[to] as number);
        printer.printInteger((isTurned ? to : from) + firstLabel);
        printer.printInteger((isTurned ? from : to) + firstLabel);
        this.#writeItems(item.extras);
        printer.endLine();
      },
      rule,
    );
  }

  #drawAlternative({ alternatives }: BlockItem): readonly Item[] {
    if (alternatives.length === 1) return alternatives[0] as readonly Item[];
    const isPossible = (items: readonly Item[]): boolean =>
      this.#shared.lookahead.isPossible(items) &&
      (!this.#shared.hasCollections || this.#rules.canServe(items));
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

    if (block.isInline) this.#printer.openLine();
    const rows = block.keySlots && new DistinctRows();
    for (const slot of block.keySlots ?? []) this.#rows[slot] = rows;

    this.#draw.list(size, (index: number): void => {
      // Each repetition may use what is left of a sum, minus the least that the later ones need.
      for (const { slot, left, reserve, cap } of budgets) {
        const allowance = left - reserve * (count - BigInt(index + 1));
        this.#variables[slot] = point(least(allowance, cap ?? allowance));
        this.#shares[slot] = 0n;
      }
      this.#writeItems(this.#drawAlternative(block));
      if (!block.isInline) this.#printer.endLine();
      rows?.endRow();
      for (const budget of budgets) budget.left -= this.#shares[budget.slot] as bigint;
    });

    for (const { totalSlot, limit, left } of budgets)
      if (totalSlot !== undefined) this.#variables[totalSlot] = point(limit - left);
    if (budgets.some(({ left }) => left < 0n)) this.#draw.reject();
  }
}

/** A generator of the inputs that the description allows, as bytes. */
export function createDescriptionWriter(description: Description): (draw: BulkDraw) => Buffer {
  const shared = prepare(description);
  return (draw: BulkDraw): Buffer => new Writer(shared, draw).write();
}

/** The same inputs as text. */
export function createDescriptionGenerator(description: Description): (draw: BulkDraw) => string {
  const write = createDescriptionWriter(description);
  return (draw: BulkDraw): string => write(draw).toString();
}
