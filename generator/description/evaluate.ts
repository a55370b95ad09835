import { UserError } from '../../model/error.ts';
import { clamp, greatest, least, type Whole } from '../whole.ts';
import { DESCRIPTION_LIMITS, type Expression, type Operator, type Range, type Term } from './syntax.ts';

/** The range in which a value lies. Once the value is known, `low` equals `high`. */
export interface Interval {
  readonly low: bigint;
  readonly high: bigint;
}

/** The range of each variable, indexed by its slot. */
export type Variables = Interval[];

// Results are clamped to this. It is far above any real bound, yet keeps towers of powers cheap to compute.
const CEILING = 2n ** 512n;
const FLOOR = -CEILING;

export function point(value: bigint): Interval {
  return { low: value, high: value };
}

export function isEmpty({ low, high }: Interval): boolean {
  return low > high;
}

export function intersect(left: Interval, right: Interval): Interval {
  return { low: greatest(left.low, right.low), high: least(left.high, right.high) };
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

function largestMagnitude({ low, high }: Interval): bigint {
  return greatest(-low, high);
}

/** Interval arithmetic: a range that holds every result of the operator on values from the two ranges. */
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

  // In these two cases the extremes do not come from the ends of the ranges, so use a wider bound that is
  // safe.
  if (operator === '/' && right.low <= 0n && right.high >= 0n) {
    return {
      low: left.low >= 0n && right.low === 0n ? 0n : -largestMagnitude(left),
      high: largestMagnitude(left),
    };
  }
  if (operator === '^' && left.low < 0n) {
    const high = apply(largestMagnitude(left), right.high);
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

function boundExpression(expression: Expression, variables: Variables): Interval {
  if (expression.kind === 'constant') return point(expression.value);
  if (expression.kind === 'variable') return variables[expression.slot] as Interval;
  const left = boundExpression(expression.left, variables);
  return combine(expression.operator, left, boundExpression(expression.right, variables));
}

/** Returns a range that holds every value that the term can have. It may be wider than needed. */
export function boundTerm(term: Term, variables: Variables): Interval {
  return boundExpression(term.expression, variables);
}

/** The widest that the range can be: from its lowest start to its highest end. It is empty if low > high. */
export function boundRange(range: Range, variables: Variables): Interval {
  return { low: boundTerm(range.min, variables).low, high: boundTerm(range.max, variables).high };
}

const LOWEST_BOUND = -DESCRIPTION_LIMITS.magnitude;

/** Computes a term whose variables are all known. */
export function evaluate(term: Term, variables: Variables): bigint {
  const { low } = boundTerm(term, variables);
  if (low >= LOWEST_BOUND && low <= DESCRIPTION_LIMITS.magnitude) return low;
  throw new UserError(
    `The bound ${term.text} of the input description has more than 38 digits.`,
    "Describe a longer number as a word, like s[1..100]:'0-9'.",
  );
}

/** Prints a scaled integer as a decimal: 125 with 2 places is 1.25. */
export function formatNumber(value: Whole, places: number): string {
  if (places === 0) return String(value);
  const digits = String(value < 0 ? -value : value).padStart(places + 1, '0');
  return `${value < 0 ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}
