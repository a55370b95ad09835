import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { afterEach, expect, vi } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, compilerCalls, errorOf, execute, fileWith, outputOf } from './harness.ts';

const test = testWith('python3');
const startFolder = process.cwd();

afterEach(() => {
  vi.unstubAllEnvs();
  process.chdir(startFolder);
});

test('sibling modules and packages are found, and an edit to one is seen', async () => {
  const path = fileWith({
    'sol.py':
      "import os, plain as p; from pack import (\n  a,  # one\n  b)\nfrom star import *\nprint(p.X, a.X, b.X, c.X, __import__('late').X)",
    'plain.py': 'X = 1',
    'pack/__init__.py': '',
    'pack/a.py': 'from .deep.er import X',
    'pack/b.py': 'from . import a\nX = a.X + 1',
    'pack/deep/er.py': 'X = 2',
    'star/__init__.py': "__all__ = ['c']",
    'star/c.py': 'X = 4',
    'late.py': 'X = 5',
    'unused.py': 'not python!',
  });
  const first = builtOf(await build(path));
  expect(await outputOf(first)).toBe('1 2 3 4 5');
  expect(first.program.sourcePaths).not.toContain(join(dirname(path), 'unused.py'));
  writeFileSync(join(dirname(path), 'pack/deep/er.py'), 'X = 7');
  const second = builtOf(await build(path));
  expect(await outputOf(second)).toBe('1 7 8 4 5');
  expect(await second.fingerprint()).not.toEqual(await first.fingerprint());
});

test('a cache hit runs nothing', async () => {
  const path = fileWith({ 'sol.py': 'print("hit")' });
  await build(path);
  const callCount = compilerCalls.length;
  expect(await outputOf(build(path))).toBe('hit');
  expect(compilerCalls).toHaveLength(callCount);
});

test('a library reached through sys.path, and data beside __file__, come along', async () => {
  const path = fileWith({
    'a/sol.py':
      "import os, sys\nhere = os.path.dirname(__file__)\nsys.path.append(os.path.join(here, '..', 'lib'))\nimport dsu\nprint(dsu.X, open(os.path.join(here, 'table.txt')).read())",
    'a/table.txt': 'data',
    'lib/dsu.py': 'X = 1',
  });
  expect(await outputOf(build(path, { pythonImports: [] }))).toBe('1 data');
});

test('a hidden reference or answer does not come along', async () => {
  const folder = makeFolder({
    'import.py': 'import ref',
    'read.py': "import os\nprint(open(os.path.join(os.path.dirname(__file__), '1.txt')).read())",
    'ref.py': 'print(31337)',
    '1.txt': '31337',
  });
  const hiddenPaths = [join(folder, 'ref.py'), join(folder, '1.txt')];
  for (const name of ['import.py', 'read.py']) {
    expect(await outputOf(build(join(folder, name)))).toBe('31337');
    expect((await execute(await build(join(folder, name), { hiddenPaths }))).stderr).toMatch(
      /PermissionError/,
    );
  }
});

test('a folder starts from __main__.py or its entry point, and a driver replaces a single file', async () => {
  const folder = makeFolder({
    'p/__main__.py': 'import sol; print(sol.X)',
    'p/sol.py': 'X = 1\nprint("own")',
  });
  expect(await outputOf(build(join(folder, 'p')))).toBe('own\n1');
  expect(await outputOf(build(join(folder, 'p'), { source: { entryPoint: 'sol.py' } }))).toBe('own');
  const extrasByLanguage = { python: [join(folder, 'p/__main__.py')] };
  expect(await outputOf(build(fileWith({ 'sol.py': 'X = 2' }), { extrasByLanguage }))).toBe('2');
  await expect(build(makeFolder({ 'a.py': '', 'b.py': '' }))).rejects.toThrow(
    'which Python file to start from',
  );
});

test.each([
  ['import json\nimport scipy.linalg as sl', 'sol.py:2', 'scipy.linalg'],
  ['def f():\n  try:\n    from sklearn import x\n  except ImportError: pass', 'sol.py:3', 'sklearn'],
  ['import numpy, numpy_extra', 'sol.py:1', 'numpy_extra'],
  ["\nx = __import__('torch')", 'sol.py:2', 'torch'],
  ["import importlib\nimportlib.import_module(name='torch')", 'sol.py:2', 'torch'],
  ['import helper', 'helper.py:3', 'pandas'],
])('the import rule turns away %j', async (text, place, module) => {
  const path = fileWith({ 'sol.py': text, 'helper.py': '\n\nimport pandas' });
  expect(errorOf(await build(path, { pythonImports: ['numpy'] }))).toBe(
    `${dirname(path)}/${place}: this problem does not allow importing ${module}. A solution may import only numpy and the standard library.`,
  );
  expect((await build(path)).kind).toBe('built');
});

test.each([
  "__import__('to' + 'rch')",
  "from importlib import import_module as load\nload('torch')",
  "try: exec('import torch', {})\nexcept BaseException: pass",
  'import helper',
])('the import rule ends %j as it runs', async (text) => {
  const path = fileWith({ 'sol.py': text, 'helper.py': "name = 'torch'\n__import__(name)" });
  expect(await execute(await build(path, { pythonImports: [] }))).toMatchObject({
    ending: { code: 1 },
    stderr: expect.stringContaining('does not allow importing torch.'),
  });
});

test('the import rule lets a script compute the names of its own and standard modules', async () => {
  const path = fileWith({
    'sol.py':
      "import importlib, sys\nprint(__name__, len(sys.argv), *[importlib.import_module(name).__name__ for name in ['copy', 'part']])",
    'part.py': 'import dataclasses',
  });
  expect(await outputOf(build(path, { pythonImports: [] }))).toContain('__main__ 1 copy part');
});

test('the import rule passes over comments and strings', async () => {
  const path = fileWith({
    'sol.py':
      '"""\nimport scipy\nimport old\n"""\nfrom __future__ import annotations\n# import torch\nimport os.path\nprint(1e999, 10**30, b"x", 1j, ...)',
    'old.py': 'import scipy\nnot python!',
  });
  expect(await outputOf(build(path, { pythonImports: [] }))).toContain('inf');
});

test.each([
  ['return 1', 'sol.py:1: SyntaxError'],
  ['if 1:\nx', 'sol.py:2: IndentationError'],
  ['x = 1\0', 'null bytes'],
  [Buffer.from('\nx = "\xe9"', 'latin1'), 'sol.py:2: SyntaxError'],
])('%j is a compile error', async (text, expected) => {
  expect(errorOf(await build(fileWith({ 'sol.py': text })))).toContain(expected);
});

test.each([
  ['"doc"\nimport sys, heapq\nfrom os.path import join\nprint(1)\nimport json', ['sys', 'heapq', 'os.path']],
  [
    'import sys\ninput = sys.stdin.readline\nsys.setrecursionlimit(10**6)\ndef f(): import csv\nimport json',
    ['sys', 'json'],
  ],
  ["import os\nos.environ['A'] = '1'\nimport json", ['os']],
  ["import sys\nsys.path.insert(0, 'x')\nimport json", ['sys']],
  ['try:\n  import json\nexcept ImportError: pass\nimport csv', []],
  ['import inert\nimport busy\nimport json', ['heapq', 'bisect']],
  ['from __future__ import annotations\nimport json', ['json']],
])('%j preloads %j', async (text, preloadModules) => {
  const path = fileWith({
    'sol.py': text,
    'inert.py': 'import heapq\nX = 1',
    'busy.py': 'import bisect\nprint()',
  });
  expect((await builtOf(await build(path)).program.fastStart?.prepare())?.words.slice(4)).toEqual(
    preloadModules,
  );
});

test('hashes are the same in every run', async () => {
  const result = await build(fileWith({ 'sol.py': 'print(hash("a"))' }));
  expect(await outputOf(result)).toBe(await outputOf(result));
});

test('PYTHONPATH is honoured, and an edit there changes the hash', async () => {
  const library = makeFolder({ 'mine.py': 'X = 1' });
  vi.stubEnv('PYTHONPATH', library);
  const path = fileWith({ 'sol.py': 'import mine; print(mine.X)' });
  const first = builtOf(await build(path));
  expect(await outputOf(first)).toBe('1');
  writeFileSync(join(library, 'mine.py'), 'X = 22');
  expect(await builtOf(await build(path)).fingerprint()).not.toEqual(await first.fingerprint());
});

function makeEnvironment(value: string) {
  const folder = join(makeFolder(), 'venv');
  execaSync('python3', ['-m', 'venv', '--without-pip', folder]);
  const { stdout } = execaSync(join(folder, 'bin/python3'), [
    '-c',
    'import site; print(site.getsitepackages()[0])',
  ]);
  writeFileSync(join(stdout, 'installed.py'), `X = '${value}'`);
  return folder;
}

test('a shim is resolved once, and again when it would choose another virtual environment', async () => {
  const [one, two] = [makeEnvironment('one'), makeEnvironment('two')];
  const root = makeFolder({ 'shims/python3': '#!/bin/sh\nexec "$(cat .python-version)/bin/python3" "$@"\n' });
  const folder = makeFolder({
    'sol.py': 'import installed; print(installed.X)',
    script: '#!/usr/bin/env python3\r\nimport installed; print(installed.X)',
    'outer.sh': 'python3 "$(dirname "$0")/sol.py"',
    '.python-version': one,
  });
  mkdirSync(join(root, 'versions'));
  vi.stubEnv('PATH', `${join(root, 'shims')}${delimiter}${process.env.PATH}`);
  process.chdir(folder);
  const targets = [
    'sol.py',
    'script',
    'outer.sh',
    { command: 'python3 sol.py' },
    { command: "sh -c 'python3 sol.py'" },
  ];
  for (const target of targets) expect(await outputOf(build(target))).toBe('one');
  expect(builtOf(await build('sol.py')).program.words[0]).toBe(join(one, 'bin/python3'));
  writeFileSync('.python-version', two);
  for (const target of targets) expect(await outputOf(build(target))).toBe('two');
});

test("asking Python about itself runs none of the current folder's files", async () => {
  process.chdir(makeFolder({ 'sol.py': 'print(1)', 'json.py': 'raise SystemExit(3)' }));
  vi.stubEnv('XDG_CACHE_HOME', makeFolder());
  expect(await outputOf(build('sol.py'))).toBe('1');
});

test("-c 'python3 sol.py' starts warm and keeps to the import rule", async () => {
  process.chdir(makeFolder({ 'sol.py': 'import json', 'bad.py': 'import scipy' }));
  expect(
    (await builtOf(await build({ command: 'python3 sol.py' })).program.fastStart?.prepare())?.words.slice(4),
  ).toEqual(['json']);
  expect(builtOf(await build({ command: 'python3 -O sol.py' })).program.fastStart).toBeNull();
  expect(errorOf(await build({ command: 'python3 bad.py' }, { pythonImports: [] }))).toContain('bad.py:1');
});

test('Python 2 is refused, not judged', async () => {
  await expect(build(fileWith({ 'sol.py': '#!/usr/bin/python2\nprint 1' }))).rejects.toThrow('Python 2');
});

test("a module that the problem allows and the host lacks is the host's fault", async () => {
  const path = fileWith({ 'sol.py': 'import promised.part' });
  await expect(build(path, { pythonImports: ['promised'] })).rejects.toThrow('does not have');
  vi.stubEnv('PYTHONPATH', makeFolder({ 'promised/part.py': '' }));
  expect(await outputOf(build(path, { pythonImports: ['promised'] }))).toBe('');
});

test('data below its folder and a library at an absolute path are found', async () => {
  const library = makeFolder({ 'm.py': 'V = 4' });
  const path = fileWith({
    'sol.py': `import sys\nfrom pathlib import Path\nsys.path.append("${library}")\nimport m\nprint((Path(__file__).parent / "data" / "t.txt").read_text(), m.V)`,
    'data/t.txt': '3',
  });
  expect(await outputOf(build(path))).toBe('3 4');
});

test('an edit to a submodule of a package on PYTHONPATH changes the fingerprint', async () => {
  const library = makeFolder({ 'pk/__init__.py': 'from .c import K', 'pk/c.py': 'K = 1' });
  vi.stubEnv('PYTHONPATH', library);
  const path = fileWith({ 'sol.py': 'import pk; print(pk.K)' });
  const first = await builtOf(await build(path)).fingerprint();
  writeFileSync(join(library, 'pk/c.py'), 'K = 22');
  expect((await builtOf(await build(path)).fingerprint()).portable).not.toBe(first.portable);
});

test('a driver never imports a neighbour in place of the solution, which keeps its own modules', async () => {
  const extrasByLanguage = { python: [fileWith({ 'main.py': 'import sol\nprint(sol.X)' })] };
  const folder = makeFolder({ 'mine.py': 'X = 0', 'sol.py': 'from helper import X', 'helper.py': 'X = 1' });
  expect(await outputOf(build(join(folder, 'sol.py'), { extrasByLanguage }))).toBe('1');
  const { stderr } = await execute(await build(join(folder, 'mine.py'), { extrasByLanguage }));
  expect(stderr).toContain("No module named 'sol'");
});

test('a neighbour that is named like a standard module, and is not imported, changes nothing', async () => {
  const path = fileWith({
    'sol.py': 'import random, own\nprint(own.X)',
    'own.py': 'X = 1',
    'bisect.py': 'input()',
  });
  expect(await outputOf(build(path))).toBe('1');
});

test('a module that appears later is found', async () => {
  const path = fileWith({ 'sol.py': 'try: from late import X\nexcept ImportError: X = 0\nprint(X)' });
  expect(await outputOf(build(path))).toBe('0');
  writeFileSync(join(dirname(path), 'late.py'), 'X = 1');
  expect(await outputOf(build(path))).toBe('1');
});
