import { expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { validateAgainst } from '../../generator/description/validate.ts';
import { drawInput } from '../../generator/run.ts';
import { chooseReach, FULL_REACH } from '../../generator/search/schedule.ts';
import type { Draw } from '../../model/draw.ts';
import { DESCRIPTIONS } from './descriptions.ts';

function searchTexts(generate: (draw: Draw) => string, count: number, ceiling = FULL_REACH) {
  return Array.from({ length: count }, (_, index) => {
    const plan = { kind: 'search', seed: `${index}`, reach: chooseReach(index + 1, ceiling) } as const;
    return drawInput(generate, plan)?.text as string;
  });
}

function search<Value>(generate: (draw: Draw) => Value, count: number, ceiling = FULL_REACH): Value[] {
  return searchTexts((draw) => JSON.stringify(generate(draw)), count, ceiling).map((text) =>
    JSON.parse(text),
  );
}

test.each(DESCRIPTIONS)('a search draws only valid inputs: %s', (text) => {
  const description = parseDescription(text);
  for (const input of searchTexts(createDescriptionGenerator(description), 300)) {
    expect(validateAgainst(description, input, 'exact'), input).toMatchObject({ kind: 'valid' });
  }
});

test('sizes start small, stay small most of the time, and reach both bounds', () => {
  const sizes = search((draw) => draw.size(1, 200_000).value, 512);
  expect(Math.max(...sizes.slice(0, 10))).toBeLessThan(10);
  expect(sizes.filter((size) => size <= 12).length).toBeGreaterThan(380);
  expect(sizes).toContain(1);
  expect(sizes).toContain(200_000);
});

test('sizes that multiply stay small together', () => {
  const cells = search((draw) => {
    const [rows, columns] = [draw.size(1, 3000), draw.size(1, 3000)];
    return draw.list(rows, () => draw.list(columns, () => 0)).flat().length;
  }, 63);
  expect(Math.max(...cells)).toBeLessThan(5000);
});

test('a file of many tests sometimes holds one large test', () => {
  const generate = createDescriptionGenerator(
    parseDescription('t:1000..2000; t*(n:1..20000; a[n]:0..0) sum(n)<=20000'),
  );
  const firstSizes = Array.from({ length: 40 }, (_, seed) => {
    const drawn = drawInput(generate, {
      kind: 'search',
      seed: `${seed}`,
      reach: chooseReach(64, FULL_REACH),
    });
    return Number(drawn?.text.split('\n')[1]);
  });
  expect(Math.max(...firstSizes)).toBeGreaterThan(10_000);
});

test('a ceiling holds sizes and values down', () => {
  const drawn = search(
    (draw) => [draw.size(5, 1e6).value, draw.integer(-1e9, 1e9), Number(draw.bigInteger(0n, 10n ** 18n))],
    300,
    { size: 4, value: 9 },
  );
  expect(Math.max(...drawn.flat().map(Math.abs))).toBe(9);
});

const rises = (list: number[]) =>
  list.every((value, index) => index === 0 || value > (list[index - 1] as number));

test.each<[string, (list: number[]) => boolean]>([
  ['all at the upper bound', (list) => list.every((value) => value === 1e9)],
  ['all at the lower bound', (list) => list.every((value) => value === -1e9)],
  ['a zero and both bounds', (list) => [0, 1e9, -1e9].every((value) => list.includes(value))],
  ['all equal', (list) => new Set(list).size === 1 && Math.abs(list[0] as number) % 1e9 > 1e5],
  ['two distinct values', (list) => new Set(list).size === 2],
  ['sorted', rises],
  ['reversed', (list) => rises(list.toReversed())],
  ['all negative and small', (list) => list.every((value) => value < 0 && value > -1e6)],
])("a module's lists are sometimes %s", (_, matches) => {
  expect(search((draw) => draw.list({ value: 20 }, () => draw.integer(-1e9, 1e9)), 500).some(matches)).toBe(
    true,
  );
});

test('trees are sometimes paths, stars and caterpillars', () => {
  const degrees = search((draw) => {
    const ends = draw.tree({ value: 60 }, (...edge) => edge);
    const countDegree = (vertex: number) => ends.flat().filter((end) => end === vertex).length;
    const spine = ends.filter((edge) => edge.every((end) => countDegree(end) > 1)).flat();
    const spineDegrees = spine.map((vertex) => spine.filter((end) => end === vertex).length);
    return {
      most: Math.max(...ends.flat().map(countDegree)),
      spine: spine.length / 2,
      isThin: spineDegrees.every((degree) => degree <= 2),
    };
  }, 60);
  expect(degrees.some(({ most }) => most === 2)).toBe(true);
  expect(degrees.some(({ most }) => most === 59)).toBe(true);
  expect(degrees.some(({ most, spine, isThin }) => most > 2 && spine > 20 && isThin)).toBe(true);
});

test('the seed of an outside generator is not bent', () => {
  expect(new Set(search((draw) => draw.seed(), 500)).size).toBe(500);
});
