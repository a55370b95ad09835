import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

const PRINTS_VALUE = '#include <stdio.h>\n#include <lib.h>\nint main() { printf("%d\\n", BASE + MORE); }\n';

function problemWith(flags: string, files: Record<string, string> = {}) {
  return join(makeFolder({ 'p/judgekit.yaml': `compileFlags: ${JSON.stringify(flags)}\n`, ...files }), 'p');
}

test('the flags reach C and C++ solutions and the reference, before those of the command line', async () => {
  const cwd = makeFolder({
    '.git/HEAD': '',
    'my lib/lib.h': '#define BASE 40\n',
    'p/judgekit.yaml': 'reference: ref.c\ncompileFlags: -D MORE=2 -I"../my lib" -std=c++17 -Werror\n',
    'p/ref.c': PRINTS_VALUE,
    'p/tests/1.in': '\n',
    'p/sol.cpp': `static_assert(__cplusplus == 201703, "");\n${PRINTS_VALUE}`,
    'p/Main.java': 'class Main { public static void main(String[] a) { System.out.println(42); } }',
  });
  const judge = async (...args: string[]) =>
    (await judgekitJson(['test', '-p', 'p', ...args], { cwd })).report.solutions.map(
      ({ verdict }: { verdict: string }) => verdict,
    );

  expect(await judge('p/sol.cpp', 'p/Main.java')).toEqual(['AC', 'AC']);
  expect(await judge('p/sol.cpp', '--compile-flags', '-UMORE -DMORE=3')).toEqual(['WA']);
});

test('the flags do not lay an answer open', async () => {
  const cwd = problemWith('-Itests', {
    'p/tests/1.in': '\n',
    'p/tests/1.out': '31337\n',
    'p/sol.c': '#include <stdio.h>\nint main() { printf("%d\\n",\n#include <1.out>\n); }\n',
  });
  const { exitCode, stdout } = await judgekit(['test', 'sol.c'], { cwd });
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('CE')]);
  expect(stdout).not.toContain('31337');
});

test('the usual flags of contestants are let through', async () => {
  const flags =
    '-O2 -g -std=gnu++23 -Wall -Wno-unused -Wformat=2 -D_GLIBCXX_DEBUG -fsanitize=address,undefined ' +
    '-fno-sanitize-recover=all -march=native -mavx2 -lm -Wl,-z,stack-size=268435456 -include bits/stdc++.h';
  expect((await openProblem(problemWith(flags), '')).compileFlags).toEqual(flags.split(' '));
});

test.each([
  ...[
    '-wrapper ./x',
    '-B.',
    '-fplugin=./x',
    '-fpass-plugin=x',
    '-specs=x',
    '--specs=x',
    '@x',
    '-D @x',
    '-l @x',
  ],
  ...['-Wl,-plugin,x', '-Wa,@x', '-Wp,-include,x', '-Xlinker x', '-Xclang -load', '-mllvm -w', '-fuse-ld=x'],
  ...[
    '-fmodule-mapper=|x',
    '--sysroot=/',
    '--config=x',
    '-o x',
    '-MF x',
    '-l:x',
    '-lto_library',
    '-iprefix x',
    'x',
  ],
])('%s is refused', async (flags) => {
  await expect(openProblem(problemWith(flags, { 'p/x': '' }), '')).rejects.toThrow(
    /line 1: compileFlags: .* is not among/,
  );
});

test.each(['-I../lib', '-L ../lib', '-include ../lib/lib.h', '-isystem link', '-imacros link/lib.h'])(
  '%s leads outside the problem, and needs --allow-read',
  async (flags) => {
    const folder = problemWith(flags, { 'lib/lib.h': '' });
    const library = join(folder, '../lib');
    symlinkSync(library, join(folder, 'link'));

    await expect(openProblem(folder, '')).rejects.toThrow(/outside.*--allow-read/s);
    const { compileFlags } = await openProblem(folder, '', { options: { allowRead: [library] } });
    expect(compileFlags?.[1]).toContain(library);
  },
);

test.each([
  ['-Inone', 'does not exist'],
  ['-O2 -I', 'has no value'],
  ['-D"A', 'left open'],
])('the mistake in %s is named', async (flags, message) => {
  await expect(openProblem(problemWith(flags), '')).rejects.toThrow(message);
});
