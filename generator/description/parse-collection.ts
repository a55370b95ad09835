import { constant, coverRanges, NAME, type Scope } from './parse-term.ts';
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
  readonly owner: Item[];
  readonly places: number;
  /** The range of each field that adds to it. */
  readonly addedRanges: Range[];
  /** Each `in` or `take` so far. Its range is widened in place, as a later alternative may add to the collection too. */
  readonly lookups: { readonly range: Range; readonly scope: Scope }[];
}

/** The range of a collection's values where the names in their own range are out of reach. */
function makeWidestRange(places: number): Range {
  const makeEnd = (value: bigint): Term => ({ expression: constant(value), places, text: String(value) });
  return { min: makeEnd(-DESCRIPTION_LIMITS.magnitude), max: makeEnd(DESCRIPTION_LIMITS.magnitude) };
}

/** A range that holds every value of the collection, and uses only the names in `scope`. */
function coverValues({ addedRanges, places }: Declared, scope: Scope): Range {
  const isInScope = (slot: number): boolean => scope.some((item) => 'slot' in item && item.slot === slot);
  const range = coverRanges(addedRanges);
  const isKnown = [range.min, range.max].every(({ expression }) => listSlots(expression).every(isInScope));
  return isKnown ? range : makeWidestRange(places);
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
      const start = { kind: 'collection', name, offset, slot } as const;
      declared = { start, owner, places: field.range.min.places, addedRanges: [], lookups: [] };
      owner.splice(owner === items ? items.indexOf(field) : owner.length, 0, declared.start);
      this.#declared.push(declared);
    }
    if (declared.places !== field.range.min.places)
      throw refuse(`all the values of ${name} must have the same decimal places`);

    declared.addedRanges.push(field.range);
    for (const { range, scope } of declared.lookups) Object.assign(range, coverValues(declared, scope));
    items[items.indexOf(field)] = { ...field, collection: { action, name, slot: declared.start.slot } };
  }

  /** Reads `in(S)` or `take(S)`. Null if neither is here. */
  parseValue(): Pick<Values, 'range' | 'collection'> | null {
    const { offset } = this.#scanner;
    if (this.#scanner.peek(/(in|take)\(/y) === null) return null;
    const action = this.#takeName('(') === 'in' ? 'in' : 'take';
    const name = this.#takeName(')');
    const declared = this.#find(name);
    if (declared === undefined)
      throw this.#scanner.error(`nothing is added to ${name} before this`, FORM, offset);

    // A number in an inner block is drawn anew in each repetition, so it says nothing of the values added before.
    const ownerDepth = this.#open.indexOf(declared.owner);
    const scope = this.#open.slice(0, ownerDepth + 1).flat();
    const range = { ...coverValues(declared, scope) };
    declared.lookups.push({ range, scope });
    return { range, collection: { action, name, slot: declared.start.slot } };
  }
}
