import type { Difference } from '../../model/comparison.ts';
import { NEWLINE } from '../engine/bytes.ts';
import type { Texts } from '../engine/decide.ts';
import type { Mismatch, Piece } from '../engine/findings.ts';
import type { Rules } from '../engine/rules.ts';
import { measureCommonPrefix, type Span, visitSpan } from '../engine/source.ts';
import type { Steps } from '../engine/steps.ts';
import { findJsonPath } from './json-path.ts';
import { findPosition, formatPosition } from './position.ts';
import { SHOWN_BYTES, showSpan } from './values.ts';

/** Where the first difference is, and what each text has there. A value is null if its text has ended. */
export interface FirstDifference {
  readonly location: string;
  readonly line: number;
  readonly offsets: Difference['offsets'];
  readonly expected: string | null;
  readonly actual: string | null;
}

/** Shown as the value of a text whose line has ended. */
export const LINE_END = '\\n';
const CONTEXT_BYTES = 12;

export function* locateDifference(mismatch: Mismatch, texts: Texts, rules: Rules): Steps<FirstDifference> {
  const { offset, ...values } = yield* (mismatch.part === 'gap' ? showGaps : showTokens)(mismatch, rules);
  const position = yield* findPosition(texts.actual, offset);
  const json =
    mismatch.part === 'gap' ? null : yield* findJsonPath(texts.expected, mismatch.expected.token.start);
  const location =
    json === null
      ? formatPosition(position)
      : `${json.isInLaterValue ? `line ${position.line}, ` : ''}${json.path}`;

  const { expected, actual } = mismatch;
  const offsets = {
    expected: expected.token.start + Math.max(0, offset - actual.token.start),
    actual: offset,
  };
  return { location, line: position.line, offsets, ...values };
}

type Values = Pick<FirstDifference, 'expected' | 'actual'> & { readonly offset: number };

function* showTokens({ part, expected, actual }: Mismatch, rules: Rules): Steps<Values> {
  const show = ({ token }: Piece, skippedBytes = 0): string | null =>
    isEmpty(token) ? null : showSpan(token, skippedBytes);
  if (part === 'line-end-in-answer')
    return { offset: actual.token.start, expected: LINE_END, actual: show(actual) };
  if (part === 'line-end-in-output')
    return { offset: actual.gap.start, expected: show(expected), actual: LINE_END };

  if (isEmpty(actual.token)) {
    const [, got] = yield* skipSharedLines(expected.gap, actual.gap);
    return { offset: got.start, expected: show(expected), actual: null };
  }

  const sharedBytes = yield* measureCommonPrefix(expected.token, actual.token, rules.ignoresCase);
  // A long token is shown from just before its first differing byte, and the position is that byte's.
  const isDeep = sharedBytes > SHOWN_BYTES - CONTEXT_BYTES;
  const skippedBytes = isDeep ? sharedBytes - CONTEXT_BYTES : 0;
  return {
    offset: actual.token.start + (isDeep ? sharedBytes : 0),
    expected: show(expected, skippedBytes),
    actual: show(actual, skippedBytes),
  };
}

/** The parts of two differing gaps that count under these rules. */
export function* findComparedGaps({ expected, actual }: Mismatch, { gaps }: Rules): Steps<[Span, Span]> {
  const isWholeGapRead = gaps === 'everything' || gaps === 'untrimmed' || gaps === 'any-line-ending';
  return isWholeGapRead ? [expected.gap, actual.gap] : yield* skipSharedLines(expected.gap, actual.gap);
}

/** Shows differing whitespace together with the token that follows it. */
function* showGaps(mismatch: Mismatch, rules: Rules): Steps<Values> {
  const { expected, actual } = mismatch;
  const [wanted, got] = yield* findComparedGaps(mismatch, rules);

  const sharedBytes = yield* measureCommonPrefix(wanted, got);
  const skippedBytes = Math.max(0, sharedBytes - CONTEXT_BYTES);
  const show = (gap: Span, { token }: Piece): string | null =>
    gap.start === token.end ? null : showSpan({ ...gap, end: token.end }, skippedBytes);
  return { offset: got.start + sharedBytes, expected: show(wanted, expected), actual: show(got, actual) };
}

function isEmpty({ start, end }: Span): boolean {
  return start === end;
}

/** Returns what is left of both gaps after the newlines that they have in common. */
function* skipSharedLines(left: Span, right: Span): Steps<[Span, Span]> {
  const { count: leftCount } = yield* skipLines(left, Number.POSITIVE_INFINITY);
  const { count, rest } = yield* skipLines(right, leftCount);
  return [(yield* skipLines(left, count)).rest, rest];
}

function* skipLines(gap: Span, maxLines: number): Steps<{ count: number; rest: Span }> {
  let count = 0;
  let { start } = gap;
  yield* visitSpan(gap, (chunk, offset) => {
    for (let index = 0; index < chunk.length && count < maxLines; index += 1) {
      if (chunk[index] !== NEWLINE) continue;
      count += 1;
      start = offset + index + 1;
    }
    return count >= maxLines;
  });
  return { count, rest: { ...gap, start } };
}
