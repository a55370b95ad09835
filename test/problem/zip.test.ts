import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { contentSizeBytes } from '../../model/content.ts';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { casesOf, storedTexts } from '../support/packages.ts';

const bytes = (text: string) => Buffer.from(text);
const link = (target: string): Zippable[string] => [bytes(target), { os: 3, attrs: 0o120777 << 16 }];
const CASE = { '1.in': bytes('a'), '1.out': bytes('b') };
const CENTRAL_HEADER = bytes('PK\x01\x02');

function openZip(archive: Uint8Array, workFolder = makeFolder()) {
  return openProblem(join(makeFolder({ 'my 题.zip': archive }), 'my 题.zip'), workFolder);
}

/** A zip of these files, with a change made to each record of its central directory. */
function patched(files: Zippable, change: (record: Buffer) => void) {
  const archive = Buffer.from(zipSync(files));
  for (let at = archive.indexOf(CENTRAL_HEADER); at !== -1; at = archive.indexOf(CENTRAL_HEADER, at + 1)) {
    change(archive.subarray(at));
  }
  return archive;
}

test('a zip from macOS has a wrapping folder, litter, and UTF-8 names that it does not flag', async () => {
  const files = {
    'p/题1.in': bytes('a'),
    'p/题1.out': bytes('b'),
    '__MACOSX/p/._题1.in': bytes('x'),
    '.DS_Store': bytes('x'),
  };
  const problem = await openZip(
    patched(files, (record) => {
      record.writeUInt8(3, 5);
      record.writeUInt16LE(0, 8);
    }),
  );
  expect(storedTexts(problem)).toEqual(['题1: a -> b']);
  expect(problem.saveFolder).toBeNull();
  expect(problem.secretPaths.at(-1)).toMatch(/my 题\.zip$/);
});

test('a zip from Windows has backslashes, and may hold a package with a link', async () => {
  const problem = await openZip(
    zipSync({
      'problem.yaml': bytes(''),
      'data\\secret\\1.in': bytes('a'),
      'data/secret/1.ans': link('1.in'),
    }),
  );
  expect([problem.format, problem.name, storedTexts(problem)]).toEqual([
    'kattis',
    'my 题',
    ['secret/1: a -> a'],
  ]);
});

test.each([0, 6] as const)('a large entry is streamed at level %d', async (level) => {
  const problem = await openZip(zipSync({ ...CASE, '1.in': Buffer.alloc(5 << 20, 'x') }, { level }));
  const [{ origin }] = casesOf(problem);
  expect(contentSizeBytes(origin.input)).toBe(5 << 20);
});

test('a fault in a zipped package is placed in the zip', async () => {
  await expect(openZip(zipSync({ 'problem.xml': bytes('<a>') }))).rejects.toThrow(
    /my 题\.zip\/problem\.xml: line 1/,
  );
});

test.each<[string, Uint8Array, RegExp]>([
  ['a path upward', zipSync({ '../x.in': bytes('') }), /"\.\.\/x\.in" leads outside/],
  ['an absolute path', zipSync({ 'C:\\x.in': bytes('') }), /leads outside/],
  ['a link upward', zipSync({ '1.in': link('../x') }), /the link 1\.in leads outside/],
  [
    'two links that lead out together',
    zipSync({ 'a/up': link('..'), out: link('a/up/..') }),
    /the link out leads outside/,
  ],
  ['a file below a link', zipSync({ a: link('.'), 'a/1.in': bytes('') }), /two entries at a\./],
  ['one name twice', zipSync({ ...CASE, './1.in': bytes('') }), /two entries at 1\.in/],
  [
    'two packages',
    zipSync({ 'a/problem.xml': bytes(''), 'b/problem.xml': bytes('') }),
    /holds the package a among/,
  ],
  ['its end missing', zipSync(CASE).subarray(0, 100), /cut short, damaged or not a zip/],
  ['nothing', new Uint8Array(), /cut short, damaged or not a zip/],
  [
    'a wrong checksum',
    patched(CASE, (record) => record.writeUInt32LE(1, 16)),
    /1\.in does not match its checksum/,
  ],
  [
    'more than it declares',
    patched({ '1.in': Buffer.alloc(1 << 20) }, (record) => record.writeUInt32LE(1, 24)),
    /damaged/,
  ],
  ['a password', patched(CASE, (record) => record.writeUInt16LE(1, 8)), /1\.in is encrypted/],
])('a zip with %s is refused', async (_, archive, message) => {
  await expect(openZip(archive)).rejects.toThrow(message);
});

test('a zip past the size limit is refused before a file is written', async () => {
  const workFolder = makeFolder();
  const archive = patched(CASE, (record) => record.writeUInt32LE(3 * 1024 ** 3, 24));
  await expect(openZip(archive, workFolder)).rejects.toThrow(/unpacks to more than 4 GB/);
  expect(
    readdirSync(workFolder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
  ).toEqual([]);
});

test('a zip past the count limit is refused on its last record alone', async () => {
  const ending = Buffer.alloc(56 + 20 + 22);
  ending.writeUInt32LE(0x06064b50, 0);
  ending.writeUInt32LE(250_001, 32);
  ending.writeUInt32LE(0x07064b50, 56);
  ending.writeUInt32LE(0x06054b50, 76);
  await expect(openZip(ending)).rejects.toThrow(/more than 250,000 files/);
});
