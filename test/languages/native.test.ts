import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'glob';
import { afterEach, expect, vi } from 'vitest';
import { createStandardHeader } from '../../languages/native/standard-header.ts';
import { cacheFolder } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, compilerCalls, errorOf, execute, fileWith, outputOf } from './harness.ts';

const test = testWith('gcc', 'g++');
const printing = (opening: string, value = 'VALUE') =>
  `${opening}\nint printf(const char *, ...);\nint main(void) { printf("%d", ${value}); }\n`;

afterEach(() => void vi.unstubAllEnvs());

test('an edit to a header of a header, in a folder above, rebuilds', async () => {
  const folder = makeFolder({
    'a/sol.c': printing('#include "../lib/outer.h"'),
    'lib/outer.h': '#define INNER "inner.h"\n#include INNER\n',
    'lib/inner.h': '#define VALUE 1',
  });
  const first = builtOf(await build(join(folder, 'a/sol.c')));
  expect(await outputOf(first)).toBe('1');
  expect(first.program.sourcePaths).toContain(join(folder, 'lib/inner.h'));
  writeFileSync(join(folder, 'lib/inner.h'), '#define VALUE 2');
  expect(await outputOf(build(join(folder, 'a/sol.c')))).toBe('2');
});

test('a header that newly shadows another rebuilds', async () => {
  const folder = makeFolder({
    'sol.c': printing('#include "v.h"'),
    'early/other': '',
    'late/v.h': '#define VALUE 1',
  });
  const run = () =>
    outputOf(build(join(folder, 'sol.c'), { compileFlags: `-I ${folder}/early -I${folder}/late` }));
  expect(await run()).toBe('1');
  writeFileSync(join(folder, 'early/v.h'), '#define VALUE 2');
  expect(await run()).toBe('2');
  writeFileSync(join(folder, 'v.h'), '#define VALUE 3');
  expect(await run()).toBe('3');
});

test('a header whose name a macro works out is never stale', async () => {
  const folder = makeFolder({
    'sol.c': printing('#define NAME(x) #x\n#include NAME(v.h)'),
    'lib/v.h': '#define VALUE 1',
  });
  const run = () => outputOf(build(join(folder, 'sol.c'), { compileFlags: `-I${folder}/lib` }));
  expect(await run()).toBe('1');
  writeFileSync(join(folder, 'lib/v.h'), '#define VALUE 2');
  expect(await run()).toBe('2');
});

test('headers on CPATH are followed, also in a folder named c++', async () => {
  const folder = makeFolder({
    'sol.c': printing('#include <a.h>'),
    'c++/a.h': '#include "b.h"',
    'c++/b.h': '#define VALUE 1',
  });
  vi.stubEnv('CPATH', join(folder, 'c++'));
  expect(await outputOf(build(join(folder, 'sol.c')))).toBe('1');
  writeFileSync(join(folder, 'c++/b.h'), '#define VALUE 2');
  expect(await outputOf(build(join(folder, 'sol.c')))).toBe('2');
});

test('#pragma once holds for a header that is met both beside the source and on the include path', async () => {
  const path = fileWith({
    'sol.c': printing('#include "v.h"\n#include <v.h>'),
    'v.h': '#pragma once\nint VALUE = 4;\n',
  });
  expect(await outputOf(build(path, { compileFlags: `-I${dirname(path)}` }))).toBe('4');
});

test('flags are part of the key, and a missing binary is rebuilt', async () => {
  const path = fileWith({ 'sol.c': printing('') });
  expect(await outputOf(build(path, { compileFlags: '-DVALUE=1' }))).toBe('1');
  const second = builtOf(await build(path, { compileFlags: "'-DVALUE=1 + 1'" }));
  rmSync(second.program.words[0] as string);
  const third = builtOf(await build(path, { compileFlags: "'-DVALUE=1 + 1'" }));
  expect([third.wasCached, await outputOf(third)]).toEqual([false, '2']);
});

test('builds that start at once are all right', async () => {
  const paths = [7, 7, 8, 9].map((value) => fileWith({ 'sol.c': printing('', String(value)) }));
  const outputs = [];
  for (const result of await Promise.all(paths.map((path) => build(path))))
    outputs.push(await outputOf(result));
  expect(outputs).toEqual(['7', '7', '8', '9']);
});

test('a source cannot include an answer or the reference, by any path', async () => {
  const folder = makeFolder({ 'test/1.out': '31337', 'ref.c': '31337' });
  symlinkSync(join(folder, 'test/1.out'), join(folder, 'link.h'));
  const hiddenPaths = [join(folder, 'test'), join(folder, 'ref.c')];
  const path = join(folder, 'sol.c');
  for (const name of ['"test/1.out"', '"ref.c"', '"link.h"', `"${folder}/test/1.out"`, '<test/1.out>']) {
    writeFileSync(path, printing(`int value =\n#include ${name}\n;`, 'value'));
    expect(await outputOf(build(path, { compileFlags: `-I${folder}` }))).toBe('31337');
    expect(errorOf(await build(path, { hiddenPaths, compileFlags: `-I${folder}` }))).not.toContain('31337');
  }
  writeFileSync(path, printing('int value =\n#include "test/1.out"\n;', 'value'));
  expect(errorOf(await build(path, { hiddenPaths }))).toContain('--allow-read');
  expect(await outputOf(build(path, { hiddenPaths, readablePaths: [join(folder, 'test/1.out')] }))).toBe(
    '31337',
  );
});

test("a setter's solution may include code from the hidden folder that it lies in", async () => {
  const folder = makeFolder({
    'solutions/accepted/a.c': printing('#include "../v.h"'),
    'solutions/v.h': '#define VALUE 6',
  });
  const hiddenPaths = [join(folder, 'solutions')];
  expect(await outputOf(build(join(folder, 'solutions/accepted/a.c'), { hiddenPaths }))).toBe('6');
});

test('an error in a header names both files as the user knows them', async () => {
  const folder = makeFolder({ 'a/sol.c': '#include "../my lib.h"\n', 'my lib.h': '\n\noops oops oops;' });
  const result = await build(join(folder, 'a/sol.c'));
  expect(errorOf(result)).toContain(`In file included from ${folder}/a/sol.c:1`);
  expect(errorOf(result)).toContain(`${folder}/my lib.h:3:`);
  expect(result).toMatchObject({ sourcePaths: [join(folder, 'a/sol.c'), join(folder, 'my lib.h')] });
});

test('a program is static only where its judge says so, and never under a sanitizer, which runs in 256 MB', async () => {
  const path = fileWith({
    'sol.cpp': 'int main(int count, char **) { int *cells = new int[1]{}; return cells[count]; }',
  });
  const isDynamic = (result) =>
    readFileSync(builtOf(result).program.words[0] as string).includes('/ld-linux');
  expect(isDynamic(await build(path))).toBe(true);
  expect(isDynamic(await build(path, { linksStatically: true }))).toBe(false);
  const sanitized = await build(path, { compileFlags: '-fsanitize=address', linksStatically: true });
  expect(isDynamic(sanitized)).toBe(true);
  expect((await execute(sanitized)).stderr).toContain('heap-buffer-overflow');
});

test('a folder of C and C++ is built with its extras and constants', async () => {
  const folder = makeFolder({
    'sol/main.cpp':
      '#include <cstdio>\n#include "part.cpp"\nextern "C" int inC();\nint extra();\nint main() { int a[1][1] = {{part()}}; printf("%d", a[0][0] + inC() + extra()); }',
    'sol/part.cpp': 'int part() { return {{base.value}}; }',
    'sol/other.c': 'int inC(void) { int class = 20; return class; }',
    'sol/extra.cpp': 'replaced',
    'sol/._main.cpp': '\0junk',
    'include/extra.cpp': 'int extra() { return 3; }',
  });
  const source = { constants: { 'base.value': '100' } };
  const extrasByLanguage = { cpp: [join(folder, 'include')], default: [join(folder, 'missing')] };
  expect(await outputOf(build(join(folder, 'sol'), { source, extrasByLanguage }))).toBe('123');
});

test('testlib.h is looked for beside the source, on the include path and at --testlib', async () => {
  const [onPath, given] = [2, 3].map((value) => makeFolder({ 'testlib.h': `#define VALUE ${value}` })) as [
    string,
    string,
  ];
  for (const name of ['"testlib.h"', '<testlib.h>']) {
    const path = fileWith({ 'check.c': printing(`#include ${name}`) });
    await expect(build(path)).rejects.toThrow(/github\.com\/MikeMirzayanov\/testlib.*--testlib/);
    await expect(build(path, { testlibPath: join(given, 'none') })).rejects.toThrow('--testlib');
    expect(await outputOf(build(path, { testlibPath: given }))).toBe('3');
    expect(await outputOf(build(path, { testlibPath: given, source: { includePaths: [onPath] } }))).toBe('2');
    writeFileSync(join(dirname(path), 'testlib.h'), '#define VALUE 1');
    expect(await outputOf(build(path, { testlibPath: join(given, 'testlib.h') }))).toBe('1');
  }
});

test('the stand-in for bits/stdc++.h names only headers that exist', async () => {
  const names = [...createStandardHeader().matchAll(/#include (<.*>)/g)].map(([, name]) => name);
  const checks = names
    .filter((name) => name !== '<format>')
    .map((name) => `#if !__has_include(${name})\n#error ${name}\n#endif\n`);
  expect(names).toContain('<vector>');
  expect(await outputOf(build(fileWith({ 'sol.cpp': `${checks.join('')}int main() {}` })))).toBe('');
});

test('bits/stdc++.h is precompiled in the background, and used only where it comes first', async () => {
  vi.stubEnv('XDG_CACHE_HOME', makeFolder());
  // An old standard keeps this quick.
  const options = { compileFlags: '-std=gnu++98 -O0' };
  const body = '#include <bits/stdc++.h>\nint main() { assert(std::puts("checked")); }\n';
  const first = builtOf(await build(fileWith({ 'sol.cpp': `// One\n${body}` }), options));
  const findHeader = () => globSync('headers/*/files/bits/*.gch', { cwd: cacheFolder(), absolute: true })[0];
  expect(findHeader()).toBeUndefined();
  await vi.waitUntil(findHeader, { timeout: 100_000, interval: 100 });

  const countUses = () =>
    compilerCalls.filter((words) => words.includes(`-I${dirname(dirname(findHeader() as string))}`)).length;
  const second = builtOf(await build(fileWith({ 'sol.cpp': `/* Two */\n${body}` }), options));
  expect(
    readFileSync(second.program.words[0] as string).equals(readFileSync(first.program.words[0] as string)),
  ).toBe(true);
  expect([await outputOf(second), countUses()]).toEqual(['checked', 1]);
  expect(await outputOf(build(fileWith({ 'sol.cpp': `#define NDEBUG\n${body}` }), options))).toBe('');
  expect(countUses()).toBe(1);
});

test.each([
  ['#if __has_include("v.h")\n#include "v.h"\n#else\n#define VALUE 1\n#endif', 'v.h'],
  ['#include <errno.h>\n#ifndef VALUE\n#define VALUE 1\n#endif', 'lib/bits/errno.h'],
])('%j rebuilds when %s appears, and not for a report', async (opening, name) => {
  const path = fileWith({ 'sol.c': printing(opening), 'lib/bits/other': '' });
  const options = { compileFlags: `-I${dirname(path)}/lib` };
  expect(await outputOf(build(path, options))).toBe('1');
  writeFileSync(join(dirname(path), 'report.json'), '{}');
  expect(await build(path, options)).toMatchObject({ wasCached: true });
  writeFileSync(join(dirname(path), name), '#define VALUE 2');
  expect(await outputOf(build(path, options))).toBe('2');
});

test('a linked library and a source among the flags are part of the key', async () => {
  const path = fileWith({ 'sol.c': printing('int value(void);', 'value()') });
  const cwd = makeFolder({ 'v.c': '#include "v.h"\nint value(void) { return V; }' });
  for (const value of ['1', '2']) {
    writeFileSync(join(cwd, 'v.h'), `#define V ${value}`);
    execaSync('sh', ['-c', 'gcc -c v.c && ar rc libv.a v.o'], { cwd });
    expect(await outputOf(build(path, { compileFlags: `-L${cwd} -lv` }))).toBe(value);
    expect(await outputOf(build(path, { compileFlags: `${cwd}/v.c` }))).toBe(value);
    expect(await outputOf(build(path, { compileFlags: `${cwd}/libv.a` }))).toBe(value);
  }
});

test('a header that is saved during the compile is not cached in its old state', async () => {
  const path = fileWith({ 'sol.c': printing('#include "v.h"'), 'v.h': '#define VALUE 1' });
  let isSaved = false;
  const afterCompiler = ({ ending }) => {
    if (ending.code !== 0 || isSaved || compilerCalls.at(-1)?.includes('-M')) return;
    writeFileSync(join(dirname(path), 'v.h'), '#define VALUE 2');
    isSaved = true;
  };
  expect(await outputOf(build(path, { afterCompiler, compileFlags: '-DEDITED' }))).toBe('2');
});

test('a source cannot include a dot-file', async () => {
  const path = fileWith({ 'sol.c': printing('int value =\n#include ".env"\n;', 'value'), '.env': '31337' });
  expect(errorOf(await build(path))).toContain('.env is kept from this program');
});

test.each([
  ['#error stop here', 'stop here'],
  ['#include "absent.h"', 'absent.h: No such file'],
  ['#include "1.ans"', '1.ans: Permission denied'],
])('after a header of its own, %j is the fault that is shown', async (line, expected) => {
  const path = fileWith({ 'sol.c': `#include "v.h"\n${line}\n`, 'v.h': '', '1.ans': '' });
  expect(errorOf(await build(path, { hiddenPaths: [join(dirname(path), '1.ans')] }))).toContain(expected);
});
