import { join } from 'node:path';
import { expect, test } from 'vitest';
import { undoTextMode } from '../../execution/driven/text-mode.ts';
import { expandGarbledPath } from '../../languages/native/mingw.ts';
import { chooseStackFlags } from '../../languages/rust.ts';
import { readContentText, textContent } from '../../model/content.ts';
import { makeFolder } from '../support/folder.ts';

test.each([
  ['a\r\nb\r\n', 'a\nb\n'],
  ['a\r\r\n', 'a\r\n'],
  ['a\rb\r', 'a\rb\r'],
  ['\0\r\n', '\0\r\n'],
])('text mode is undone in %j', (written, meant) => {
  expect(readContentText(undoTextMode(textContent(written)))).toBe(meant);
});

test('text mode is undone in a large file, wherever its chunks end', () => {
  const path = join(makeFolder({ output: '1\r\n'.repeat(300_000) }), 'output');
  expect(readContentText(undoTextMode({ kind: 'file', path }))).toBe('1\n'.repeat(300_000));
});

test('a header whose folder MinGW named in another code page is still watched', () => {
  const folder = makeFolder({ '库/a.h': '', '别的/b.h': '', 'plain/a.h': '' });
  expect(expandGarbledPath(folder, join('\uFFFD\uFFFD', 'a.h'))).toEqual([join('库', 'a.h')]);
});

test.each([
  ['x86_64-pc-windows-msvc', ['-Clink-arg=/STACK:0x20000000']],
  ['x86_64-pc-windows-gnu', ['-Clink-arg=-Wl,--stack,0x20000000']],
  ['aarch64-apple-darwin', ['-Clink-arg=-Wl,-stack_size,0x20000000']],
  ['x86_64-unknown-linux-gnu', []],
])("Rust's stack for %s", (target, flags) => {
  expect(chooseStackFlags(target)).toEqual(flags);
});
