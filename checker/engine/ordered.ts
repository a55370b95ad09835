import { hasShape } from './answer-shape.ts';
import { SPACE_BYTE, WORD_BYTE } from './bytes.ts';
import { gapsAgree, haveSameBytes } from './gaps.ts';
import type { Outcome } from './outcome.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import { skim } from './skim.ts';
import type { Steps } from './steps.ts';
import { Tally } from './tally.ts';
import { WORD } from './token.ts';

const PAIRS_PER_STEP = 1024;

/** Walks two texts side by side, a piece at a time. */
export function* compareOrdered(expected: Reader, actual: Reader, rules: Rules): Steps<Outcome> {
  const tally = new Tally(rules.numbers);
  for (;;) {
    yield* expected.fetch();
    yield* actual.fetch();
    if (rules.answer === null) skipIdentical(expected, actual, rules.classes);
    const outcome = comparePairs(expected, actual, rules, tally);
    if (outcome !== null) return outcome;
    yield;
  }
}

/** Null if there is more to do. */
function comparePairs(expected: Reader, actual: Reader, rules: Rules, tally: Tally): Outcome | null {
  const { gaps, answer, ignoresCase, numbers: matcher } = rules;
  for (let pair = 0; pair < PAIRS_PER_STEP && expected.load() && actual.load(); pair += 1) {
    if (expected.isAtEnd && actual.isAtEnd) {
      if (!gapsAgree(gaps, expected, actual)) tally.add('gap', expected, actual);
      return tally.outcome();
    }
    if (answer !== null && !expected.isAtEnd && !hasShape(expected, answer.shape))
      return { kind: 'bad-answer', token: expected.tokenSpan(), isSurplus: false };
    const areNumbers = matcher !== null && expected.form !== WORD && actual.form !== WORD;
    if (!(areNumbers ? matcher.matches(expected, actual) : wordsAgree(expected, actual, ignoresCase))) {
      passMismatch(expected, actual, rules, tally);
      continue;
    }
    if (!gapsAgree(gaps, expected, actual)) tally.add('gap', expected, actual);
    expected.moveTo(expected.tokenEnd);
    actual.moveTo(actual.tokenEnd);
    if (areNumbers) skim(expected, actual, rules, matcher.allowedUnits);
  }
  return null;
}

function wordsAgree(expected: Reader, actual: Reader, ignoresCase: boolean): boolean {
  const expectedStart = expected.significantStart();
  const actualStart = actual.significantStart();
  const length = expected.tokenEnd - expectedStart;
  return (
    length === actual.tokenEnd - actualStart &&
    haveSameBytes(expected, expectedStart, actual, actualStart, length, ignoresCase)
  );
}

/** A side whose line has ended waits for the other, so that one missing token is not counted on every later line. */
function passMismatch(expected: Reader, actual: Reader, { gaps }: Rules, tally: Tally): void {
  const keepsLines = gaps !== 'nothing' && gaps !== 'presence' && !expected.isAtEnd && !actual.isAtEnd;
  const expectedWaits = keepsLines && expected.newlineCount > 0 && actual.newlineCount === 0;
  const actualWaits = keepsLines && actual.newlineCount > 0 && expected.newlineCount === 0;
  tally.add(
    expectedWaits ? 'line-end-in-answer' : actualWaits ? 'line-end-in-output' : 'token',
    expected,
    actual,
  );
  if (!expectedWaits && !expected.isAtEnd) expected.moveTo(expected.tokenEnd);
  if (!actualWaits && !actual.isAtEnd) actual.moveTo(actual.tokenEnd);
}

/** If the two windows go on alike, jumps to the end of the last whole token in them. */
function skipIdentical(expected: Reader, actual: Reader, classes: Uint8Array): void {
  if (expected.long !== null || actual.long !== null) return;
  const { window, gapStart } = expected;
  let length = Math.min(expected.windowEnd - gapStart, actual.windowEnd - actual.gapStart);
  if (
    window.compare(actual.window, actual.gapStart, actual.gapStart + length, gapStart, gapStart + length) !==
    0
  )
    return;
  for (length -= 1; length > 0; length -= 1) {
    const index = gapStart + length;
    if (
      classes[window[index] as number] !== WORD_BYTE &&
      classes[window[index - 1] as number] !== SPACE_BYTE
    ) {
      expected.moveTo(index);
      actual.moveTo(actual.gapStart + length);
      return;
    }
  }
}
