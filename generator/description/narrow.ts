import { UserError } from '../../model/error.ts';
import { checkDescription } from './check.ts';
import { evaluate } from './evaluate.ts';
import { parseAlphabet } from './parse-field.ts';
import { findExtreme, parseLengthRange, parseRange, type Scope, withPlaces } from './parse-term.ts';
import { Scanner } from './scanner.ts';
import { allItems, type Description, type Item, isConstant, type Range, type Term } from './syntax.ts';

type Narrowing = Readonly<Record<string, string>>;

const FORM = "A group can only narrow: write a range inside the description's, like n: 1..8.";

/** Returns the tighter of the two bounds. It throws if both are constants and the asked one is the wider. */
function tightenBound(scanner: Scanner, operator: 'min' | 'max', wide: Term, asked: Term): Term {
  const narrow = withPlaces(asked, wide.places);
  if (narrow.places > wide.places)
    throw scanner.error('this has more decimal places than the description', FORM, 0);

  const tighter = findExtreme(operator, wide, narrow);
  if (!isConstant(tighter)) return tighter;
  if (evaluate(tighter, []) === evaluate(narrow, [])) return narrow;
  throw scanner.error(`${narrow.text} is past the description's bound of ${wide.text}`, FORM, 0);
}

function narrowRange(scanner: Scanner, wide: Range, asked: Range): Range {
  return {
    min: tightenBound(scanner, 'max', wide.min, asked.min),
    max: tightenBound(scanner, 'min', wide.max, asked.max),
  };
}

function narrowField(item: Item, scanner: Scanner, scope: Scope): Item {
  if ('range' in item)
    return { ...item, range: narrowRange(scanner, item.range, parseRange(scanner, scope)) };

  if (!('length' in item)) return item;
  const alphabet =
    item.kind === 'word' && !item.isBalanced && !item.isNumeral ? parseAlphabet(scanner) : null;
  if (item.kind !== 'word' || alphabet === null) {
    return { ...item, length: narrowRange(scanner, item.length, parseLengthRange(scanner, scope)) };
  }

  const allowed = new Set(item.alphabet);
  const invalid = alphabet.find((letter) => !allowed.has(letter));
  if (invalid === undefined) return { ...item, alphabet };
  throw scanner.error(`"${invalid}" is not among the description's characters`, FORM, 0);
}

function isField(item: Item): boolean {
  return 'range' in item || 'length' in item;
}

function narrowItems(items: readonly Item[], outer: Scope, narrowing: Narrowing): Item[] {
  return items.map((item, index): Item => {
    const scope = [...outer, ...items.slice(0, index)];
    const narrowInner = (inner: readonly Item[]): Item[] => narrowItems(inner, scope, narrowing);
    if (item.kind === 'block') return { ...item, alternatives: item.alternatives.map(narrowInner) };
    if (item.kind === 'graph') return { ...item, extras: narrowInner(item.extras) };

    const field = (item.kind === 'number' && item.measures) || item;
    if (!isField(field) || !Object.hasOwn(narrowing, field.name)) return item;

    const scanner = new Scanner(String(narrowing[field.name]).trim(), `The group's range for ${field.name}`);
    const narrowed = narrowField(field, scanner, scope);
    if (scanner.offset < scanner.text.length) throw scanner.unexpected('the end', FORM);
    if (narrowed.kind !== 'word') return narrowed;
    // If a hidden number before the word holds its length, that number gets the new range.
    if (item.kind === 'number') return { ...item, range: narrowed.length, measures: narrowed };
    const before = items[index - 1];
    const isMeasured = item.kind === 'word' && before?.kind === 'number' && before.measures !== undefined;
    return isMeasured ? { ...narrowed, length: item.length } : narrowed;
  });
}

/**
 * Applies a group's `narrowing`, which gives names a tighter range, or a word a tighter length or fewer
 * characters.
 */
export function narrowDescription(description: Description, narrowing: Narrowing): Description {
  const asked = Object.keys(narrowing);
  if (asked.length === 0) return description;

  const names = new Set(
    allItems(description.items)
      .filter(isField)
      .map(({ name }) => name),
  );
  const unknown = asked.find((name) => !names.has(name));
  if (unknown !== undefined) {
    throw new UserError(
      `A group narrows "${unknown}", which the input description does not have.`,
      `Use one of: ${[...names].join(', ')}.`,
    );
  }

  const origin = `${description.origin} with ${asked.map((name) => `${name}: ${narrowing[name]}`).join(', ')}`;
  return checkDescription({ ...description, origin, items: narrowItems(description.items, [], narrowing) });
}
