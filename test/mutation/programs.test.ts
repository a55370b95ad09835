import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import type { BuildResult } from '../../model/program.ts';
import { listMutants } from '../../mutation/find.ts';
import { MutantPrograms } from '../../mutation/programs.ts';
import { build, builtOf, fileWith, outputOf } from '../languages/harness.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';

async function open(path: string, settings: Parameters<typeof build>[1] = {}) {
  const source = { kind: 'path', path } as const;
  const mutants = await listMutants(source, builtOf(await build(path, settings)).program);
  const builds: BuildResult['kind'][] = [];
  const programs = new MutantPrograms(source, mutants, async (changed) => {
    const result = await build(path, { ...settings, source: changed as typeof source });
    builds.push(result.kind);
    return result;
  });

  async function listOutputs(input: string, how: 'build' | 'buildPlain' = 'build') {
    const outputs: Record<string, string | null> = {};
    for (const mutant of mutants) {
      const built = await programs[how](mutant);
      outputs[`${mutant.from} => ${mutant.to}`] = built && (await outputOf(built, input));
    }
    return outputs;
  }
  const listControlOutputs = async (input: string) =>
    Promise.all((await programs.buildControls()).map((control) => outputOf(control, input)));
  return { mutants, programs, builds, listOutputs, listControlOutputs };
}

testWith('gcc')('one C program acts as the original, and as the plain build of each mutant', async () => {
  const path = fileWith({
    '解 1.c': `\uFEFF#include <stdio.h>\r\n#include "two.h"\r
      int main() {\r
        int n, s = 0; scanf("%d", &n);\r
        for (int i = 0; i < n; i++) if (i && n - 1 > i) s += TWO;\r
        printf("%d é", s);\r
      }`,
    'two.h': '#define TWO 2\n',
  });
  const { builds, listOutputs, listControlOutputs } = await open(path);

  const outputs = await listOutputs('5');
  expect(outputs).toEqual({
    '0 => 1': '6 é',
    'i < n => i <= n': '6 é',
    'i && n - 1 > i => 0': '0 é',
    'i && n - 1 > i => 1': '10 é',
    'i && n - 1 > i => n - 1 > i': '8 é',
    'i && n - 1 > i => i': '8 é',
    'n - 1 > i => n - 1 >= i': '8 é',
    'n - 1 => n': '8 é',
  });
  expect(await listControlOutputs('5')).toEqual(['6 é']);
  expect(builds).toEqual(['built']);

  expect(await listOutputs('5', 'buildPlain')).toEqual(outputs);
  expect(readdirSync(dirname(path)).sort()).toEqual(['two.h', '解 1.c']);
});

testWith('g++')('a mutant that spoils the shared program is built alone, or is no mutant', async () => {
  const path = fileWith({
    'sol.cpp': `#include <cstdio>
      typedef long long ll;
      struct A { bool operator<(A) { return true; } };
      int prepare(int n) { return n + 1; }
      int early = prepare(4);
      int main() { ll big = 5000000000; printf("%d %d %d %d", early, A() < A(), early > 5, int(big / 1000)); }`,
  });
  const { builds, listOutputs } = await open(path);

  expect(await listOutputs('')).toEqual({
    'n + 1 => n': '4 1 0 5000000',
    '5000000000 => 1000000': '5 1 0 1000',
    'early > 5 => early >= 5': '5 1 1 5000000',
    'long long => int': '5 1 0 705032',
    'A() < A() => A() <= A()': null,
  });
  expect(builds).toEqual(['built', 'compile-error', 'built', 'compile-error']);
});

testWith('gcc')('a macro without brackets keeps its meaning', async () => {
  const path = fileWith({
    'sol.c': `#include <stdio.h>
      #define TWICE(x) x * 2
      #define MOD 1000 + 7
      int main() { int n = 5; printf("%d %d %d %d", TWICE(n + 1), n % MOD * 2, n < 5, n > 5); }`,
  });
  const { listControlOutputs } = await open(path);
  expect(await listControlOutputs('')).toEqual(['7 19 0 0']);
});

testWith('gcc')(
  'a mutant is built with the grader, which is not changed, and keeps bytes that are not UTF-8',
  async () => {
    const grader = makeFolder({
      'grader.c': '#include <stdio.h>\nint f(int);\nint main() { int n = 1; printf("%d", f(n + 1)); }',
    });
    const path = fileWith({
      'sol.c': Buffer.from('int f(int n) { return sizeof "\xE5" * (n + 1) + (n < 2); }', 'latin1'),
    });
    const { listOutputs } = await open(path, { extrasByLanguage: { c: [grader] } });
    expect(await listOutputs('')).toEqual({ 'n + 1 => n': '4', 'n < 2 => n <= 2': '7' });
  },
);

testWith('javac')('one Java program holds the mutants', async () => {
  const path = fileWith({
    'Sol.java': `public class Sol { public static void main(String[] args) {
        int n = 7, s = 9;
        if (n > 7) s = Math.max(s, n);
        s %= n;
        System.out.println(s + 1);
      } } // no line break`,
  });
  const { builds, listOutputs, listControlOutputs } = await open(path);

  expect(await listOutputs('')).toMatchObject({ 's %= n; => ;': '10', 's + 1 => s': '2' });
  expect(await listControlOutputs('')).toEqual(['3']);
  expect(builds).toEqual(['built']);
});

testWith('python3')('a Python mutant keeps its imports, and cannot read a hidden file', async () => {
  const folder = makeFolder({ 'data/1.ans': '6' });
  const script = `from lib import n\ntry: open(${JSON.stringify(join(folder, 'data/1.ans'))})\nexcept OSError: print(n + 1)\n`;
  const path = fileWith({ 'sol.py': script, 'lib.py': 'n = 4 + 1\n' });
  const { listOutputs } = await open(path, { hiddenPaths: [join(folder, 'data')] });
  expect(await listOutputs('')).toEqual({ 'n + 1 => n': '5' });
});
