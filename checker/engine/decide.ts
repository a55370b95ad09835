import type { Findings } from './findings.ts';
import { compareOrdered } from './ordered.ts';
import { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import { CHUNK_BYTES, measureBom, measureCommonPrefix, type Source, type Span, spanWhole } from './source.ts';
import type { Steps } from './steps.ts';
import { compareUnordered } from './unordered.ts';

/** A token is not held in memory if it is longer than this, counting the whitespace before it. */
export const LONG_BYTES = CHUNK_BYTES / 4;

/** The parts of the answer and the output that the rules read. */
export interface Texts {
  readonly expected: Span;
  readonly actual: Span;
}

/** Leaves out each byte order mark that the rules ignore. */
export function selectTexts(expected: Source, actual: Source, { skipsBomOf }: Rules): Texts {
  return {
    expected: {
      source: expected,
      start: skipsBomOf === 'both' ? measureBom(expected) : 0,
      end: expected.sizeBytes,
    },
    actual: {
      source: actual,
      start: skipsBomOf === 'neither' ? 0 : measureBom(actual),
      end: actual.sizeBytes,
    },
  };
}

/**
 * Whether an output with the answer's exact bytes is sure to pass. It is not if the answer's own format must
 * be checked, or if the answer starts with a BOM that only the output may drop.
 */
export function acceptsIdentical(expected: Source, { answer, skipsBomOf }: Rules): boolean {
  return answer === null && (skipsBomOf !== 'output' || measureBom(expected) === 0);
}

/** Compares the two texts in the way that the rules ask for, and returns what differs. */
export function* decide({ expected, actual }: Texts, rules: Rules, longBytes: number): Steps<Findings> {
  if (expected.end === actual.end && acceptsIdentical(expected.source, rules)) {
    const sameBytes = yield* measureCommonPrefix(spanWhole(expected.source), spanWhole(actual.source));
    if (sameBytes === expected.end) return { kind: 'equal' };
  }

  const read = (text: Span): Reader => new Reader(text, rules, longBytes);
  if (rules.unordered !== null) return yield* compareUnordered(expected, actual, rules, read);

  const answer = read(expected);
  if (rules.answer === null || rules.answer.tokens === 'all')
    return yield* compareOrdered(answer, read(actual), rules);

  // This checker reads only the first token of the answer.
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
