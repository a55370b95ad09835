import type { CheckResult, Difference } from '../../model/comparison.ts';
import { describeUtf16, isUtf16 } from '../../model/text-file.ts';
import { formatCount } from '../../model/units.ts';
import { SHAPE_NAMES } from '../engine/answer-shape.ts';
import type { Texts } from '../engine/decide.ts';
import type { BadAnswer, OrderedDifferences, UnorderedDifferences } from '../engine/findings.ts';
import type { Rules } from '../engine/rules.ts';
import { readSpan, type Span } from '../engine/source.ts';
import type { Steps } from '../engine/steps.ts';
import { LINE_END, locateDifference } from './first-difference.ts';
import { nameKind } from './kind.ts';
import { markMismatches, markUnmatched } from './marks.ts';
import { findPosition, formatPosition } from './position.ts';
import { quoteIfUnclear, showSpan } from './values.ts';

/** Turns what the comparison found into a result with a message for the user. */
export function* explain(
  findings: OrderedDifferences | UnorderedDifferences | BadAnswer,
  texts: Texts,
  rules: Rules,
): Steps<CheckResult> {
  const [isAnswerUtf16, isOutputUtf16] = [texts.expected, texts.actual].map(startsAsUtf16);
  if (isAnswerUtf16 && !isOutputUtf16 && rules.gaps !== 'everything')
    return { kind: 'checker-failed', message: describeUtf16('The answer') };
  if (findings.kind === 'bad-answer')
    return { kind: 'checker-failed', message: yield* explainAnswer(findings, texts, rules) };

  const difference =
    findings.kind === 'differs'
      ? yield* explainOrdered(findings, texts, rules)
      : yield* explainUnordered(findings, texts, rules);
  const cause =
    isAnswerUtf16 === isOutputUtf16 ? '' : `\n${describeUtf16(isAnswerUtf16 ? 'The answer' : 'The output')}`;
  const message = difference.message + cause;
  const marks =
    findings.kind === 'differs'
      ? yield* markMismatches(findings.listed, rules)
      : markUnmatched(findings, texts);
  return { kind: 'rejected', message, difference: { ...difference, message }, marks };
}

/** The zero byte of a first character in ASCII tells it from data that merely starts like a BOM. */
function startsAsUtf16(text: Span): boolean {
  const bytes = readSpan(text, 4);
  return isUtf16({ kind: 'bytes', bytes }) && bytes.includes(0);
}

function* explainOrdered(findings: OrderedDifferences, texts: Texts, rules: Rules): Steps<Difference> {
  const firstDifference = yield* locateDifference(findings.first, texts, rules);
  const { kind, sentence } = nameKind(findings);

  const { part } = findings.first;
  const say = (value: string | null): string => {
    if (value === null) return 'the end of the output';
    if (part === 'gap') return `"${value}"`;
    return value === LINE_END && part !== 'token' ? 'the end of the line' : quoteIfUnclear(value);
  };

  const followingCount = findings.count - 1;
  const headline = `${firstDifference.location}: expected ${say(firstDifference.expected)}, got ${say(firstDifference.actual)}`;
  return {
    kind,
    ...firstDifference,
    followingCount,
    message: `${headline}${formatFollowing(followingCount)}\n${sentence}`.trimEnd(),
  };
}

function* explainUnordered(
  { missing, extra, count, isComplete }: UnorderedDifferences,
  texts: Texts,
  { unordered }: Rules,
): Steps<Difference> {
  const offsets = {
    expected: missing?.start ?? texts.expected.end,
    actual: extra?.start ?? texts.actual.end,
  };
  const position = yield* findPosition(texts.actual, offsets.actual);
  const location = unordered === 'line' ? `line ${position.line}` : formatPosition(position);

  const expected = missing === null ? null : showSpan(missing);
  const actual = extra === null ? null : showSpan(extra);
  const clauses = [
    ...(expected === null ? [] : [`expected ${quoteIfUnclear(expected)} somewhere`]),
    actual === null
      ? 'but the output lacks it'
      : `got ${quoteIfUnclear(actual)}, which matches no remaining ${unordered} of the answer`,
  ];

  const isOneSided = isComplete && (missing === null || extra === null);
  const kind = isOneSided ? (extra === null ? 'cut-short' : 'extra-output') : 'value';
  const sentence =
    extra === null
      ? `The output is cut short: it has too few ${unordered}s.`
      : `There is extra output: it has too many ${unordered}s.`;

  const headline = `${location}: ${clauses.join(', ')}${formatFollowing(count - 1, isComplete ? '' : 'at least ')}`;
  const message = isOneSided ? `${headline}\n${sentence}` : headline;
  return {
    kind,
    location,
    line: position.line,
    offsets,
    expected,
    actual,
    followingCount: count - 1,
    message,
  };
}

function formatFollowing(count: number, qualifier = ''): string {
  return count === 0 ? '' : ` (and ${qualifier}${formatCount(count, 'more difference')})`;
}

function* explainAnswer({ token, isSurplus }: BadAnswer, texts: Texts, { answer }: Rules): Steps<string> {
  const place = formatPosition(yield* findPosition(texts.expected, token.start));
  const needed = isSurplus || answer === null ? 'nothing more' : SHAPE_NAMES[answer.shape];
  const found = token.start === token.end ? 'its end' : quoteIfUnclear(showSpan(token));
  return `The answer file has ${found} at ${place}, where ${answer?.checkerName} needs ${needed}.\nMend the answer, or choose another checker.`;
}
