import { type Content, contentChunks, contentSizeBytes } from '../model/content.ts';
import { decodeEscaping } from '../model/printable.ts';
import type { Excerpt } from '../model/result.ts';

const EXCERPT_BYTES = 4096;
const LINES_BEFORE = 3;
const NEWLINE = 0x0a;

/** The whole of a small content; of a large one, its start, or the part that leads up to `aroundLine`. */
export function excerptOf(content: Content, aroundLine = 1): Excerpt {
  const totalBytes = contentSizeBytes(content);
  const isWhole = totalBytes <= EXCERPT_BYTES;
  const { offset, line } = isWhole ? { offset: 0, line: 1 } : findStart(content, aroundLine, totalBytes);
  const bytes = readAt(content, offset, EXCERPT_BYTES + 1);
  return { text: decodeEscaping(trimEnd(bytes)), firstLine: line, totalBytes, isWhole };
}

/** The earliest of the few lines before `aroundLine` that still leaves room for it. */
function findStart(
  content: Content,
  aroundLine: number,
  totalBytes: number,
): { offset: number; line: number } {
  const offsets = [0];
  let line = 1;
  let chunkOffset = 0;
  for (const chunk of contentChunks(content)) {
    let index = chunk.indexOf(NEWLINE);
    for (; index >= 0 && line < aroundLine; index = chunk.indexOf(NEWLINE, index + 1)) {
      if (chunkOffset + index + 1 === totalBytes) break;
      line += 1;
      if (offsets.push(chunkOffset + index + 1) > LINES_BEFORE + 1) offsets.shift();
    }
    if (line >= aroundLine) break;
    chunkOffset += chunk.length;
  }
  const lastOffset = offsets.at(-1) ?? 0;
  const near = offsets.filter((offset) => lastOffset - offset <= EXCERPT_BYTES / 2);
  return { offset: near[0] ?? 0, line: line - near.length + 1 };
}

function readAt(content: Content, offset: number, limitBytes: number): Uint8Array {
  const pieces: Uint8Array[] = [];
  let start = offset;
  for (const chunk of contentChunks(content)) {
    pieces.push(Buffer.from(chunk.subarray(Math.max(0, start), start + limitBytes)));
    start -= chunk.length;
    if (start + limitBytes <= 0) break;
  }
  return Buffer.concat(pieces);
}

/** Cuts to the limit, between two characters. */
function trimEnd(bytes: Uint8Array): Uint8Array {
  let end = Math.min(bytes.length, EXCERPT_BYTES);
  while (end > EXCERPT_BYTES - 3 && ((bytes[end] ?? 0) & 0xc0) === 0x80) end -= 1;
  return bytes.subarray(0, end);
}
