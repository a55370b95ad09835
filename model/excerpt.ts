import type { TextRange } from './comparison.ts';
import { type Content, contentChunks, contentSizeBytes, countNewlines } from './content.ts';
import { continuesCharacter, decodeEscaping, splitsCharacter } from './printable.ts';
import type { Excerpt } from './result.ts';

const EXCERPT_BYTES = 4096;
const LINES_BEFORE = 3;
/** How much of a long line is kept before the focus. */
const LEAD_BYTES = 256;
const NEWLINE = 0x0a;

interface Start {
  readonly offset: number;
  readonly line: number;
}

/**
 * The whole of a small content; of a large one, its start, or the part around the byte at `focusOffset`.
 * `marks` are ranges of the content's bytes.
 */
export function makeExcerpt(
  content: Content,
  focusOffset?: number,
  marks?: readonly TextRange[],
  limitBytes: number = EXCERPT_BYTES,
): Excerpt {
  const totalBytes = contentSizeBytes(content);
  const isWhole = totalBytes <= limitBytes;
  const target = Math.min(focusOffset ?? 0, totalBytes);
  const starts = isWhole
    ? [{ offset: 0, line: 1 }]
    : lineStartsUpTo(content, Math.min(target, totalBytes - 1));
  const near = starts.find(({ offset }) => isWhole || target - offset <= limitBytes / 2);
  const offset = near?.offset ?? startInLine(content, target - LEAD_BYTES);
  const bytes = trimEnd(readAt(content, offset, limitBytes + 1), limitBytes);
  const ellipsis = near === undefined ? '…' : '';
  const decode = (part: Uint8Array): string => ellipsis + decodeEscaping(part);
  const ownMarks = marks?.map((mark) => shiftRange(mark, -offset));

  return {
    text: decode(bytes),
    firstLine: (near ?? starts.at(-1))?.line ?? 1,
    totalBytes,
    isWhole,
    ...(focusOffset !== undefined && { focus: decode(bytes.subarray(0, target - offset)).length }),
    ...(ownMarks && {
      marks: locateDecoded(ownMarks, bytes, ({ length }) => length).map((mark) =>
        shiftRange(mark, ellipsis.length),
      ),
    }),
    ...(!isWhole && offset + bytes.length === totalBytes && { reachesEnd: true }),
  };
}

function shiftRange({ start, end }: TextRange, distance: number): TextRange {
  return { start: start + distance, end: end + distance };
}

/**
 * Where ranges of `bytes`, given in order, lie in the text that `decodeEscaping` makes of them. They are widened to
 * whole characters, and what lies outside is dropped. `measure` sets the unit of the result.
 */
export function locateDecoded(
  ranges: readonly TextRange[],
  bytes: Uint8Array,
  measure: (text: string) => number,
): TextRange[] {
  // Each byte is decoded once, as there may be thousands of ranges and invalid text is slow to decode.
  let doneBytes = 0;
  let place = 0;
  function advanceTo(offset: number): number {
    place += measure(decodeEscaping(bytes.subarray(doneBytes, offset)));
    doneBytes = offset;
    return place;
  }

  return ranges.flatMap((range) => {
    let start = Math.max(doneBytes, range.start);
    let end = Math.min(bytes.length, range.end);
    if (start >= end) return [];

    while (splitsCharacter(bytes, start)) start -= 1;
    while (splitsCharacter(bytes, end)) end += 1;
    return { start: advanceTo(start), end: advanceTo(end) };
  });
}

/** Finds the start of the line that holds `target`, and of a few lines before it. */
function lineStartsUpTo(content: Content, target: number): Start[] {
  let offsets = [0];
  let line = 1;
  let chunkOffset = 0;
  for (const chunk of contentChunks(content)) {
    const before = chunk.subarray(0, target - chunkOffset);
    // Only the last few lines need an offset, and counting the rest is far cheaper.
    const lastStarts: number[] = [];
    let end = before.length;
    while (end > 0 && lastStarts.length <= LINES_BEFORE) {
      end = before.lastIndexOf(NEWLINE, end - 1);
      if (end >= 0) lastStarts.unshift(chunkOffset + end + 1);
    }
    line += lastStarts.length + countNewlines(before, end);
    offsets = [...offsets, ...lastStarts].slice(-LINES_BEFORE - 1);
    chunkOffset += chunk.length;
    if (chunkOffset >= target) break;
  }

  return offsets.map((offset, index) => ({ offset, line: line - offsets.length + 1 + index }));
}

/** The first space or comma from `offset` on, if one is near; else the start of a character. */
function startInLine(content: Content, offset: number): number {
  const bytes = readAt(content, offset, LEAD_BYTES / 2);
  const gap = bytes.findIndex((byte) => byte === 0x20 || byte === 0x2c);
  return offset + Math.max(0, gap >= 0 ? gap : bytes.findIndex((byte) => !continuesCharacter(byte)));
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
function trimEnd(bytes: Uint8Array, limitBytes: number): Uint8Array {
  let end = Math.min(bytes.length, limitBytes);
  while (end > limitBytes - 3 && continuesCharacter(bytes[end])) end -= 1;
  return bytes.subarray(0, end);
}
