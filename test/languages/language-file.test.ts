import { afterEach, expect, test, vi } from 'vitest';
import { parseLanguageFile } from '../../languages/language-file.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, errorOf, fileWith, outputOf } from './harness.ts';

const configure = (text: string) =>
  vi.stubEnv('XDG_CONFIG_HOME', makeFolder({ 'judgekit/languages.yaml': text }));
const PRINTS_STANDARD =
  'int printf(const char *, ...);\nint main(void) { printf("%ld", __STDC_VERSION__); return 0; }';

afterEach(() => void vi.unstubAllEnvs());

testWith('gcc')('a row can be changed, or varied under a new name', async () => {
  configure('\uFEFFc:\r\n  flags: -std=c11\r\nc99: { like: c, flags: -std=c99, extensions: [c99] }');
  expect(await outputOf(build(fileWith({ 'a.c': PRINTS_STANDARD })))).toBe('201112');
  expect(await outputOf(build(fileWith({ 'a.c': PRINTS_STANDARD }), { language: 'c99' }))).toBe('199901');
  expect(await outputOf(build(fileWith({ 'a.c99': PRINTS_STANDARD })))).toBe('199901');
});

testWith('gcc', 'awk')('a language can be added by its commands', async () => {
  configure(`awk: { extensions: [.awk], run: 'awk -v limit={memoryMb} -f {source}' }
own: { extensions: [.own], compile: 'gcc -x c -o {binary} {sources}', run: '{binary}' }
lazy: { extensions: [.lazy], compile: 'true', run: '{binary}' }`);
  expect(await outputOf(build(fileWith({ 'a b.awk': '{ print $1 + limit }' })), '1\n')).toBe('257');
  expect(await outputOf(build(fileWith({ 'a.own': PRINTS_STANDARD }), { compileFlags: '-std=c99' }))).toBe(
    '199901',
  );
  const broken = fileWith({ 'a.own': ')' });
  expect(errorOf(await build(broken))).toContain(`${broken}:1`);
  await expect(build(fileWith({ 'a.lazy': '' }))).rejects.toThrow('did not make');
});

test('a missing toolchain or language says what to do', async () => {
  configure('rust: { program: no-such-rustc }');
  await expect(build(fileWith({ 'a.rs': '' }))).rejects.toThrow(
    /needs no-such-rustc.*\nInstall.*\nOr name.*languages\.yaml/,
  );
  await expect(build(fileWith({ 'a.rs': '' }), { language: 'cobol' })).rejects.toThrow(
    /no language "cobol".*\nChoose from c, /,
  );
});

test.each([
  ['cpp:\n  program: g++\n  flag: -O3', /:3: unknown key "flag"\.\nDid you mean "flags"/],
  ['cpp:\n  extensions: .cpp', /:2: cpp\.extensions: .*array/],
  ['c: {}\nlua:\n  extensions: [.lua]', /:2: "lua" does not say how/],
  ['ruby: { run: ruby, flags: -w }', /:1: .*would do nothing/],
  ['cpp:\n\tflags: x', /:2: /],
  ['- cpp', /:1: /],
])('a mistake in %j is placed', (text, message) => {
  expect(() => parseLanguageFile(text, 'languages.yaml')).toThrow(message);
});
