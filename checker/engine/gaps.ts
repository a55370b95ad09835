import { lowerCase } from './bytes.ts';
import type { Reader } from './reader.ts';
import type { GapRule } from './rules.ts';

/** Whether the whitespace before the two current tokens, or before the ends of both texts, agrees. */
export function gapsAgree(rule: GapRule, expected: Reader, actual: Reader): boolean {
  switch (rule) {
    case 'nothing':
      return true;
    case 'presence':
      return expected.isAtEnd || isJoined(expected) === isJoined(actual);
    case 'line-count':
      return expected.isAtEnd || expected.newlineCount === actual.newlineCount;
    case 'trimmed':
      return (
        expected.isAtEnd ||
        (expected.newlineCount === actual.newlineCount &&
          haveSameGap(expected, expected.indentStart, actual, actual.indentStart))
      );
    case 'trimmed-keeping-blank-lines':
      return expected.isAtEnd
        ? countLastLines(expected) === countLastLines(actual)
        : gapsAgree('trimmed', expected, actual);
    case 'untrimmed':
      return (
        haveSameGap(expected, expected.gapStart, actual, actual.gapStart) || agreeUntrimmed(expected, actual)
      );
    case 'any-line-ending':
      return (
        haveSameGap(expected, expected.gapStart, actual, actual.gapStart) ||
        normalizeLineEndings(expected) === normalizeLineEndings(actual)
      );
    case 'everything':
      return haveSameGap(expected, expected.gapStart, actual, actual.gapStart);
  }
}

/** Whether the token follows the one before it with no whitespace between them. */
function isJoined(reader: Reader): boolean {
  return reader.gapStart === reader.tokenStart && !reader.isFirst();
}

function haveSameGap(expected: Reader, expectedStart: number, actual: Reader, actualStart: number): boolean {
  const length = expected.tokenStart - expectedStart;
  return (
    length === actual.tokenStart - actualStart &&
    haveSameBytes(expected, expectedStart, actual, actualStart, length, false)
  );
}

export function haveSameBytes(
  left: Reader,
  leftStart: number,
  right: Reader,
  rightStart: number,
  length: number,
  ignoresCase: boolean,
): boolean {
  for (let index = 0; index < length; index += 1) {
    const leftByte = left.window[leftStart + index] as number;
    const rightByte = right.window[rightStart + index] as number;
    if (leftByte !== rightByte && !(ignoresCase && lowerCase(leftByte) === lowerCase(rightByte)))
      return false;
  }
  return true;
}

/** How many lines follow the last token's, up to the last one that has a blank on it. */
function countLastLines(reader: Reader): number {
  const index = reader
    .gapText()
    .split('\n')
    .findLastIndex((line) => /[ \t]/.test(line));
  return reader.isFirst() ? index + 1 : Math.max(index, 0);
}

/** The gap with CRLF turned into LF, and with a missing final newline added. */
function normalizeLineEndings(reader: Reader): string {
  const gap = reader.gapText();
  const lacksNewline = reader.isAtEnd && !gap.endsWith('\n') && !(reader.isFirst() && gap === '');
  return (lacksNewline ? `${gap}\n` : gap).replace(/(?<!\r)\r+\n/g, '\n');
}

/**
 * The rule of testlib's fcmp: whitespace must match, apart from CR. At the end, fcmp reads as many lines as
 * the answer has, not counting one last empty line, and allows any whitespace after those.
 */
function agreeUntrimmed(expected: Reader, actual: Reader): boolean {
  const wanted = expected.gapText().replaceAll('\r', '');
  const got = actual.gapText().replaceAll('\r', '');
  if (!expected.isAtEnd) return wanted === got;

  const wantedLines = wanted.split('\n');
  for (let dropped = 0; dropped < 2 && wantedLines.at(-1) === ''; dropped += 1)
    if (wantedLines.length > 1 || expected.isFirst()) wantedLines.pop();

  const gotLines = got.split('\n');
  return wantedLines.every((line, index) => line === (gotLines[index] ?? ''));
}
