import { continuesCharacter, printable } from '../../model/printable.ts';
import { readSpan, type Span } from '../engine/source.ts';

export const SHOWN_BYTES = 48;
const LONGEST_CHARACTER_BYTES = 4;

/** Shows a short part of the span on one line, starting `skippedBytes` into it, with … where it is cut. */
export function showSpan(span: Span, skippedBytes = 0): string {
  const bytes = readSpan({ ...span, start: span.start + skippedBytes }, SHOWN_BYTES + 1);

  // Move both ends so that they do not cut a UTF-8 character in two.
  let start = 0;
  let end = Math.min(bytes.length, SHOWN_BYTES);
  while (skippedBytes > 0 && start < LONGEST_CHARACTER_BYTES - 1 && continuesCharacter(bytes[start]))
    start += 1;
  while (end > SHOWN_BYTES - LONGEST_CHARACTER_BYTES + 1 && continuesCharacter(bytes[end])) end -= 1;

  const text = printable(bytes.subarray(start, end)).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return `${skippedBytes > 0 ? '…' : ''}${text}${bytes.length > SHOWN_BYTES ? '…' : ''}`;
}

/** Adds quotes where the text would be hard to see in a sentence: whitespace, punctuation or nothing. */
export function quoteIfUnclear(text: string): string {
  return /^$|^[[\]{},:]$|\s|\\[nrt]/.test(text) ? `"${text}"` : text;
}
