import { join } from 'node:path';
import { expect, test } from 'vitest';
import { excerptOf } from '../../checker/excerpt.ts';
import { textContent } from '../../model/content.ts';
import { makeFolder } from '../support/folder.ts';

const LINES = Array.from({ length: 100_000 }, (_, index) => `line ${index + 1}\n`).join('');

test('a small content is given whole', () => {
  expect(excerptOf(textContent('a\nb\n'), 2)).toEqual({
    text: 'a\nb\n',
    firstLine: 1,
    totalBytes: 4,
    isWhole: true,
  });
});

test.each([
  [undefined, 1],
  [90_000, 89_997],
  [200_000, 99_997],
])('around line %s, a large file starts at line %i', (aroundLine, firstLine) => {
  const excerpt = excerptOf({ kind: 'file', path: join(makeFolder({ a: LINES }), 'a') }, aroundLine);
  expect(excerpt).toMatchObject({ firstLine, totalBytes: LINES.length, isWhole: false });
  const start = LINES.indexOf(`line ${firstLine}\n`);
  expect(excerpt.text).toBe(LINES.slice(start, start + 4096));
});

test('a long line before does not crowd out the line asked for', () => {
  expect(excerptOf(textContent(`${'x'.repeat(9000)}\nhere`), 2)).toMatchObject({
    text: 'here',
    firstLine: 2,
  });
});

test('it is cut between characters', () => {
  expect(excerptOf(textContent('题'.repeat(5000))).text).toBe('题'.repeat(1365));
});
