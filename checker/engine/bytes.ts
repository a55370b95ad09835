export const NEWLINE = 0x0a;
export const PLUS = 0x2b;
export const MINUS = 0x2d;
export const POINT = 0x2e;
export const ZERO = 0x30;

export const WORD_BYTE = 0;
export const SPACE_BYTE = 1;
/** A byte that is a token by itself, such as a comma. */
export const PUNCTUATION_BYTE = 2;

/** Builds a table that gives the class of each of the 256 byte values. */
export function classifyBytes(spaces: string, punctuation = ''): Uint8Array {
  const classes = new Uint8Array(256);
  for (const character of spaces) classes[character.charCodeAt(0)] = SPACE_BYTE;
  for (const character of punctuation) classes[character.charCodeAt(0)] = PUNCTUATION_BYTE;
  return classes;
}

export function lowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}

export function lowerCaseInPlace(bytes: Uint8Array): void {
  for (let index = 0; index < bytes.length; index += 1) bytes[index] = lowerCase(bytes[index] as number);
}
