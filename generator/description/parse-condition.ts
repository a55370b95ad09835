import { constant, makeRange, makeVariable, NAME, operate, parseTerm, type Scope } from './parse-term.ts';
import type { Scanner } from './scanner.ts';
import {
  type Condition,
  type Expression,
  INDEX_SLOT,
  type Item,
  isFixed,
  isFromCollection,
  type ListItem,
  listOuterSlots,
  listSlots,
  type Term,
} from './syntax.ts';

const FORM =
  'Write a condition with no spaces, after the values that it names, like u!=v, l<r or b[i]>=a[i].';
const SUM_FORM = 'Write it after its list, like a[n]:1..9 sum(a)<=100, with <, <=, =, >= or >.';
const COMPARATOR = /<=|>=|!=|==|[<>=]/y;
const ZERO = constant(0n);

/** `coefficient * value + rest`. */
interface Linear {
  readonly coefficient: Expression;
  readonly rest: Expression;
}

/** Whether the item here has a comparator outside all brackets. */
export function hasComparator({ text, offset }: Scanner): boolean {
  let depth = 0;
  for (const character of text.slice(offset)) {
    if (/[\s;:'"]/.test(character) || (depth === 0 && /[|)]/.test(character))) return false;
    if (depth === 0 && /[<>=]/.test(character)) return true;
    if (/[([]/.test(character)) depth++;
    if (/[)\]]/.test(character)) depth--;
  }
  return false;
}

function combine(operator: '+' | '-' | '*', left: Expression, right: Expression): Expression {
  // These shortcuts are taken once, and would otherwise be computed for every value.
  if (operator === '*' && (left === ZERO || right === ZERO)) return ZERO;
  if (operator !== '*' && right === ZERO) return left;
  return { kind: 'operation', operator, left, right };
}

/** Null unless the expression only adds to the slot's value, and multiplies it by other values. */
function splitLinear(expression: Expression, slot: number): Linear | null {
  if (!listSlots(expression).includes(slot)) return { coefficient: ZERO, rest: expression };
  if (expression.kind !== 'operation') return { coefficient: constant(1n), rest: ZERO };

  const { operator } = expression;
  const [left, right] = [splitLinear(expression.left, slot), splitLinear(expression.right, slot)];
  if (left === null || right === null) return null;
  if (operator === '+' || operator === '-')
    return {
      coefficient: combine(operator, left.coefficient, right.coefficient),
      rest: combine(operator, left.rest, right.rest),
    };

  const [factor, varying] = left.coefficient === ZERO ? [left, right] : [right, left];
  if (operator !== '*' || factor.coefficient !== ZERO) return null;
  return {
    coefficient: combine('*', factor.rest, varying.coefficient),
    rest: combine('*', factor.rest, varying.rest),
  };
}

/** A comparison with 0. */
interface Comparison extends Pick<Condition, 'text' | 'comparator'> {
  readonly difference: Expression;
}

/** Reads the comparator and the right side. The condition started at `offset`. */
function parseComparison(scanner: Scanner, scope: Scope, first: Term, offset: number): Comparison {
  const [written] = scanner.take(COMPARATOR) ?? [];
  if (written === undefined) throw scanner.unexpected('<, <=, =, !=, >= or >', FORM);
  const { min: left, max: right } = makeRange(first, parseTerm(scanner, scope));

  const { expression } = written.startsWith('>') ? operate('-', right, left) : operate('-', left, right);
  // Values are scaled to integers, so a strict comparison is a loose one with 1 added.
  const difference = written === '<' || written === '>' ? combine('+', expression, constant(1n)) : expression;
  const comparator = written === '!=' ? written : written.startsWith('=') ? '=' : '<=';
  return { text: scanner.text.slice(offset, scanner.offset), comparator, difference };
}

function solve(
  { text, comparator, difference }: Comparison,
  slot: number,
  named: readonly Term[],
): Condition | null {
  const linear = splitLinear(difference, slot);
  if (linear === null) return null;
  const makeTerm = (expression: Expression): Term => ({ expression, places: 0, text });
  const bound = makeTerm(combine('-', ZERO, linear.rest));
  return { text, comparator, coefficient: makeTerm(linear.coefficient), bound, named };
}

/** The index `i`, and the item at that index of each list, as numbers. */
function listElements(items: readonly Item[], offset: number): Item[] {
  const index = makeVariable(INDEX_SLOT, 0, 'i');
  const elements = items.flatMap((item): Item[] =>
    item.kind === 'list'
      ? [{ kind: 'number', name: `${item.name}[i]`, offset, slot: item.slot, range: item.range }]
      : [],
  );
  return [
    { kind: 'number', name: 'i', offset, slot: INDEX_SLOT, range: { min: index, max: index } },
    ...elements,
  ];
}

/** Why the list cannot take a condition that names these lists, itself among them. Null if it can. */
function findListMistake(list: ListItem, lists: readonly ListItem[], items: readonly Item[]): string | null {
  if (list.isDistinct || list.isSorted || list.sumConditions !== undefined)
    return `${list.name} cannot have a condition on its items as well as distinct, sorted or a sum`;

  const [first = list] = lists;
  if (first === list) return null;
  if (lists.some(({ length }) => !isFixed(length) || length.min.text !== list.length.min.text))
    return 'the lists in a condition must have the same length';
  const reads = listOuterSlots([list]);
  const late = items.find(
    (item) => item.kind !== 'list' && 'slot' in item && item.slot > first.slot && reads.includes(item.slot),
  );
  return late === undefined
    ? null
    : `${late.name} must come before ${first.name}, as ${list.name} depends on both`;
}

/** Reads a condition, and adds it to the last of `items` that it names. */
export function addCondition(scanner: Scanner, outer: Scope, items: Item[]): void {
  if (scanner.peek(COMPARATOR) !== null) throw scanner.error('a condition cannot start with its sign', FORM);

  const { offset } = scanner;
  const isItemwise = scanner.peek(/[^\s;:]*\[i\]/y) !== null;
  const scope = [...outer, ...items, ...(isItemwise ? listElements(items, offset) : [])];
  const comparison = parseComparison(scanner, scope, parseTerm(scanner, scope), offset);
  const refuse = (cause: string): Error => scanner.error(cause, FORM, offset);

  const slots = listSlots(comparison.difference);
  const fields = items.filter((item) => 'slot' in item && slots.includes(item.slot));
  const target = fields.at(-1);
  if (target === undefined || !('range' in target) || isFromCollection(target))
    throw refuse(
      'the last value that a condition names must be a number or a list with a range, in the same block',
    );
  const lists = fields.filter((item) => item.kind === 'list');
  if (target.kind !== 'list' && (lists.length > 0 || slots.includes(INDEX_SLOT)))
    throw refuse(`${target.name} must come before the lists in this condition`);

  const named = scope.flatMap((item): Term[] => {
    if (!('slot' in item) || item.kind === 'list') return [];
    if (!slots.includes(item.slot) && (item.slot !== INDEX_SLOT || target.kind !== 'list')) return [];
    if (item.kind === 'number') return [makeVariable(item.slot, item.range.min.places, item.name)];
    return [makeVariable(item.slot, 0, `|${item.name}|`)];
  });
  const condition = solve(comparison, target.slot, named);
  if (condition === null)
    throw refuse(`${target.name} may only be added, subtracted, or multiplied by earlier values`);

  const bound = { ...target, conditions: [...(target.conditions ?? []), condition] };
  const mistake = bound.kind === 'list' ? findListMistake(bound, lists.with(-1, bound), items) : null;
  if (mistake !== null) throw refuse(mistake);
  items[items.indexOf(target)] = bound;
}

/** Reads `sum(a)<=LIMIT`, and adds it to the list at `position`. */
export function addListSum(scanner: Scanner, outer: Scope, items: Item[], position: number): void {
  const { offset } = scanner;
  const list = items[position] as ListItem;
  scanner.expect('sum(', SUM_FORM);
  const name = scanner.take(NAME)?.[0];
  if (name !== list.name) throw scanner.error(`a sum here must be that of ${list.name}`, SUM_FORM, offset);
  scanner.expect(')', SUM_FORM);

  const sum = makeVariable(list.slot, list.range.min.places, `sum(${name})`);
  const condition = solve(
    parseComparison(scanner, [...outer, ...items.slice(0, position)], sum, offset),
    list.slot,
    [],
  );
  if (condition === null || condition.comparator === '!=')
    throw scanner.error('a sum cannot take !=', SUM_FORM, offset);
  if (!isFixed(list.length) || list.parts !== undefined || list.conditions !== undefined)
    throw scanner.error(
      'a list with a sum needs one length, one range, and no condition on its items',
      SUM_FORM,
      offset,
    );
  items[position] = { ...list, sumConditions: [...(list.sumConditions ?? []), condition] };
}
