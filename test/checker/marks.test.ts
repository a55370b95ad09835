import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../checker/compare.ts';
import { COMPARISON_MODES } from '../../model/comparison.ts';
import { textContent } from '../../model/content.ts';

const PIECES = ['1', '2.5', 'a', '题', ',', ' ', '\t', '\n', '\r\n', 'x'.repeat(30)];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));

test('every rejected output has a mark, and marks lie in order within their text', async () => {
  const property = fc.asyncProperty(
    texts,
    texts,
    fc.constantFrom(...COMPARISON_MODES),
    async (expected, actual, mode) => {
      const result = await compare(textContent(expected), textContent(actual), { rules: 'judgekit', mode });
      fc.pre(result.kind === 'rejected');

      const { marks } = result;
      expect(marks.expected.length + marks.actual.length).toBeGreaterThan(0);
      for (const [side, text] of Object.entries({ expected, actual })) {
        const places = [0, ...marks[side].flatMap(({ start, end }) => [start, end]), Buffer.byteLength(text)];
        expect(places).toEqual(places.toSorted((left, right) => left - right));
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('only the first 100 differences are marked, though all are counted', async () => {
  const { marks, difference } = await compare(textContent('1 '.repeat(500)), textContent('2 '.repeat(500)), {
    rules: 'judgekit',
  });
  expect([marks.actual.length, difference.followingCount]).toEqual([100, 499]);
});
