import { expect, test } from 'vitest';
import { printable } from '../../model/printable.ts';

test.each([
  ['plain\t题 😀\n', 'plain\t题 😀\n'],
  ['\x1b[2J\r\0\x7f\x9b', '\\x1b[2J\\r\\x00\\x7f\\u009b'],
  ['a\u202eb\u2066\ufeff\uffff\ud800', 'a\\u202eb\\u2066\\ufeff\\uffff\\ud800'],
  [Uint8Array.of(0xef, 0xbb, 0xbf, 0x41), '\\ufeffA'],
  [
    Uint8Array.of(0xff, 0xe9, 0xa2, 0x98, 0xe9, 0xa2, 0x41, 0xc0, 0x80, 0x07),
    '\\xff题\\xe9\\xa2A\\xc0\\x80\\x07',
  ],
])('%j is shown as %j', (text, shown) => {
  expect(printable(text)).toBe(shown);
  expect(printable(shown)).toBe(shown);
});
