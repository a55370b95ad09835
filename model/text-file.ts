import { statSync } from 'node:fs';
import { type Content, contentChunks, readContentHead, readContentText } from './content.ts';
import { UserError } from './error.ts';
import { MEBIBYTE } from './limits.ts';
import { displayPath } from './locations.ts';

/** A parser needs up to a hundred times as much memory as its text. */
const LARGEST_PARSED_BYTES = 4 * MEBIBYTE;

/** As Windows PowerShell's `>` and Notepad's "Unicode" write it. */
export function isUtf16(content: Content): boolean {
  const [first, second] = readContentHead(content, 2);
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

export function describeUtf16(name: string): string {
  return `${name} is saved as UTF-16, as PowerShell's > does. Save it as UTF-8.`;
}

/**
 * The start of a source, with LF for CRLF and CR, in which to look for a comment. The ASCII of one in UTF-16 is kept,
 * so that it is not passed over, and its build names the cause.
 */
export function readSourceHead(path: string, limitBytes: number): string {
  const bytes = readContentHead({ kind: 'file', path }, limitBytes);
  const readable = isUtf16({ kind: 'bytes', bytes }) ? bytes.subarray(2).filter(Boolean) : bytes;
  return readContentText({ kind: 'bytes', bytes: readable }).replace(/\r\n?/g, '\n');
}

/** A pipe has no size until it is read, so the limit is also checked while reading. */
function readWithin(path: string, limitBytes: number): Buffer | null {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new UserError(`${displayPath(path)}: this is a folder.`, 'Name a file.');
  if (stats.size > limitBytes) return null;

  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for (const chunk of contentChunks({ kind: 'file', path })) {
    sizeBytes += chunk.length;
    if (sizeBytes > limitBytes) return null;
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks);
}

/**
 * Reads a file that is to be parsed, less its BOM and with LF for CRLF and CR. One that is past the limit, or
 * is not text, is a `UserError`.
 */
export function readTextFile(
  path: string,
  limitBytes = LARGEST_PARSED_BYTES,
  adviceIfLarge = 'Check that it is the right file.',
): string {
  const name = displayPath(path);
  const bytes = readWithin(path, limitBytes);
  if (bytes === null)
    throw new UserError(`${name} is larger than ${limitBytes / MEBIBYTE} MB.`, adviceIfLarge);
  if (isUtf16({ kind: 'bytes', bytes })) throw new UserError(describeUtf16(name));
  if (bytes.includes(0))
    throw new UserError(
      `${name} is not UTF-8 text: it holds zero bytes, as UTF-16 does.`,
      'Save it as UTF-8.',
    );

  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}
