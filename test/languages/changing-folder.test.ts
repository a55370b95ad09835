import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, fileWith, outputOf } from './harness.ts';

const test = testWith('python3');
const REPORT_FLAGS = '--json-file r.json --junit r.xml --html r.html --csv r.csv'.split(' ');
const LIST_READABLE = `import os, sys
for name in sys.stdin.read().split():
    try: open(os.path.join(os.path.dirname(__file__), name)).close(); print(name)
    except OSError: pass`;

test('a solution cannot read the reports of an earlier run', async () => {
  const path = fileWith({
    'sol.py': LIST_READABLE,
    'table.json': '{"schema": 1}',
    'test/1.in': '1',
    'test/1.out': 'secret',
  });
  const cwd = dirname(path);
  const { stdout } = await judgekit(['test', 'sol.py', ...REPORT_FLAGS], { cwd });
  writeFileSync(join(cwd, 'said'), stdout);
  expect(readFileSync(join(cwd, 'r.json'), 'utf8')).toContain('secret');
  for (const program of [path, cwd])
    expect(await outputOf(build(program), 'r.json r.xml r.html r.csv said table.json')).toBe('table.json');
});

test('a solution cannot read the reports of mutate, which quote the mutated source', async () => {
  const path = fileWith({
    'sol.py': LIST_READABLE,
    'table.csv': 'file,line\n',
    'setter/model.py': 'print(max(3, 4))',
    'setter/1.in': '',
    'setter/1.out': '4\n',
  });
  const cwd = dirname(path);
  await judgekit(['mutate', 'setter/model.py', '-p', 'setter', ...REPORT_FLAGS], { cwd });
  expect(readFileSync(join(cwd, 'r.csv'), 'utf8')).toContain('max,min');
  expect(await outputOf(build(path), 'r.json r.xml r.html r.csv table.csv')).toBe('table.csv');
});

test('a solution can read data files that only start as reports do', async () => {
  const path = fileWith({
    'sol.py': LIST_READABLE,
    'table.json': '{"schema": 2, "problem": "sum", "job": "add"}',
    'words.txt': 'error\r\nwarning\r\n',
  });
  await judgekit(['test', 'sol.py', '-p', 'absent', ...REPORT_FLAGS], { cwd: dirname(path) });
  expect(readFileSync(join(dirname(path), 'r.csv'), 'utf8')).toContain('error\r\n');
  expect(await outputOf(build(path), 'r.json r.csv table.json words.txt')).toBe('table.json\nwords.txt');
});

test("reports in a problem's folder leave its generated cases as they are", async () => {
  const cwd = makeFolder({
    'judgekit.yaml': 'reference: ref.py\ninput: a:0..9\ngroups: { a: { count: 1 } }',
    'ref.py': 'import uuid\nprint(uuid.uuid4())',
    'sol.py': 'print(0)',
  });
  const findAnswer = async () =>
    /\w{8}-\w{4}-[\w-]+/.exec((await judgekit(['test', 'sol.py', ...REPORT_FLAGS], { cwd })).stdout)[0];
  expect(await findAnswer()).toBe(await findAnswer());
});

test('an answer is not kept if its data was edited while the reference ran', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': 'reference: ref.sh\ninput: a:0..9\ngroups: { a: { count: 1 } }',
    'ref.sh': 'cd "$(dirname "$0")"\ncat gate k.txt',
    'k.txt': 'old\n',
  });
  const gate = join(cwd, 'gate');
  execFileSync('mkfifo', [gate]);

  // Opening the pipe waits for the reference, which waits in turn until the pipe is closed.
  const first = judgekit(['gen', '--out', makeFolder()], { cwd });
  const pipe = await open(gate, 'w');
  writeFileSync(join(cwd, 'k.txt'), 'new\n');
  await pipe.close();
  await first;

  rmSync(gate);
  symlinkSync('/dev/null', gate);
  writeFileSync(join(cwd, 'k.txt'), 'old\n');
  const out = makeFolder();
  await judgekit(['gen', '--out', out], { cwd });
  expect(readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'))).toContain('old\n');
});

test.each(['sol.py', 'table.txt'])('nothing is reused once %s is saved after the build', async (name) => {
  const path = fileWith({ 'sol.py': '', 'table.txt': '' });
  const { fingerprint } = builtOf(await build(path));
  expect((await fingerprint()).local).not.toBeNull();
  await expect
    .poll(async () => {
      writeFileSync(join(dirname(path), name), '');
      return (await fingerprint()).local;
    })
    .toBeNull();
});

testWith('gcc')('the time limit of a zipped package with extras is measured once', async () => {
  const files = {
    'problem.yaml': 'name: three',
    'data/secret/1.in': '1',
    'data/secret/1.ans': '3',
    'include/c/three.h': '#define THREE "3"',
    'submissions/accepted/a.c': '#include <stdio.h>\n#include "three.h"\nint main(void) { puts(THREE); }',
  };
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
  const [cwd, cache] = [makeFolder({ 'three.zip': zip, 'sol.sh': 'echo 3' }), makeFolder()];
  for (const _ of ['first', 'second'])
    await judgekit(['test', 'sol.sh', '-p', 'three.zip'], { cwd, env: { XDG_CACHE_HOME: cache } });
  expect(readdirSync(join(cache, 'judgekit', 'results'))).toHaveLength(1);
});

testWith('gcc')('a linked source finds the header beside its target', async () => {
  const folder = makeFolder({
    'real/a.c': '#include <stdio.h>\n#include "v.h"\nint main(void) { puts(V); }',
    'real/v.h': '#define V "3"',
  });
  symlinkSync(join(folder, 'real/a.c'), join(folder, 'sol.c'));
  expect(await outputOf(build(join(folder, 'sol.c')))).toBe('3');
});
