import { constant, NAME, type Scope } from './parse-term.ts';
import type { Scanner } from './scanner.ts';
import {
  type CollectionItem,
  DESCRIPTION_LIMITS,
  type Item,
  listSlots,
  type Range,
  type Term,
  type Values,
} from './syntax.ts';

const FORM = 'Add to a collection first, like q*(ADD x:1..9 add(S,x) | DEL x:take(S) | ASK x:in(S)).';

interface Declared {
  readonly start: CollectionItem;
  /** The items of the sequence in which it starts. */
  readonly owner: readonly Item[];
  /** That of the first value to be added. */
  readonly range: Range;
}

/** The range of a collection's values where the names in their own range are out of reach. */
function makeWidestRange(places: number): Range {
  const makeEnd = (value: bigint): Term => ({ expression: constant(value), places, text: String(value) });
  return { min: makeEnd(-DESCRIPTION_LIMITS.magnitude), max: makeEnd(DESCRIPTION_LIMITS.magnitude) };
}

/** Reads the uses of collections. One starts just before the block, or else the list, that first adds to it. */
export class CollectionParser {
  readonly #scanner: Scanner;
  /** The items so far of each sequence that is being read, with the innermost last. */
  readonly #open: readonly Item[][];
  readonly #declared: Declared[] = [];

  constructor(scanner: Scanner, open: readonly Item[][]) {
    this.#scanner = scanner;
    this.#open = open;
  }

  #find(name: string): Declared | undefined {
    return this.#declared.findLast(
      ({ start, owner }) => start.name === name && this.#open.some((items) => items === owner),
    );
  }

  #takeName(after: string): string {
    const [name] = this.#scanner.take(NAME) ?? [];
    if (name === undefined) throw this.#scanner.unexpected('a name', FORM);
    this.#scanner.expect(after, FORM);
    return name;
  }

  /** Reads `add(S,x)` or `addNew(S,x)`, and notes it on that one of `items`. A new collection gets `slot`. */
  addTo(items: Item[], slot: number): void {
    const { offset } = this.#scanner;
    const refuse = (cause: string): Error => this.#scanner.error(cause, FORM, offset);
    const action = this.#takeName('(') === 'add' ? 'add' : 'addNew';
    const [name, fieldName] = [this.#takeName(','), this.#takeName(')')];

    const field = items.findLast((item) => item.name === fieldName && 'range' in item);
    if (field === undefined || !('range' in field))
      throw refuse(`${fieldName} is no number or list of this block`);
    if (field.collection !== undefined)
      throw refuse(`${fieldName} belongs to ${field.collection.name} already`);
    if (field.kind === 'list' && action === 'addNew')
      throw refuse('a list is added with add, and may be distinct');

    let declared = this.#find(name);
    if (declared === undefined) {
      const owner = (field.kind === 'number' && this.#open.at(-2)) || (this.#open.at(-1) as Item[]);
      declared = { start: { kind: 'collection', name, offset, slot }, owner, range: field.range };
      owner.splice(owner === items ? items.indexOf(field) : owner.length, 0, declared.start);
      this.#declared.push(declared);
    }
    if (declared.range.min.places !== field.range.min.places)
      throw refuse(`all the values of ${name} must have the same decimal places`);
    items[items.indexOf(field)] = { ...field, collection: { action, name, slot: declared.start.slot } };
  }

  /** Reads `in(S)` or `take(S)`. Null if neither is here. */
  parseValue(scope: Scope): Pick<Values, 'range' | 'collection'> | null {
    const { offset } = this.#scanner;
    if (this.#scanner.peek(/(in|take)\(/y) === null) return null;
    const action = this.#takeName('(') === 'in' ? 'in' : 'take';
    const name = this.#takeName(')');
    const declared = this.#find(name);
    if (declared === undefined)
      throw this.#scanner.error(`nothing is added to ${name} before this`, FORM, offset);

    const { min, max } = declared.range;
    const isInScope = (slot: number): boolean => scope.some((item) => 'slot' in item && item.slot === slot);
    const isKnown = [min, max].every(({ expression }) => listSlots(expression).every(isInScope));
    const range = isKnown ? declared.range : makeWidestRange(min.places);
    return { range, collection: { action, name, slot: declared.start.slot } };
  }
}
