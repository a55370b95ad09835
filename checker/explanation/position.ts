import { isAscii } from 'node:buffer';
import { countNewlines } from '../../model/content.ts';
import { continuesCharacter } from '../../model/printable.ts';
import { NEWLINE } from '../engine/bytes.ts';
import { type Span, visitSpan } from '../engine/source.ts';
import type { Steps } from '../engine/steps.ts';

/** Both count from 1. A column counts characters. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function* findPosition(text: Span, offset: number): Steps<Position> {
  let line = 1;
  let column = 1;
  yield* visitSpan({ ...text, end: offset }, (chunk) => {
    const lineStart = chunk.lastIndexOf(NEWLINE) + 1;
    line += countNewlines(chunk, lineStart);
    column = (lineStart > 0 ? 1 : column) + countCharacters(chunk.subarray(lineStart));
    return false;
  });
  return { line, column };
}

function countCharacters(bytes: Buffer): number {
  if (isAscii(bytes)) return bytes.length;
  let count = 0;
  for (const byte of bytes) if (!continuesCharacter(byte)) count += 1;
  return count;
}

export function formatPosition({ line, column }: Position): string {
  return `line ${line}, column ${column}`;
}
