import type { Difference } from '../../model/comparison.ts';
import { NEWLINE } from '../engine/bytes.ts';
import type { Texts } from '../engine/decide.ts';
import type { Mismatch, Piece } from '../engine/outcome.ts';
import type { Rules } from '../engine/rules.ts';
import { commonPrefixLength, type Span, visitSpan } from '../engine/source.ts';
import type { Steps } from '../engine/steps.ts';
import { jsonPathAt } from './json-path.ts';
import { formatPosition, positionOf } from './position.ts';
import { SHOWN_BYTES, showSpan } from './values.ts';

/** Where a difference is and what stands there. A value is null past the end. */
export interface Sighting {
  readonly location: string;
  readonly line: number;
  readonly offsets: Difference['offsets'];
  readonly expected: string | null;
  readonly actual: string | null;
}

/** How a side whose line has ended is shown. */
export const LINE_END = '\\n';
const CONTEXT_BYTES = 12;

export function* sight(mismatch: Mismatch, texts: Texts, rules: Rules): Steps<Sighting> {
  const { offset, ...values } = yield* (mismatch.part === 'gap' ? gapValues : tokenValues)(mismatch, rules);
  const position = yield* positionOf(texts.actual, offset);
  const json =
    mismatch.part === 'gap' ? null : yield* jsonPathAt(texts.expected, mismatch.expected.token.start);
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

type Values = Pick<Sighting, 'expected' | 'actual'> & { readonly offset: number };

function* tokenValues({ part, expected, actual }: Mismatch, rules: Rules): Steps<Values> {
  const show = ({ token }: Piece, skippedBytes = 0): string | null =>
    isEmpty(token) ? null : showSpan(token, skippedBytes);
  if (part === 'line-end-in-answer')
    return { offset: actual.token.start, expected: LINE_END, actual: show(actual) };
  if (part === 'line-end-in-output')
    return { offset: actual.gap.start, expected: show(expected), actual: LINE_END };
  if (isEmpty(actual.token)) {
    const [, got] = yield* pastSharedLines(expected.gap, actual.gap);
    return { offset: got.start, expected: show(expected), actual: null };
  }
  const sharedBytes = yield* commonPrefixLength(expected.token, actual.token, rules.ignoresCase);
  // A long token is shown, and placed, where it starts to differ.
  const isDeep = sharedBytes > SHOWN_BYTES - CONTEXT_BYTES;
  const skippedBytes = isDeep ? sharedBytes - CONTEXT_BYTES : 0;
  return {
    offset: actual.token.start + (isDeep ? sharedBytes : 0),
    expected: show(expected, skippedBytes),
    actual: show(actual, skippedBytes),
  };
}

/** Whitespace is shown with the token that follows it. */
function* gapValues({ expected, actual }: Mismatch, { gaps }: Rules): Steps<Values> {
  const isWholeGapRead = gaps === 'everything' || gaps === 'untrimmed' || gaps === 'any-line-ending';
  const [wanted, got] = isWholeGapRead
    ? [expected.gap, actual.gap]
    : yield* pastSharedLines(expected.gap, actual.gap);
  const sharedBytes = yield* commonPrefixLength(wanted, got);
  const skippedBytes = Math.max(0, sharedBytes - CONTEXT_BYTES);
  const show = (gap: Span, { token }: Piece): string | null =>
    gap.start === token.end ? null : showSpan({ ...gap, end: token.end }, skippedBytes);
  return { offset: got.start + sharedBytes, expected: show(wanted, expected), actual: show(got, actual) };
}

function isEmpty({ start, end }: Span): boolean {
  return start === end;
}

/** Both gaps, less as many line ends as both have. */
function* pastSharedLines(left: Span, right: Span): Steps<[Span, Span]> {
  const { count: leftCount } = yield* passLines(left, Number.POSITIVE_INFINITY);
  const { count, rest } = yield* passLines(right, leftCount);
  return [(yield* passLines(left, count)).rest, rest];
}

function* passLines(gap: Span, mostLines: number): Steps<{ count: number; rest: Span }> {
  let count = 0;
  let { start } = gap;
  yield* visitSpan(gap, (chunk, offset) => {
    for (let index = 0; index < chunk.length && count < mostLines; index += 1) {
      if (chunk[index] !== NEWLINE) continue;
      count += 1;
      start = offset + index + 1;
    }
    return count >= mostLines;
  });
  return { count, rest: { ...gap, start } };
}
