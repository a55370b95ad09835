import { UserError } from '../../model/error.ts';
import { clamp, type Whole } from '../record.ts';
import { DESCRIPTION_LIMITS, type Expression, type Operator, type Term } from './syntax.ts';

/** All the values that something may have. It is a point once they are known. */
export interface Interval {
  readonly low: bigint;
  readonly high: bigint;
}

/** By slot. */
export type Variables = Interval[];

// Far above any bound, yet small enough that towers of powers stay cheap.
const CEILING = 2n ** 512n;
const FLOOR = -CEILING;

export function point(value: bigint): Interval {
  return { low: value, high: value };
}

export function least(left: bigint, right: bigint): bigint {
  return left < right ? left : right;
}

export function greatest(left: bigint, right: bigint): bigint {
  return left > right ? left : right;
}

export function divideDown(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend % divisor !== 0n && dividend < 0n !== divisor < 0n ? quotient - 1n : quotient;
}

const OPERATIONS: Readonly<Record<Operator, (left: bigint, right: bigint) => bigint>> = {
  '+': (left, right): bigint => left + right,
  '-': (left, right): bigint => left - right,
  '*': (left, right): bigint => clamp(left * right, FLOOR, CEILING),
  '/': divideDown,
  '^': (base, exponent): bigint => clamp(base ** clamp(exponent, 0n, 512n + (exponent & 1n)), FLOOR, CEILING),
  min: least,
  max: greatest,
};

function magnitude({ low, high }: Interval): bigint {
  return greatest(-low, high);
}

function combine(operator: Operator, left: Interval, right: Interval): Interval {
  const apply = OPERATIONS[operator];
  const isRightKnown = right.low === right.high;
  if (isRightKnown && (operator === '/' ? right.low === 0n : operator === '^' && right.low < 0n)) {
    throw new UserError(
      `A bound of the input description ${operator === '/' ? 'divides by zero' : 'has a negative exponent'}.`,
      'Narrow the range of the name that it uses, or guard it like 100/max(1,n).',
    );
  }
  if (isRightKnown && left.low === left.high) return point(apply(left.low, right.low));
  // These two do not take their extremes at the corners.
  if (operator === '/' && right.low <= 0n && right.high >= 0n) {
    return { low: left.low >= 0n && right.low === 0n ? 0n : -magnitude(left), high: magnitude(left) };
  }
  if (operator === '^' && left.low < 0n) {
    const high = apply(magnitude(left), right.high);
    return { low: -high, high };
  }
  const corners = [
    apply(left.low, right.low),
    apply(left.low, right.high),
    apply(left.high, right.low),
    apply(left.high, right.high),
  ];
  return { low: corners.reduce(least), high: corners.reduce(greatest) };
}

function intervalOfExpression(expression: Expression, variables: Variables): Interval {
  if (expression.kind === 'constant') return point(expression.value);
  if (expression.kind === 'variable') return variables[expression.slot] as Interval;
  const left = intervalOfExpression(expression.left, variables);
  return combine(expression.operator, left, intervalOfExpression(expression.right, variables));
}

/** Holds every value that the term can have, and perhaps more. */
export function intervalOf(term: Term, variables: Variables): Interval {
  return intervalOfExpression(term.expression, variables);
}

const LOWEST_BOUND = -DESCRIPTION_LIMITS.magnitude;

/** For a term whose variables are all known. */
export function evaluate(term: Term, variables: Variables): bigint {
  const { low } = intervalOf(term, variables);
  if (low >= LOWEST_BOUND && low <= DESCRIPTION_LIMITS.magnitude) return low;
  throw new UserError(
    `The bound ${term.text} of the input description has more than 38 digits.`,
    "Describe a longer number as a word, like s[1..100]:'0-9'.",
  );
}

/** `value` counts the last of `places` decimal places. */
export function formatNumber(value: Whole, places: number): string {
  if (places === 0) return String(value);
  const digits = String(value < 0 ? -value : value).padStart(places + 1, '0');
  return `${value < 0 ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}
