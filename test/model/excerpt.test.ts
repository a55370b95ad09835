import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textContent } from '../../model/content.ts';
import { locateDecoded, makeExcerpt } from '../../model/excerpt.ts';
import { decodeEscaping } from '../../model/printable.ts';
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

test('a mark takes in the whole of each character that it touches, and no neighbour', () => {
  const pieces = [[0x20], [0x80], [0xff], [0xf0, 0x9f, 0x98, 0x80], [0xe9, 0xa2, 0x98]].map((piece) =>
    Buffer.from(piece),
  );
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { minLength: 1 }),
    fc.nat(),
    (chosen, pick) => {
      const bytes = Buffer.concat(chosen);
      const start = pick % bytes.length;
      const owners = chosen.flatMap((piece) => Array(piece.length).fill(piece));
      const { text, marks } = makeExcerpt({ kind: 'bytes', bytes }, 0, [{ start, end: start + 1 }]);
      expect(marks.map((mark) => text.slice(mark.start, mark.end))).toEqual([decodeEscaping(owners[start])]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('two marks in one character become one', () => {
  const ranges = [0, 2].map((start) => ({ start, end: start + 1 }));
  expect(makeExcerpt(textContent('题'), 0, ranges).marks).toEqual([{ start: 0, end: 1 }]);
});

test('however many marks there are, no byte is decoded twice to place them', () => {
  const ranges = Array.from({ length: 1000 }, (_, index) => ({ start: 2 * index + 1, end: 2 * index + 2 }));
  let decoded = '';
  const marks = locateDecoded(ranges, Buffer.alloc(2000, 0xff), (text) => {
    decoded += text;
    return text.length;
  });
  expect(decoded).toBe('\\xff'.repeat(2000));
  expect(marks.at(-1)).toEqual({ start: 7996, end: 8000 });
});
