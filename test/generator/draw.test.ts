import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { drawArguments } from '../../generator/arguments.ts';
import { drawInput } from '../../generator/run.ts';
import { deriveSeed } from '../../generator/seed.ts';
import type { Draw } from '../../model/draw.ts';

function everyDraw(draw: Draw) {
  const size = draw.size(4, 9);
  const edge = (from: number, to: number) => [from, to, draw.integer(1, 9)];
  return JSON.stringify([
    draw.list(size, () => [draw.integer(-5, 5), draw.integer(-(2 ** 50), 2 ** 50), draw.boolean()]),
    String(draw.bigInteger(-(2n ** 63n), 2n ** 64n)),
    draw.pick(['a', 'b', 'c']),
    draw.permutation(size),
    draw.tree(size, edge),
    draw.graph({ vertices: size, edges: draw.size(size.value, size.value + 2), connected: true }, edge),
    draw.graph({ vertices: size, edges: draw.size(0, 6), connected: false }, edge),
    drawArguments('{seed} {1..50} {-3..3}', draw),
  ]);
}

const seeds = Array.from({ length: 1000 }, (_, seed) => String(seed));
const drawText = (generate: (draw: Draw) => unknown, seed: string) =>
  drawInput((draw) => String(generate(draw)), { kind: 'seed', seed })?.text;

function chiSquare(values: unknown[], kinds: number) {
  const counts = new Map<unknown, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  const expected = values.length / kinds;
  return [...counts.values()].reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

test('the bytes of seeds and of uniform draws never change', () => {
  expect(deriveSeed('run', 'small', 1)).toMatchInlineSnapshot(`"b1da80f3ef95bd3ebc8ac6b70fe7ed13"`);
  expect(hash('sha256', seeds.map((seed) => drawText(everyDraw, seed)).join('\n'))).toMatchInlineSnapshot(
    `"7c9698c28ee518a38a483ea37297b783a7e0e22e3863d1c9c53b43299848ad49"`,
  );
});

test('a seed depends on where its parts end', () => {
  expect(deriveSeed('a', 'bc')).not.toBe(deriveSeed('ab', 'c'));
});

test.each([
  ['small integers', 10, (draw: Draw) => draw.integer(0, 9)],
  ['the top of wide integers', 16, (draw: Draw) => draw.seed() >> 27],
  ['permutations', 6, (draw: Draw) => draw.permutation({ value: 3 })],
  ['trees', 16, (draw: Draw) => draw.tree({ value: 4 }, (...ends) => ends.sort().join('-')).sort()],
])('the first draws of seeds 0 to 999 are uniform: %s', (_, kinds, generate) => {
  const values = seeds.map((seed) => drawText(generate, seed));
  // Above the 99.9th percentile for each of these counts.
  expect(chiSquare(values, kinds)).toBeLessThan(14 + 1.7 * kinds);
});

test('draws are recorded only when asked, and a cloned record replays to the same input', () => {
  expect(drawInput(everyDraw, { kind: 'seed', seed: '1' })).not.toHaveProperty('record');
  for (const seed of seeds.slice(0, 100)) {
    const drawn = drawInput(everyDraw, { kind: 'seed', seed, isRecorded: true });
    expect(drawn?.text).toBe(drawText(everyDraw, seed));
    expect(drawInput(everyDraw, structuredClone({ kind: 'replay', record: drawn?.record ?? [] }))).toEqual(
      drawn,
    );
  }
});

test('a rejected input is null, and so is a graph that cannot exist', () => {
  expect(drawInput((draw) => draw.reject(), { kind: 'seed', seed: '1' })).toBeNull();
  const shape = { vertices: { value: 3 }, edges: { value: 4 }, connected: false };
  expect(drawText((draw) => draw.graph(shape, () => 0), '1')).toBeUndefined();
});

test.each([
  [(draw: Draw) => draw.integer(5, 1), 'draw.integer(5, 1)'],
  [(draw: Draw) => draw.integer(0, 0.5), 'safe integers'],
  [(draw: Draw) => draw.size(-1, 1), 'negative'],
  [(draw: Draw) => draw.pick([]), 'at least one'],
  [(draw: Draw) => draw.list(3 as never, () => 0), '3 is not a size'],
  [(draw: Draw) => drawArguments('{9..1}', draw), 'bounds that cross'],
  [(draw: Draw) => drawArguments('"a', draw), 'quote open'],
])('a misused draw says what is wrong: %#', (generate, message) => {
  expect(() => drawText(generate, '1')).toThrow(message);
});

test('arguments keep their quoting, and share one seed', () => {
  const text = drawText(
    (draw) => drawArguments('{seed} "a b" --n={1e3..1e3} {seed} {x}', draw).join('|'),
    '1',
  );
  expect(text).toMatch(/^(\d+)\|a b\|--n=1000\|\1\|\{x\}$/);
});
