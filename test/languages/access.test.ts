import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, vi } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, fileWith, outputOf } from './harness.ts';

const test = testWith('python3');

/** Prints those of the names on its input that it can read. */
const READER = `import os, sys, own
for name in sys.stdin.read().split():
    try: open(os.path.join(os.path.dirname(__file__), name)).close(); print(name)
    except PermissionError: pass
TABLE = 'table.txt'`;
const FILES = {
  'sol.py': READER,
  'own.py': '',
  'table.txt': '',
  'data/deep/more.bin': '',
  '.env': '',
  '.git/config': '',
  'other.cpp': '',
  'bob/main.py': '',
  'bob/notes.txt': '',
  'tests/1.txt': '',
  'linked.txt': '',
};
const NAMES = Object.keys(FILES).join(' ');

const listReadable = async (path: string, options = {}) =>
  (await outputOf(build(path, options), NAMES)).split('\n');
const fingerprint = async (target, options = {}) => builtOf(await build(target, options)).fingerprint();
const asTool = (path: string) => ({ role: 'tool', readablePaths: [dirname(path)] });

afterEach(() => void vi.unstubAllEnvs());

test('a solution reads its imports and its data, and nothing else beside it', async () => {
  const path = fileWith(FILES);
  const folder = dirname(path);
  symlinkSync(join(folder, 'linked.txt'), join(folder, '2.ans'));
  const hiddenPaths = [join(folder, 'tests'), join(folder, '2.ans')];
  expect(await listReadable(path, { hiddenPaths })).toEqual([
    'sol.py',
    'own.py',
    'table.txt',
    'data/deep/more.bin',
  ]);
  expect(readdirSync(folder)).not.toContain('__pycache__');
});

test.each(['HOME', 'TMPDIR', 'several submissions'])(
  'data needs --allow-read in the folder of %s',
  async (kind) => {
    const path = fileWith(FILES);
    const folder = dirname(path);
    await build(path);
    const submissionPaths = kind === 'several submissions' ? [path, join(folder, 'other.cpp')] : [path];
    if (submissionPaths.length === 1) vi.stubEnv(kind, folder);
    expect(await listReadable(path, { submissionPaths })).toEqual(['sol.py', 'own.py']);
    const readablePaths = [join(folder, 'table.txt')];
    expect(await listReadable(path, { submissionPaths, readablePaths })).toContain('table.txt');
  },
);

test('among many files, it reads the data that it names', async () => {
  const many = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${index}.txt`, '']));
  expect(await listReadable(fileWith({ ...FILES, ...many }))).toEqual(['sol.py', 'own.py', 'table.txt']);
});

testWith('gcc')("a solution cannot include from another submission's folder", async () => {
  const folder = makeFolder({ 'amy/main.c': '#include "../bob/main.c"', 'bob/main.c': 'int main(void) {}' });
  const submissionPaths = ['amy/main.c', 'bob/main.c'].map((name) => join(folder, name));
  expect((await build(submissionPaths[0])).kind).toBe('built');
  expect((await build(submissionPaths[0], { submissionPaths })).kind).toBe('compile-error');
});

test("a tool reads the problem's folder, less dot-files and sources that it has no use for", async () => {
  const path = fileWith(FILES);
  const unread = ['.env', '.git/config', 'other.cpp', 'bob/main.py'];
  expect(await listReadable(path, asTool(path))).toEqual(
    Object.keys(FILES).filter((name) => !unread.includes(name)),
  );
});

test('a tool may run a neighbour, which imports another', async () => {
  const path = fileWith({
    'gen.py':
      "import os, subprocess, sys\nsubprocess.run([sys.executable, os.path.dirname(__file__) + '/a.py'])",
    'a.py': 'import b',
    'b.py': 'print(1)',
  });
  expect(await outputOf(build(path, asTool(path)))).toBe('1');
});

test.each([
  ['solution', 'own.py', { portable: true, local: true }],
  ['solution', 'table.txt', { portable: true, local: true }],
  ['solution', 'report.json', { portable: false, local: true }],
  ['solution', 'other.cpp', { portable: false, local: false }],
  ['tool', 'tests/1.txt', { portable: false, local: true }],
  ['tool', 'other.cpp', { portable: false, local: false }],
  ['tool', '.env', { portable: false, local: false }],
])("a %s's fingerprint, when %s is written, changes in %j", async (role, name, changes) => {
  const path = fileWith(FILES);
  const options = role === 'tool' ? asTool(path) : {};
  const before = await fingerprint(path, options);
  writeFileSync(join(dirname(path), name), '# new');
  const after = await fingerprint(path, options);
  expect({ portable: after.portable !== before.portable, local: after.local !== before.local }).toEqual(
    changes,
  );
});

testWith('gcc')('the portable fingerprint is the same in another folder, and follows the flags', async () => {
  const hash = async (flag = '') => {
    const path = fileWith({ 'sol.c': '#include <v.h>\nint main(void) {}', 'lib/v.h': '' });
    return (await fingerprint(path, { compileFlags: `-I${dirname(path)}/lib ${flag}` })).portable;
  };
  expect(await hash()).toBe(await hash());
  expect(await hash('-DA')).not.toBe(await hash());
});

test('a command is known by its words and the files that they name, and nothing of it is reused', async () => {
  const path = fileWith({ 'sol.awk': '{ print 1 }' });
  const before = await fingerprint({ command: `awk -f ${path}` });
  writeFileSync(path, '{ print 2 }');
  expect(before.local).toBeNull();
  expect((await fingerprint({ command: `awk -f ${path}` })).portable).not.toBe(before.portable);
});

test('nothing is reused from a tool whose folder is too large to list', async () => {
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`${index}/a`, '']));
  const path = fileWith({ 'gen.py': '', ...many });
  expect((await fingerprint(path, asTool(path))).local).toBeNull();
});
