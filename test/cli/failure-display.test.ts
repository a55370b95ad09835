import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

async function shown(files: Record<string, string>, ...args: string[]) {
  const cwd = makeFolder({ 'test/1.in': '1 2\n', 'test/1.out': '3\n', ...files });
  const { stdout, exitCode } = await judgekit(args, { cwd, env: { FORCE_COLOR: '0' } });
  expect(exitCode).toBe(1);
  return String(stdout);
}

testWith('python3')("a Python traceback names the user's files", async () => {
  const files = { 'a 题.py': 'import helper\nhelper.f()\n', 'helper.py': 'def f():\n  1 / 0\n' };
  const text = await shown(files, 'test', 'a 题.py');
  expect(text).toContain('File "a 题.py", line 2');
  expect(text).toContain('File "helper.py", line 2');
});

testWith('python3')("so does a reference's", async () => {
  const cwd = makeFolder({ 'a.sh': 'echo 1', 'brute.py': '1 / 0\n' });
  const args = ['stress', 'a.sh', '--reference', 'brute.py', '--input', 'n:1'];
  expect((await judgekit(args, { cwd })).stderr).toContain('File "brute.py", line 1');
});

test.each([
  ['a.js', '\n\nthrow new Error("oops");\n'],
  ['a 题.ts', 'interface A { a: 1 }\nimport fs from "node:fs";\nthrow new Error("oops" + fs.x);\n'],
  ['a 题.mjs', '// A comment.\nawait 1;\nthrow new Error("oops");\n'],
])('a stack trace of %s shows the error, the file and its own line', async (name, source) => {
  const text = await shown({ [name]: source }, 'test', name);
  expect(text).toContain('Error: oops');
  expect(text).toMatch(new RegExp(`[( ]${name}:3:7`));
});

testWith('gcc')("a sanitizer's report is shown from its start", async () => {
  const source = '#include <stdlib.h>\nint main() { volatile int *a = malloc(4); return a[1]; }\n';
  const text = await shown({ 'a.c': source }, 'test', 'a.c', '--compile-flags=-g -fsanitize=address');
  expect(text).toContain('ERROR: AddressSanitizer: heap-buffer-overflow');
  expect(text).toContain('a.c:2');
});

testWith('gcc')('freopen is named as a cause, unless it is left out on a judge', async () => {
  const source = (call: string) => `#include <stdio.h>\nint main() {\n${call}\nputs("4"); }\n`;
  const call = 'freopen("out.txt", "w", stdout);';
  expect(await shown({ 'a.c': source(call) }, 'test', 'a.c')).toContain('calls freopen');
  const guarded = source(`#ifndef ONLINE_JUDGE\n${call}\n#endif\n// ${call}`);
  expect(await shown({ 'a.c': guarded }, 'test', 'a.c')).not.toContain('freopen');
});

test('invalid bytes on stderr are escaped', async () => {
  expect(await shown({ 'a.sh': "printf 'a\\377b' >&2" }, 'test', 'a.sh')).toContain('a\\xffb');
});

test.each([[['test']], [['stress', '--reference', 'right.sh', '--input', 'n:1']]])(
  '%j shows each side of a difference far into a long line',
  async (words) => {
    const files = {
      'test/1.out': `${Array.from({ length: 20_000 }, (_, index) => index + 1).join('\n')}\n`,
      'right.sh': 'seq 20000',
      'a.sh': "seq 20000 | sed 's/^15000$/wrong/' | tr '\\n' ' '",
    };
    const text = await shown(files, ...words, 'a.sh', '--mode', 'tokens');
    expect(text).toContain('15000 > 15000');
    expect(text).toMatch(/ 1 > ….*14999 wrong 15001/);
  },
);

test.each([[[]], [['-v']]])('times line up beside a long name, with %j', async (flags) => {
  const files = {
    'a.sh': 'echo 3',
    'test/a-rather-long-case-name.in': '2 2\n',
    'test/a-rather-long-case-name.out': '4\n',
  };
  const text = await shown(files, 'test', 'a.sh', ...flags);
  const [short, long] = text.match(/^(AC|WA) +test\/.*$/gm);
  expect(short).toHaveLength(long.length);
});
