import { hasShape } from './answer-shape.ts';
import { SPACE_BYTE, WORD_BYTE } from './bytes.ts';
import type { Findings } from './findings.ts';
import { gapsAgree, haveSameBytes } from './gaps.ts';
import type { Reader } from './reader.ts';
import type { Rules } from './rules.ts';
import { skim } from './skim.ts';
import type { Steps } from './steps.ts';
import { Tally } from './tally.ts';
import { WORD } from './token.ts';

const PAIRS_PER_STEP = 1024;

/** Reads both texts side by side, a token at a time, and counts every difference. */
export function* compareOrdered(expected: Reader, actual: Reader, rules: Rules): Steps<Findings> {
  const tally = new Tally(rules.numbers);
  for (;;) {
    yield* expected.fetch();
    yield* actual.fetch();
    if (rules.answer === null) skipIdentical(expected, actual, rules.classes);
    const findings = comparePairs(expected, actual, rules, tally);
    if (findings !== null) return findings;
    yield;
  }
}

/** Compares the next batch of token pairs. Returns null if the texts have not ended yet. */
function comparePairs(expected: Reader, actual: Reader, rules: Rules, tally: Tally): Findings | null {
  const { gaps, answer, ignoresCase, numbers: matcher } = rules;
  for (let pair = 0; pair < PAIRS_PER_STEP && expected.load() && actual.load(); pair += 1) {
    if (expected.isAtEnd && actual.isAtEnd) {
      if (!gapsAgree(gaps, expected, actual)) tally.add('gap', expected, actual);
      return tally.findings();
    }
    if (answer !== null && !expected.isAtEnd && !hasShape(expected, answer.shape))
      return { kind: 'bad-answer', token: expected.tokenSpan(), isSurplus: false };

    const areNumbers = matcher !== null && expected.form !== WORD && actual.form !== WORD;
    if (!(areNumbers ? matcher.matches(expected, actual) : wordsAgree(expected, actual, ignoresCase))) {
      skipMismatch(expected, actual, rules, tally);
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

/**
 * Records a mismatch and moves past it. If only one text has reached the end of its line, it waits there for
 * the other. Otherwise one missing token would make every later line differ too.
 */
function skipMismatch(expected: Reader, actual: Reader, { gaps }: Rules, tally: Tally): void {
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

/** If the rest of both windows is identical, moves both readers to the end of the last whole token in it. */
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
