import { expect, test } from 'vitest';
import { findErrorPlace } from '../../report/error-place.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const SOURCES = [
  ['g++', 'after-warning.cpp', 'int f() {}\nint main() {\n  x = 1;\n}\n', 'line=3,col=3'],
  [
    'g++',
    'template.cpp',
    '#include <set>\nstruct P {};\nint main() {\n  std::set<P>().insert(P());\n}\n',
    'line=4',
  ],
  [
    'g++',
    'warned-template.cpp',
    '#include <vector>\ntemplate <class T> auto make(T x) { return std::vector<int>{x}; }\nint main() {\n  make(1LL);\n  y = 1;\n}\n',
    'line=5,col=3',
  ],
  [
    'g++',
    'own-template.cpp',
    'template <class T> void f(T x) {\n  x.no();\n}\nint main() { f(1); }\n',
    'line=2,col=5',
  ],
  ['python3', 'a.py', 'x = 1\nif x\n', 'line=2'],
  ['javac', 'A.java', 'class A {\n  public static void main(String[] a) {\n    x = 1; } }\n', 'line=3'],
  ['rustc', 'a.rs', 'fn f() { if (true) {} }\nfn main() {\n  x = 1;\n}\n', 'line=3,col=3'],
  ['go', 'a.go', 'package main\nfunc main() {\n  x = 1\n}\n', 'line=3,col=3'],
  ['node', 'a.ts', 'let a = 1;\nlet b = ;\n', 'line=2,col=9'],
  ['node', 'a.js', 'let a = 1;\nlet b = ;\n', 'line=2'],
] as const;

for (const [tool, name, text, place] of SOURCES) {
  testWith(tool)(`the compile error of ${name} is annotated on its line`, async () => {
    const path = `题 1/${name}`;
    const cwd = makeFolder({ 'tests/1.in': '2\n', 'tests/1.out': '4\n', [path]: text });
    const { stdout } = await judgekit(['test', path], {
      cwd,
      env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd },
    });
    expect(stdout).toContain(`::error file=${path},${place},`);
  });
}

testWith('g++')("a build script's a.cpp is not taken for the a.cpp of the current folder", async () => {
  const cwd = makeFolder({
    'tests/1.in': '2\n',
    'tests/1.out': '4\n',
    'a.cpp': 'int main() {}\n',
    'dir/build': 'cd src && g++ a.cpp -o ../run\n',
    'dir/src/a.cpp': 'int main() { x = 1; }\n',
  });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd };
  expect((await judgekit(['test', 'dir'], { cwd, env })).stdout).toContain('::error title=CE');
});

test.each([
  ['too long', 'a'.repeat(5000)],
  ['below a file', 'package.json/a.cpp'],
  ['with a NUL', 'a\0.cpp'],
])('a solution whose name is no path has no place: %s', (_, name) => {
  expect(findErrorPlace(`${name}:1:1: error: no`, name)).toBeNull();
});
