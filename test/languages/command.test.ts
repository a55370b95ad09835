import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { COMPILER_LIMITS } from '../../languages/run-compiler.ts';
import { describeError, UserError } from '../../model/error.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, errorOf, execute, fileWith, outputOf } from './harness.ts';

const startFolder = process.cwd();
afterEach(() => process.chdir(startFolder));

function copyOfCat(change: (bytes: Buffer) => unknown = () => {}) {
  const bytes = readFileSync('/bin/cat');
  change(bytes);
  const path = fileWith({ cat: bytes });
  chmodSync(path, 0o755);
  return path;
}

test('an executable runs as it is, whatever --language says', async () => {
  expect(await outputOf(build(copyOfCat(), { language: 'pypy' }), 'same')).toBe('same');
});

test.each<[string, string, (bytes: Buffer) => unknown]>([
  ['another system', 'another system', (bytes) => bytes.write('cffaedfe', 'hex')],
  ['another processor', 'could not be started', (bytes) => bytes.writeUInt16LE(8, 18)],
  ['a missing loader', 'could not be started', (bytes) => bytes.write('/xx-', bytes.indexOf('/ld-'))],
  ['an object file', 'could not be started', (bytes) => bytes.writeUInt16LE(1, 16)],
])("an executable that cannot start is the user's to mend: %s", async (_, cause, change) => {
  await expect(build(copyOfCat(change)).then(execute)).rejects.toThrow(cause);
});

test.each<[string, () => Parameters<typeof build>[0]]>([
  ['chmod +x', () => fileWith({ cat: readFileSync('/bin/cat') })],
  ['"/no/such/shell", which was not found', () => fileWith({ sol: '#!/no/such/shell\n' })],
  ['"nosuch", which was not found', () => fileWith({ sol: '#!/usr/bin/env nosuch\n' })],
  ['is in no known language', () => fileWith({ 'sol.txt': 'text' })],
  ['holds no program in a known language', () => makeFolder({ 'notes.txt': '' })],
  ['not a regular file', () => '/dev/null'],
  ['no such file', () => join(makeFolder(), 'sol.cpp')],
  ['"nosuch" was not found', () => ({ command: 'nosuch 1' })],
  ['names no program', () => ({ command: ' ' })],
  ['left open', () => ({ command: "cat 'x" })],
  ['builds in every case', () => ({ command: 'go run sol.go' })],
  ['runs no shell', () => ({ command: 'cat | cat' })],
])('bad input says: %s', async (cause, makeTarget) => {
  const error = await build(makeTarget()).catch((thrown) => thrown);
  expect(describeError(error)).toContain(cause);
  expect(describeError(error).split('\n')).toHaveLength(2);
});

test('a script with no extension runs by its #! line, without an x bit and with CRLF', async () => {
  const path = fileWith({ sol: '\uFEFF#!/usr/bin/env sh\r\nread a b\r\necho $((a + b))\r\n' });
  expect(await outputOf(build(path), '1 2\n')).toBe('3');
});

test('a shell source brings the files that it names beside itself', async () => {
  const path = fileWith({ 'sol.sh': '. "$(dirname "$0")/lib.sh"\necho "$VALUE"', 'lib.sh': 'VALUE=1\r\n' });
  expect(await outputOf(build(path))).toBe('1');
});

test('a command is split into words, and runs in the current folder with no shell', async () => {
  process.chdir(makeFolder({ 'a b': 'here' }));
  expect(await outputOf(build({ command: "cat 'a b'" }))).toBe('here');
  expect(await outputOf(build({ command: 'echo $HOME * "a  b" \'|\'' }))).toBe('$HOME * a  b |');
  expect(await outputOf(build({ command: 'GREETING=a=b printenv GREETING' }))).toBe('a=b');
});

test('a command reads no answer, even when it names one or starts in their folder', async () => {
  const folder = makeFolder({ 'test/1.out': '31337', 'test/sol.sh': 'echo own' });
  const hiddenPaths = [join(folder, 'test')];
  for (const [start, command] of [
    ['.', 'cat test/1.out'],
    ['test', 'cat 1.out'],
  ] as const) {
    process.chdir(join(folder, start));
    expect((await execute(await build({ command }, { hiddenPaths }))).stderr).toContain('Permission denied');
  }
  expect(await outputOf(build({ command: 'sh sol.sh' }, { hiddenPaths }))).toBe('own');
});

testWith('cc')('a folder with build and run scripts is built once, in a copy', async () => {
  const folder = makeFolder({
    build: 'cc -o helper value.c\r\n',
    run: '#!/bin/sh\r\n"$(dirname "$0")/helper"\r\necho $?\r\n',
    'value.c': 'int main(void) { return 4; }',
  });
  expect(await outputOf(build(folder))).toBe('4');
  expect(await build(folder)).toMatchObject({ wasCached: true });
  expect(() => readFileSync(join(folder, 'helper'))).toThrow('ENOENT');
  writeFileSync(join(folder, 'value.c'), 'int main(void) { return 5; }');
  expect(await outputOf(build(folder))).toBe('5');
});

test('a build script that fails, leaves no run file or reads an answer is a compile error', async () => {
  const answer = fileWith({ '1.out': '31337' });
  const failing = (script: string) =>
    build(makeFolder({ build: script }), { hiddenPaths: [answer] }).then(errorOf);
  expect(await failing('echo broken; exit 1')).toBe('broken');
  expect(await failing('kill -SEGV $$')).toContain('SIGSEGV');
  expect(await failing('true')).toContain('no file named run');
  expect(await failing(`ln -s '${answer}' run`)).toContain('no file named run');
  expect(await failing(`cp '${answer}' run`)).toContain('Permission denied');
});

test('a full disk is not a compile error', async () => {
  await expect(build(makeFolder({ build: 'cat build >/dev/full' }))).rejects.toThrow(UserError);
});

test('a compiler that never ends is stopped', async () => {
  const { cpuMs } = COMPILER_LIMITS;
  Object.assign(COMPILER_LIMITS, { cpuMs: 100 });
  onTestFinished(() => void Object.assign(COMPILER_LIMITS, { cpuMs }));
  expect(errorOf(await build(makeFolder({ build: 'sleep 30' })))).toBe(
    'The compiler was stopped at the wall time limit.',
  );
});
