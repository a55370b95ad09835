import { expect } from 'vitest';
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
