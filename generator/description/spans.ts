// The values that a set and conditions leave of a range. They are exact once the variables are known, and before
// that they may be too wide but never too narrow.
import { greatest, least } from '../whole.ts';
import {
  boundRange,
  boundTerm,
  divideDown,
  type Interval,
  intersect,
  isEmpty,
  type Variables,
} from './evaluate.ts';
import type { Condition, Values } from './syntax.ts';

/** Intervals in rising order, which are not empty and do not overlap. */
export type Spans = readonly Interval[];

const EMPTY: Interval = { low: 1n, high: 0n };

function negate({ low, high }: Interval): Interval {
  return { low: -high, high: -low };
}

/** The values of the span for which `coefficient * value <= bound` can hold. */
function keepAtMost(span: Interval, coefficient: Interval, bound: bigint): Interval {
  if (coefficient.high < 0n) return negate(keepAtMost(negate(span), negate(coefficient), bound));
  if (coefficient.low <= 0n) return coefficient.low === coefficient.high && bound < 0n ? EMPTY : span;
  const most = divideDown(bound, bound < 0n ? coefficient.high : coefficient.low);
  return { low: span.low, high: least(span.high, most) };
}

function applyCondition(spans: Spans, condition: Condition, variables: Variables): Spans {
  const coefficient = boundTerm(condition.coefficient, variables);
  const bound = boundTerm(condition.bound, variables);
  const isKnown = coefficient.low === coefficient.high && bound.low === bound.high;
  if (condition.comparator === '!=' && !isKnown) return spans;

  const kept: Interval[] = [];
  const keep = (span: Interval): unknown => isEmpty(span) || kept.push(span);
  for (const span of spans) {
    const atMost = keepAtMost(span, coefficient, bound.high);
    const met = condition.comparator === '<=' ? atMost : keepAtMost(atMost, negate(coefficient), -bound.low);
    if (condition.comparator !== '!=') keep(met);
    else if (isEmpty(met)) keep(span);
    else {
      keep({ low: span.low, high: met.low - 1n });
      keep({ low: met.high + 1n, high: span.high });
    }
  }
  return kept;
}

export function applyConditions(spans: Spans, conditions: readonly Condition[], variables: Variables): Spans {
  return conditions.reduce((left, condition) => applyCondition(left, condition, variables), spans);
}

export function clipSpans(spans: Spans, within: Interval): Spans {
  return spans.map((span) => intersect(span, within)).filter((span) => !isEmpty(span));
}

function mergeSpans(intervals: Spans): Spans {
  const merged: Interval[] = [];
  for (const span of intervals.toSorted((left, right) => Number(left.low - right.low))) {
    const last = merged.at(-1);
    if (last === undefined || span.low > last.high) merged.push(span);
    else merged[merged.length - 1] = { low: last.low, high: greatest(last.high, span.high) };
  }
  return merged;
}

export function listSpans({ range, parts, conditions = [] }: Values, variables: Variables): Spans {
  const whole = boundRange(range, variables);
  if (isEmpty(whole)) return [];
  const partSpans = parts?.map((part) => boundRange(part, variables));
  const spans = partSpans === undefined ? [whole] : mergeSpans(clipSpans(partSpans, whole));
  return applyConditions(spans, conditions, variables);
}

/** From the lowest value to the highest. */
export function coverSpans(spans: Spans): Interval {
  const [first = EMPTY] = spans;
  return { low: first.low, high: (spans.at(-1) ?? first).high };
}

export function countValues(spans: Spans): bigint {
  return spans.reduce((count, { low, high }) => count + high - low + 1n, 0n);
}

export function holdsValue(spans: Spans, value: bigint): boolean {
  return spans.some(({ low, high }) => low <= value && value <= high);
}

/** The value that has `rank` values below it. */
export function findByRank(spans: Spans, rank: bigint): bigint {
  let left = rank;
  for (const { low, high } of spans) {
    if (low + left <= high) return low + left;
    left -= high - low + 1n;
  }
  throw new RangeError(`No value has the rank ${rank}.`);
}
