import { compareOrdered } from './ordered.ts';
import type { Outcome } from './outcome.ts';
import { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import { bomLength, CHUNK_BYTES, commonPrefixLength, type Source, type Span, wholeOf } from './source.ts';
import type { Steps } from './steps.ts';
import { compareUnordered } from './unordered.ts';

/** A gap and token longer than this together are not held in memory. */
export const LONG_BYTES = CHUNK_BYTES / 4;

/** The parts of the answer and the output that the rules read. */
export interface Texts {
  readonly expected: Span;
  readonly actual: Span;
}

export function textsOf(expected: Source, actual: Source, { skipsBomOf }: Rules): Texts {
  return {
    expected: {
      source: expected,
      start: skipsBomOf === 'both' ? bomLength(expected) : 0,
      end: expected.sizeBytes,
    },
    actual: {
      source: actual,
      start: skipsBomOf === 'neither' ? 0 : bomLength(actual),
      end: actual.sizeBytes,
    },
  };
}

/** Not so where the answer itself must be checked, or where only the output loses its BOM. */
export function acceptsIdentical(expected: Source, { answer, skipsBomOf }: Rules): boolean {
  return answer === null && (skipsBomOf !== 'output' || bomLength(expected) === 0);
}

export function* decide({ expected, actual }: Texts, rules: Rules, longBytes: number): Steps<Outcome> {
  if (expected.end === actual.end && acceptsIdentical(expected.source, rules)) {
    const sameBytes = yield* commonPrefixLength(wholeOf(expected.source), wholeOf(actual.source));
    if (sameBytes === expected.end) return { kind: 'equal' };
  }
  const read = (text: Span): Reader => new Reader(text, rules, longBytes);
  if (rules.unordered !== null) return yield* compareUnordered(expected, actual, rules, read);
  const answer = read(expected);
  if (rules.answer === null || rules.answer.tokens === 'all')
    return yield* compareOrdered(answer, read(actual), rules);

  yield* answer.fetch();
  const token = answer.tokenSpan();
  if (answer.isAtEnd) return { kind: 'bad-answer', token, isSurplus: false };
  if (rules.answer.tokens === 'only-one') {
    answer.moveTo(answer.tokenEnd);
    yield* answer.fetch();
    if (!answer.isAtEnd) return { kind: 'bad-answer', token: answer.tokenSpan(), isSurplus: true };
  }
  return yield* compareOrdered(read({ ...expected, end: token.end }), read(actual), rules);
}
