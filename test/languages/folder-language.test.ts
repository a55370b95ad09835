import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const DOUBLE = 'print(2 * int(input()))\n';
const WRONG_C = '#include <stdio.h>\nint main() { puts("0"); }\n';

/** A folder `dir` beside one case. Its Python files are right, and all its others are wrong. */
function makeSources(...names) {
  const write = (name) => (name.endsWith('.py') ? DOUBLE : name.endsWith('.sh') ? 'echo 0\n' : WRONG_C);
  const sources = names.map((name) => [`dir/${name}`, write(name)]);
  return { 'tests/1.in': '2\n', 'tests/1.out': '4\n', ...Object.fromEntries(sources) };
}

async function judge(files, ...args) {
  const { report, exitCode } = await judgekitJson(args, { cwd: makeFolder(files) });
  return { ...report, exitCode };
}

test.each([
  ['right.py', 'wrong.sh'],
  ['brute.py', 'sol.cpp'],
  ['gen.py', 'sol.c'],
  ['brute.py', 'sol.sh'],
  ['brute.py', 'gen.cpp'],
  ['brute.py', 'src/sol.cpp'],
  ['a.py', 'main.sh'],
  ['main.c', 'main.py'],
  ['main.js', 'main.ts'],
  ['a.cpp', 'brute.py'],
  ['force.py', 'std.cpp'],
  ['brute.py', 'sol.lua'],
  ['brute.py', 'sol.hs'],
  ['sol.cpp', 'tools/main.py'],
  ['src/sol.py', 'tools/main.cpp'],
])('a folder with %s and %s is refused, and not passed on the strength of one', async (...names) => {
  expect(await judge(makeSources(...names), 'test', 'dir')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining(`dir holds programs in several languages: ${names.join(', ')}.`),
  });
});

testWith('python3').each([
  ['main.py', 'a.cpp'],
  ['main.py', 'plot.py'],
  ['main.py', 'main.sh'],
  ['app/main.py', 'tools/vis.cpp'],
  ['sol.py', 'test.sh'],
  ['sol.py', 'scripts/setup.sh'],
  ['sol.py', 'venv/bin/activate.sh'],
])('a folder is judged by %s beside %s', async (...names) => {
  expect(await judge(makeSources(...names), 'test', 'dir')).toMatchObject({ exitCode: 0 });
});

testWith('python3')('a folder starts from the only file of its language that could start', async () => {
  const files = {
    ...makeSources(),
    'dir/helper.py': 'FACTOR = 2\n',
    'dir/sol.py': `import helper\nif __name__ == '__main__':\n    print(helper.FACTOR * int(input()))\n`,
  };
  expect(await judge(files, 'test', 'dir')).toMatchObject({ exitCode: 0 });
});

testWith('python3')('among several solutions, such a folder fails alone', async () => {
  const files = { ...makeSources('brute.py', 'sol.cpp'), 'other.py': DOUBLE };
  expect(await judge(files, 'test', 'dir', 'other.py')).toMatchObject({
    exitCode: 1,
    solutions: [{ verdict: 'CE', message: expect.stringContaining('several languages') }, { verdict: 'AC' }],
  });
});

testWith('python3').each([
  ['stress', '--input', 'n:1..9', '--reference'],
  ['stress', '--reference', 'other.py', '--generator'],
  ['test', '--checker'],
])('"%s" refuses such a folder in another role', async (command, ...flags) => {
  const files = { ...makeSources('a.cpp', 'ref.py'), 'sol.py': DOUBLE, 'other.py': DOUBLE };
  expect(await judge(files, command, 'sol.py', ...flags, 'dir')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('dir holds programs in several languages: a.cpp, ref.py.'),
  });
});

testWith('g++').each([['model.py'], ['tools/vis.py'], ['submit.sh']])(
  'src/main.cpp is the program beside %s',
  async (name) => {
    const { solutions } = await judge(makeSources('src/main.cpp', name), 'test', 'dir');
    expect(solutions[0].verdict).toBe('WA');
  },
);

const makeJava = (name, factor) =>
  `class ${name} { public static void main(String[] a) { System.out.println(2 * ${factor}); } }`;

const GUARDED = `if __name__ == '__main__':\n    ${DOUBLE}`;

function judgeTexts(sources) {
  const files = Object.fromEntries(Object.entries(sources).map(([name, text]) => [`dir/${name}`, text]));
  return judge({ ...makeSources(), ...files }, 'test', 'dir');
}

test.each([
  { 'brute.py': GUARDED, 'sol.py': 'print(0)\n' },
  { 'brute.py': DOUBLE, 'sol.py': 'print(0)\n' },
  { 'brute.py': GUARDED, 'gcd.py': 'from math import gcd  # gcd\nexit()\n' },
  { 'brute.py': GUARDED, 'io2.py': 'out = print\n', 'sol.py': 'from io2 import out\nout(0)\n' },
  { 'check.py': `import sol\n${GUARDED}`, 'sol.py': 'print(0)\n' },
])('a folder with two Python programs is refused: %j', async (sources) => {
  const names = Object.keys(sources).filter((name) => name !== 'io2.py');
  expect(await judgeTexts(sources)).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining(`file to start from: ${names.join(', ')}.`),
  });
});

testWith('python3').each([
  { 'sol.py': GUARDED, 'venv/lib/x.py': 'print(1)\n' },
  {
    'sol.py': `from pkg import (a,\n  b as c)\n${GUARDED}`,
    'pkg/__init__.py': '',
    'pkg/a.py': '',
    'pkg/b.py': '',
  },
  { 'sol.py': `import sys, pkg.a as x\n${GUARDED}`, 'pkg/a.py': 'from . import b\n', 'pkg/b.py': '' },
])('modules do not start a Python folder: %j', async (sources) => {
  expect(await judgeTexts(sources)).toMatchObject({ exitCode: 0 });
});

testWith('javac', 'kotlinc').each([
  [{ 'Brute.java': makeJava('Brute', 2), 'Sol.java': makeJava('Sol', 0) }, 'Brute, Sol.\nCall it Main,'],
  [{ 'brute.kt': 'fun main() = println(4)', 'sol.kt': 'fun main() = println(0)' }, 'BruteKt, SolKt.'],
])('a folder with two main classes names them: %j', async (sources, choices) => {
  expect((await judgeTexts(sources)).solutions).toMatchObject([
    { verdict: 'CE', message: expect.stringContaining(choices) },
  ]);
});

testWith('javac').each([
  { 'Dsu.java': makeJava('Dsu', 0), 'Sol.java': makeJava('Main', 2) },
  { 'Dsu.java': `/* ${makeJava('Dsu', 0)} */ class Dsu {}`, 'Sol.java': makeJava('Sol', 2) },
])('a Java folder starts from Main, or from its only main method: %j', async (sources) => {
  expect(await judgeTexts(sources)).toMatchObject({ exitCode: 0 });
});

testWith('python3')('the reference of judgekit.yaml is held to the same rule', async () => {
  const files = {
    ...makeSources('old.py', 'ref.cpp'),
    'sol.py': DOUBLE,
    'judgekit.yaml': 'reference: dir\ninput: n:1..9\n',
  };
  expect(await judge(files, 'stress', 'sol.py')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('several languages: old.py, ref.cpp.'),
  });
});

testWith('python3')(
  'a folder in a Kattis package takes its commonest language, and one outside it does not',
  async () => {
    const sources = {
      'a.cpp': WRONG_C,
      'sol.py': `import lib\nif __name__ == '__main__':\n    ${DOUBLE}`,
      'lib.py': '',
    };
    const files = {
      'twice/problem.yaml': 'name: Twice\n',
      'twice/data/secret/1.in': '2\n',
      'twice/data/secret/1.ans': '4\n',
      ...Object.fromEntries(
        ['twice/submissions/accepted/dir', 'dir'].flatMap((folder) =>
          Object.entries(sources).map(([name, text]) => [`${folder}/${name}`, text]),
        ),
      ),
    };
    const { solutions } = await judge(files, 'test', 'twice/submissions/accepted/dir', 'dir', '-p', 'twice');
    expect(solutions.map(({ verdict }) => verdict)).toEqual(['AC', 'CE']);
  },
);
