import { createHash } from 'node:crypto';
import { countNewlines } from '../../model/content.ts';
import { lowerCaseInPlace, NEWLINE, PUNCTUATION_BYTE, SPACE_BYTE, WORD_BYTE } from './bytes.ts';
import { type Decimal, DecimalParser } from './decimal.ts';
import type { Rules } from './rules.ts';
import { readSpan, type Span, visitSpan } from './source.ts';
import type { Steps } from './steps.ts';

/** A gap and a token that are too long to hold, with short stand-ins that are equal exactly when they are. */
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

export function* readLongPiece(rest: Span, rules: Rules, limitBytes: number): Steps<LongPiece> {
  const { source, start } = rest;
  const { classes } = rules;
  let newlineCount = 0;
  let indentStart = start;
  let tokenStart = start;
  yield* visitSpan(rest, (chunk, offset) => {
    const length = runLength(chunk, classes, SPACE_BYTE);
    const blanks = chunk.subarray(0, length);
    const lastNewline = blanks.lastIndexOf(NEWLINE);
    newlineCount += countNewlines(blanks, lastNewline + 1);
    if (lastNewline >= 0) indentStart = offset + lastNewline + 1;
    tokenStart = offset + length;
    return length < chunk.length;
  });
  let end = tokenStart;
  yield* visitSpan({ ...rest, start: tokenStart }, (chunk, offset) => {
    const isPunctuation = offset === tokenStart && classes[chunk[0] as number] === PUNCTUATION_BYTE;
    const length = runLength(chunk, classes, WORD_BYTE);
    end = offset + (isPunctuation ? 1 : length);
    return length < chunk.length;
  });
  const token = { source, start: tokenStart, end };
  const parser = new DecimalParser();
  if (rules.numbers !== null || rules.answer !== null)
    yield* visitSpan(token, (chunk) => !parser.push(chunk.toString('latin1')));
  const standIns = [
    yield* standIn({ source, start, end: indentStart }, limitBytes, false),
    yield* standIn({ source, start: indentStart, end: tokenStart }, limitBytes, false),
    yield* standIn(token, limitBytes, rules.ignoresCase),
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

function runLength(chunk: Uint8Array, classes: Uint8Array, byteClass: number): number {
  let length = 0;
  while (length < chunk.length && classes[chunk[length] as number] === byteClass) length += 1;
  return length;
}

/** The span itself if it is short; else its start and a digest, which is longer than any span that is short. */
function* standIn(span: Span, limitBytes: number, ignoresCase: boolean): Steps<Buffer> {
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
