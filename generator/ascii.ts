// The bytes of an input that the printer, the reader and the inference look for.

const TAB = 0x09;
export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const PLUS = 0x2b;
export const MINUS = 0x2d;
export const POINT = 0x2e;
export const ZERO = 0x30;
export const NINE = 0x39;
export const LAST_ASCII = 0x7f;

/** Whitespace that does not end a line. */
export function isBlank(code: number): boolean {
  return code === SPACE || code === TAB || code === RETURN;
}

export function isSpace(code: number): boolean {
  return code === NEWLINE || isBlank(code);
}
