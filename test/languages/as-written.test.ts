import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { openCache } from '../../cache/store.ts';
import { stampFolders } from '../../languages/program-fingerprint.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { polygonXml } from '../support/packages.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, fileWith, outputOf } from './harness.ts';

const CASE = { 'test/1.in': '1 2\n', 'test/1.out': '3\n' };
const KATTIS = {
  'p/problem.yaml': 'name: Sum\n',
  'p/data/secret/1.in': '1 2\n',
  'p/data/secret/1.ans': '3\n',
};
const ON_KATTIS = ['-p', 'p', '-t', '5s'];

async function run(files, args: string[], env = {}) {
  return (await judgekitJson(args, { cwd: makeFolder(files), env })).report;
}

async function judge(files, args: string[], env = {}) {
  const report = await run(files, ['test', ...args], env);
  expect(report.error).toBeUndefined();
  return report.solutions[0].cases[0] ?? report.solutions[0];
}

/** A configuration in which this row's program is another. */
function configure(row: string, program: string) {
  const text = `${row}: { program: ${JSON.stringify(program)} }`;
  return { XDG_CONFIG_HOME: makeFolder({ 'judgekit/languages.yaml': text }) };
}

testWith('gcc')('memory that is never freed is no fault under a sanitizer', async () => {
  const source =
    '#include <stdio.h>\n#include <stdlib.h>\nint main() { for (int i = 0; i < 9; i++) { char *volatile p = malloc(9); } puts("3"); }';
  const flags = ['--compile-flags', '-fsanitize=address'];
  expect((await judge({ ...CASE, 'sol.c': source }, ['sol.c', ...flags])).verdict).toBe('AC');
});

testWith('g++')('a compiler without C++20 gets the newest standard that it has', async () => {
  const compiler = fileWith({
    'g++': `#!/bin/sh\ncase "$*" in *-std=gnu++2*) exit 1;; esac\nexec ${which.sync('g++')} "$@"`,
  });
  const files = {
    ...CASE,
    'sol.cpp': '#include <cstdio>\nint main() { printf("%ld", __cplusplus - 201700); }',
  };
  expect((await judge(files, ['sol.cpp'], configure('cpp', compiler))).verdict).toBe('AC');
});

testWith('g++').each([
  ['cpp.g++14', '== 201402'],
  ['cpp.gcc14-64-msys2-g++23', '> 202002'],
])('a Polygon source of the type %s gets its standard', async (type, condition) => {
  const files = {
    'p/problem.xml': polygonXml({
      tests: '<test method="manual"/>',
      assets: `<checker name="std::wcmp.cpp" type="testlib"><source path="files/check.cpp"/></checker><solutions><solution tag="main"><source path="m.cpp" type="${type}"/></solution></solutions>`,
    }),
    'p/files/check.cpp': '',
    'p/tests/01': '1\n',
    'p/m.cpp': `#include <cstdio>\nint main() { printf("%d", __cplusplus ${condition}); }`,
  };
  expect((await judge(files, ['-c', 'cat', '-p', 'p'])).verdict).toBe('AC');
});

testWith('gcc', 'go')(
  "the flags of stress reach the programs that it names, if they have the solution's compiler",
  async () => {
    const usesLibrary = '#include <lib.h>\nint main() { puts("1"); }';
    const files = {
      'lib/lib.h': '#include <stdio.h>',
      'sol.c': usesLibrary,
      'ref.c': usesLibrary,
      'gen.c': usesLibrary,
      'valid.go': 'package main\nfunc main() {}',
    };
    const programs = ['sol.c', '--reference', 'ref.c', '--generator', 'gen.c', '--validator', 'valid.go'];
    const report = await run(files, ['stress', ...programs, '--compile-flags', '-Ilib', '--runs', '2']);
    expect(report).toMatchObject({ ok: true });
  },
);

testWith('python3')("only the named source is judged under a package's driver", async () => {
  const files = {
    ...KATTIS,
    'p/include/python3/main.py': 'import sol\nprint(sol.add(1, 2))',
    'sol.py': 'def add(a, b): return a + b',
    'mine.py': 'def add(a, b): return 0',
    program: '#!/bin/sh\necho 3',
  };
  expect((await judge(files, ['sol.py', ...ON_KATTIS])).verdict).toBe('AC');
  expect((await judge(files, ['mine.py', ...ON_KATTIS])).verdict).not.toBe('AC');
  for (const named of [['-c', 'echo 3'], ['program']]) {
    const { error } = await run(files, ['test', ...named, ...ON_KATTIS]);
    expect(JSON.stringify(error)).toContain('main.py into each solution');
  }
});

testWith('pypy3', 'numpy').each([
  ['pypy', '', []],
  ['cpython', '', ['--language', 'python']],
  ['cpython', 'import numpy', []],
])("a Kattis package's Python runs under %s, given %j and %j", async (name, opening, flags) => {
  const source = `${opening}\nimport sys\nprint(3 if sys.implementation.name == '${name}' else 0)`;
  expect((await judge({ ...KATTIS, 'sol.py': source }, ['sol.py', ...ON_KATTIS, ...flags])).verdict).toBe(
    'AC',
  );
});

testWith('python3')('a TLE says that PyPy was missing', async () => {
  const files = { ...KATTIS, 'sol.py': 'while True: pass' };
  const result = await judge(files, ['sol.py', '-p', 'p', '-t', '100ms'], configure('pypy', 'no-such-pypy'));
  expect(result).toMatchObject({ verdict: 'TLE', message: expect.stringContaining('PyPy is not installed') });
});

testWith('python3').each([
  ['50', ['sys']],
  ['limit', ['sys']],
  ['10**6 + 5', ['sys', 'json']],
  ['1 << 20', ['sys', 'json']],
  ['int(1e6)', ['sys', 'json']],
])('after setrecursionlimit(%s), %j are preloaded', async (limit, preloads) => {
  const path = fileWith({ 'sol.py': `import sys\nsys.setrecursionlimit(${limit})\nimport json` });
  expect((await builtOf(await build(path)).program.fastStart?.prepare())?.words.slice(4)).toEqual(preloads);
});

testWith('javac')('a Java file in a package finds the other packages of its tree', async () => {
  const folder = makeFolder({
    'com/x/Main.java':
      'package com.x;\nimport com.y.Value;\npublic class Main { public static void main(String[] a) { System.out.println(Value.get()); } }',
    'com/y/Value.java': '',
  });
  for (const value of ['1', '2']) {
    const source = `package com.y;\npublic class Value { public static int get() { return ${value}; } }`;
    writeFileSync(join(folder, 'com/y/Value.java'), source);
    expect(await outputOf(build(join(folder, 'com/x/Main.java')))).toBe(value);
  }
});

testWith('python3')(
  'a data file with the ending of a case is read if it is named, and else the failure says why',
  async () => {
    const reading = (name: string) =>
      `import os\ntry: print(open(os.path.join(os.path.dirname(__file__), ${name})).read())\nexcept OSError: exit(1)`;
    const attempt = (name: string, files = {}) =>
      judge({ ...CASE, 'me/table.out': '3', 'me/sol.py': reading(name), ...files }, [
        'me/sol.py',
        '-p',
        'test',
      ]);
    const refused = { verdict: 'RE', message: expect.stringContaining('--allow-read') };

    expect((await attempt('"table.out"')).verdict).toBe('AC');
    expect(await attempt('"table" + ".out"')).toMatchObject(refused);
    expect(await attempt('"table.out"', { 'me/table.in': '' })).toMatchObject(refused);
  },
);

test('the folders of a zip have the same stamp wherever it is unpacked, until a file differs', () => {
  const stamp = (text: string) => {
    const workFolder = makeFolder({ 'zip/lib/a.h': text });
    const context = {
      workFolder,
      cache: openCache({ enabled: true, workFolder }),
      probesUnderWay: new Map(),
    };
    return stampFolders(context, [join(workFolder, 'zip/lib')]);
  };
  expect(stamp('a')).toEqual(stamp('a'));
  expect(stamp('a')).not.toEqual(stamp('b'));
});

testWith('python3').each([
  {
    'sol.py': "import importlib\nprint(importlib.import_module('parts.v' + str(1)).VALUE)",
    'parts/v1.py': 'VALUE = 3',
  },
  {
    'sol.js': "const name = ['.', 'v1'].join('/'); console.log(require(name));",
    'v1.js': 'module.exports = 3;',
  },
])('a module whose name is computed is found: %j', async (files) => {
  expect(await outputOf(build(fileWith(files)))).toBe('3');
});
