import { appendFileSync, writeFileSync } from 'node:fs';
import { RETURN } from '../generator/ascii.ts';
import { asBuffer, countBomBytes } from '../model/bytes.ts';
import { type Content, contentChunks } from '../model/content.ts';

/** Whether it is text with a BOM or CRLF. Data that holds a zero byte is not text. */
export function isWindowsText(content: Content): boolean {
  let isFirst = true;
  let hasMark = false;
  for (const chunk of contentChunks(content)) {
    const bytes = asBuffer(chunk);
    hasMark ||= bytes.includes(RETURN) || (isFirst && countBomBytes(bytes) > 0);
    if (bytes.includes(0)) return false;
    isFirst = false;
  }
  return hasMark;
}

function* unixChunks(content: Content): Generator<Buffer> {
  let held: string | null = null;
  for (const chunk of contentChunks(content)) {
    const piece = asBuffer(chunk).toString('latin1');
    const text: string = held === null ? piece.replace(/^\xef\xbb\xbf/, '') : held + piece;
    // A CR at the end of a piece may be half of a CRLF.
    held = text.endsWith('\r') ? '\r' : '';
    yield Buffer.from(text.slice(0, text.length - held.length).replace(/\r\n?/g, '\n'), 'latin1');
  }
  if (held) yield Buffer.from('\n');
}

/** The text less its BOM, and with LF for CRLF and CR. */
export function toUnixBytes(bytes: Uint8Array): Buffer {
  return Buffer.concat([...unixChunks({ kind: 'bytes', bytes })]);
}

/** The same for a large file, which is copied to `path`. */
export function toUnixFile(content: Content, path: string): Content {
  writeFileSync(path, '');
  for (const chunk of unixChunks(content)) appendFileSync(path, chunk);
  return { kind: 'file', path };
}
