import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Content, contentChunks } from '../../model/content.ts';

function hasWindowsLines(content: Content): boolean {
  for (const chunk of contentChunks(content)) {
    const end = chunk.indexOf(0x0a);
    if (chunk.subarray(0, end === -1 ? undefined : end).includes(0x0d)) return true;
    if (end !== -1) return false;
  }
  return false;
}

/**
 * Polygon runs on Windows, where a program reads CRLF as one newline, and its standard packages keep those
 * endings. Here the same test would fail its own validator, so it is copied to `copyPath` without them.
 */
export function withUnixLines(content: Content, copyPath: string): Content {
  if (process.platform === 'win32' || !hasWindowsLines(content)) return content;
  mkdirSync(dirname(copyPath), { recursive: true });
  writeFileSync(copyPath, '');
  for (const chunk of contentChunks(content)) {
    appendFileSync(copyPath, Buffer.from(chunk).toString('latin1').replaceAll('\r', ''), 'latin1');
  }
  return { kind: 'file', path: copyPath };
}
