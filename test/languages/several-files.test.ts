import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, errorOf, execute, fileWith, outputOf } from './harness.ts';

const javaMain = (name: string, body: string) =>
  `class ${name} { public static void main(String[] args) { ${body} } }\n`;

testWith('javac')('Java: a sibling class comes along, and an unrelated broken one does not', async () => {
  const path = fileWith({
    'a.java': `class Node {}\n${javaMain('Solver', 'System.out.println(Library.VALUE);')}`,
    'Library.java': 'class Library { static int VALUE = 1; }',
    'Node.java': 'broken',
  });
  expect(await outputOf(build(path))).toBe('1');
  writeFileSync(join(dirname(path), 'Library.java'), '\uFEFFclass Library { static int VALUE = 2; }');
  expect(await outputOf(build(path))).toBe('2');
  writeFileSync(join(dirname(path), 'Library.java'), '\uFEFFclass Library { static int VALUE = 3; }');
  expect(await outputOf(build(path))).toBe('3');
});

testWith('javac')("Java: a sibling does not stand in for the library's class of that name", async () => {
  const path = fileWith({
    'Main.java': `import java.util.*;\n${javaMain('Main', 'System.out.println(new Stack<String>());')}`,
    'Stack.java': 'class Stack {}',
  });
  expect(await outputOf(build(path))).toBe('[]');
});

testWith('javac')('Java: a folder starts from Main or its entry point', async () => {
  const folder = makeFolder({
    'Aaa.java': javaMain('Aaa', 'System.out.println("other");'),
    'Main.java': javaMain('Main', 'System.out.println("main");'),
  });
  expect(await outputOf(build(folder))).toBe('main');
  expect(await outputOf(build(folder, { source: { entryPoint: 'Aaa' } }))).toBe('other');
  expect(errorOf(await build(fileWith({ 'Main.java': 'class Main {}' })))).toContain('main method');
});

testWith('javac')(
  'Java: garbage is no MLE, most of the limit is usable, and more than it is stopped',
  async () => {
    const body = `java.util.Scanner in = new java.util.Scanner(System.in);
    byte[][] kept = new byte[in.nextInt()][]; int size = in.nextInt() << 20, rounds = in.nextInt();
    for (int i = 0; i < rounds; i++) java.util.Arrays.fill(kept[i % kept.length] = new byte[size], (byte) 1);
    System.out.println(kept.length);`;
    const result = await build(fileWith({ 'Main.java': javaMain('Main', body) }));
    expect(await outputOf(result, '100 1 1000')).toBe('100');
    expect(await outputOf(result, '1 200 1')).toBe('1');
    expect((await execute(result, '400 1 400')).peakBytes).toBeGreaterThan(256 * 1024 * 1024);
  },
);

testWith('rustc')('Rust: modules and included files are followed', async () => {
  const path = fileWith({
    'sol.rs': 'mod outer;\nfn main() { println!("{} {}", outer::inner::VALUE, include_str!("note.txt")); }',
    'outer.rs': 'pub mod inner;',
    'outer/inner.rs': 'pub const VALUE: u8 = 1;',
    'note.txt': 'note',
  });
  expect(await outputOf(build(path, { compileFlags: '--edition 2018' }))).toBe('1 note');
  writeFileSync(join(dirname(path), 'outer/inner.rs'), 'pub const VALUE: u8 = 2;');
  expect(await outputOf(build(path, { compileFlags: '--edition 2018' }))).toBe('2 note');
  expect(errorOf(await build(path, { hiddenPaths: [join(dirname(path), 'note.txt')] }))).toContain(
    'note.txt',
  );
});

testWith('go')('Go: a folder is one package, which must be main', async () => {
  const folder = makeFolder({
    'a.go': 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString(value) }',
    'b.go': 'package main\nconst value = "two files"',
    'b_test.go': 'broken',
  });
  expect(await outputOf(build(folder))).toBe('two files');
  expect(errorOf(await build(fileWith({ 'a.go': 'package other' })))).toContain('package main');
});

testWith('go')("Go: embedded files and the module's own packages are followed", async () => {
  const path = fileWith({
    'cmd/sol.go':
      'package main\nimport (_ "embed"; "own/lib")\n//go:embed t.txt\nvar s string\nfunc main() { lib.Say(s) }',
    'cmd/t.txt': 'one',
    'cmd/other.go': 'broken',
    'go.mod': 'module own\ngo 1.16\n',
    'lib/a.go':
      'package lib\nimport "os"\nvar end = ""\nfunc Say(s string) { os.Stdout.WriteString(s + end) }',
  });
  expect(await outputOf(build(path))).toBe('one');
  expect(await build(path)).toMatchObject({ wasCached: true });
  writeFileSync(join(dirname(path), 't.txt'), 'two');
  expect(await outputOf(build(path))).toBe('two');
  writeFileSync(join(dirname(path), '../lib/b.go'), 'package lib\nfunc init() { end = "!" }');
  expect(await outputOf(build(path))).toBe('two!');
});
