import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textContent } from '../../model/content.ts';
import { makeExcerpt } from '../../model/excerpt.ts';
import { makeFolder } from '../support/folder.ts';

const LINES = Array.from({ length: 100_000 }, (_, index) => `line ${index + 1}\n`).join('');

test('a small content is given whole', () => {
  expect(makeExcerpt(textContent('a\nb\n'), 2)).toEqual({
    text: 'a\nb\n',
    firstLine: 1,
    totalBytes: 4,
    isWhole: true,
    focus: 2,
  });
});

test.each([
  [undefined, 1],
  [LINES.indexOf('line 90000'), 89_997],
  [LINES.length, 99_997],
])('around byte %s, a large file starts at line %i', (offset, firstLine) => {
  const excerpt = makeExcerpt({ kind: 'file', path: join(makeFolder({ a: LINES }), 'a') }, offset);
  expect(excerpt).toMatchObject({ firstLine, totalBytes: LINES.length, isWhole: false });
  const start = LINES.indexOf(`line ${firstLine}\n`);
  expect(excerpt.text).toBe(LINES.slice(start, start + 4096));
});

test('a long line before does not crowd out the line asked for', () => {
  expect(makeExcerpt(textContent(`${'x'.repeat(9000)}\nhere`), 9001)).toMatchObject({
    text: 'here',
    firstLine: 2,
  });
});

test.each(['12345 ', '题'])('far into a long line of %j, it shows the place asked for', (piece) => {
  const before = `a\n${piece.repeat(100_000)}`;
  const { text, focus, firstLine } = makeExcerpt(textContent(`${before}here\n`), Buffer.byteLength(before));
  expect([text.slice(focus), firstLine, text[0]]).toEqual(['here\n', 2, '…']);
  expect(before.endsWith(text.slice(1, focus))).toBe(true);
});

test('it is cut between characters', () => {
  expect(makeExcerpt(textContent('题'.repeat(5000))).text).toBe('题'.repeat(1365));
});

test('lines are counted across the pieces of a large file, empty ones too', () => {
  const before = `\n\n${'1234567\n\n'.repeat(300_000)}`;
  const path = join(makeFolder({ a: `${before}here\n` }), 'a');
  expect(makeExcerpt({ kind: 'file', path }, before.length)).toMatchObject({
    text: '\n1234567\n\nhere\n',
    firstLine: 600_000,
  });
});
