import { createHash } from 'node:crypto';
import { countNewlines } from '../../model/content.ts';
import { lowerCaseInPlace, NEWLINE, PUNCTUATION_BYTE, SPACE_BYTE, WORD_BYTE } from './bytes.ts';
import { type Decimal, DecimalParser } from './decimal.ts';
import type { Rules } from './rules.ts';
import { readSpan, type Span, visitSpan } from './source.ts';
import type { Steps } from './steps.ts';

/**
 * A gap and a token that are too long to hold in memory. The comparison uses short stand-ins for them, and
 * two stand-ins are equal exactly when the texts that they stand for are.
 */
export interface LongPiece {
  readonly gap: Span;
  readonly token: Span;
  readonly indentStart: number;
  readonly newlineCount: number;
  /** For the gap up to its last newline, for the rest of the gap, and for the token. */
  readonly standIns: readonly [Buffer, Buffer, Buffer];
  readonly decimal: Decimal | null;
}

/** How much longer than `limitBytes` a stand-in can be. */
export const DIGEST_BYTES = 64;

/** Reads the gap and the token at the start of `rest`, a chunk at a time. */
export function* readLongPiece(rest: Span, rules: Rules, limitBytes: number): Steps<LongPiece> {
  const { source, start } = rest;
  const { classes } = rules;

  // Find the end of the gap, and count its lines.
  let newlineCount = 0;
  let indentStart = start;
  let tokenStart = start;
  yield* visitSpan(rest, (chunk, offset) => {
    const length = measureRun(chunk, classes, SPACE_BYTE);
    const blanks = chunk.subarray(0, length);
    const lastNewline = blanks.lastIndexOf(NEWLINE);
    newlineCount += countNewlines(blanks, lastNewline + 1);
    if (lastNewline >= 0) indentStart = offset + lastNewline + 1;
    tokenStart = offset + length;
    return length < chunk.length;
  });

  // Find the end of the token.
  let end = tokenStart;
  yield* visitSpan({ ...rest, start: tokenStart }, (chunk, offset) => {
    const isPunctuation = offset === tokenStart && classes[chunk[0] as number] === PUNCTUATION_BYTE;
    const length = measureRun(chunk, classes, WORD_BYTE);
    end = offset + (isPunctuation ? 1 : length);
    return length < chunk.length;
  });
  const token = { source, start: tokenStart, end };

  const parser = new DecimalParser();
  if (rules.numbers !== null || rules.answer !== null)
    yield* visitSpan(token, (chunk) => !parser.push(chunk.toString('latin1')));

  const standIns = [
    yield* makeStandIn({ source, start, end: indentStart }, limitBytes, false),
    yield* makeStandIn({ source, start: indentStart, end: tokenStart }, limitBytes, false),
    yield* makeStandIn(token, limitBytes, rules.ignoresCase),
  ] as const;
  return {
    gap: { source, start, end: tokenStart },
    token,
    indentStart,
    newlineCount,
    standIns,
    decimal: parser.finish(),
  };
}

function measureRun(chunk: Uint8Array, classes: Uint8Array, byteClass: number): number {
  let length = 0;
  while (length < chunk.length && classes[chunk[length] as number] === byteClass) length += 1;
  return length;
}

/**
 * Returns a short span as it is. For a long one it returns the start followed by a hash of the whole, which
 * is longer than any short span and so never equals one.
 */
function* makeStandIn(span: Span, limitBytes: number, ignoresCase: boolean): Steps<Buffer> {
  const head = readSpan(span, limitBytes);
  if (head.length === span.end - span.start) return head;

  const hash = createHash('sha256');
  yield* visitSpan(span, (chunk) => {
    if (ignoresCase) lowerCaseInPlace(chunk);
    hash.update(chunk);
    return false;
  });
  return Buffer.concat([head, Buffer.from(hash.digest('hex'))]);
}
