import { isUtf8 } from 'node:buffer';

// Control codes other than tab and newline, marks that reorder or hide text, and what XML forbids.
// Unicode properties would be shorter, but looking them up slows every start.
const UNSAFE =
  /[^\t\n -~\u00a0-\ud7ff\ue000-\u{10ffff}]|[\u061c\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]/gu;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Text that is safe to show: control codes, bidi overrides and invalid bytes are escaped. Newlines and tabs stay. */
export function printable(text: string | Uint8Array): string {
  return (typeof text === 'string' ? text : decodeEscaping(text)).replace(UNSAFE, (character) =>
    escapeCode(character.charCodeAt(0)),
  );
}

function escapeCode(code: number): string {
  if (code === 0x0d) return '\\r';
  return code < 0x80 ? escapeByte(code) : `\\u${code.toString(16).padStart(4, '0')}`;
}

function escapeByte(byte: number): string {
  return `\\x${byte.toString(16).padStart(2, '0')}`;
}

/** UTF-8 as text, with each byte that is part of no character written as `\xff`. */
export function decodeEscaping(bytes: Uint8Array): string {
  if (isUtf8(bytes)) return decoder.decode(bytes);

  let text = '';
  for (let index = 0; index < bytes.length; ) {
    const character = readCharacter(bytes, index);
    text += character === null ? escapeByte(bytes[index] ?? 0) : decoder.decode(character);
    index += character?.length ?? 1;
  }

  return text;
}

/** The bytes of the character that starts at `index`, or null if none does. */
function readCharacter(bytes: Uint8Array, index: number): Uint8Array | null {
  const lead = bytes[index] ?? 0;
  const character = bytes.subarray(index, index + Math.max(1, Math.clz32(~(lead << 24))));
  return isUtf8(character) ? character : null;
}

/** Whether a cut before the byte at `index` would fall inside a valid character. */
export function splitsCharacter(bytes: Uint8Array, index: number): boolean {
  return (
    continuesCharacter(bytes[index]) &&
    [1, 2, 3].some((back) => back <= index && (readCharacter(bytes, index - back)?.length ?? 0) > back)
  );
}

/** Whether this is a UTF-8 continuation byte, which is never the first of a character. */
export function continuesCharacter(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
