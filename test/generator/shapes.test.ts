import { describe, expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { validateContent } from '../../generator/description/validate.ts';
import { drawInput } from '../../generator/run.ts';
import { SHAPES, type Shape } from '../../generator/search/shapes.ts';
import { textContent } from '../../model/content.ts';

const findShape = (name: string) => SHAPES.find((shape) => shape.name === name) as Shape;

function drawText(description: string, name: string, size?: number) {
  const generate = createDescriptionGenerator(parseDescription(description, 'test'));
  return drawInput(generate, { kind: 'shape', seed: 's', shape: findShape(name), size })?.text ?? '';
}

function drawRows(description: string, shape: string, size?: number) {
  const lines = drawText(description, shape, size).trimEnd().split('\n');
  return lines.map((line) => line.split(' ').map(Number));
}

const TESTS = 't:1..50; t*(n:1..1000; a[n]:1..9) sum(n)<=1000';
const QUERIES = 'n:1..500 q:1..60; q*(1 i:1..n x:1..1e9 | 2 l:1..n r:l..n)';
const GRAPH = 'n:2..100 m:1..190; graph(n,m)';

describe('shapes', () => {
  test.each([
    TESTS,
    QUERIES,
    GRAPH,
    'n:1..99 k:1..n; a[n]:-1e18..1e18 distinct; p[n]:permutation; s[n]:"a-c"; tree(n) w:0..5; parents(n)',
    'n:0..40 m:1..400/max(n,1); n*(a[m]:0..1)',
  ])('every shape of %s is valid, and the same each time', (description) => {
    for (const { name } of SHAPES) {
      const text = drawText(description, name);
      const validation = validateContent(parseDescription(description, 'test'), textContent(text), 'exact');
      expect(validation, name).toMatchObject({ kind: 'valid' });
      expect(drawText(description, name)).toBe(text);
    }
  });

  test.each([
    ['maximum', [6, 6, 6, 6, 6, 6]],
    ['minimum', [1, 1, 1, 1, 1, 1]],
    ['sorted', [1, 2, 3, 4, 5, 6]],
    ['reversed', [6, 5, 4, 3, 2, 1]],
    ['alternating', [1, 6, 1, 6, 1, 6]],
    ['mountain', [1, 3, 5, 6, 4, 2]],
    ['last-differs', [1, 1, 1, 1, 1, 6]],
  ])('%s lays out a list', (shape, values) => {
    expect(drawRows('n:1..6; a[n]:1..6', shape)).toEqual([[6], values]);
  });

  test('huge bounds are met exactly', () => {
    expect(drawText('a[2]:-1e18..1e18', 'alternating')).toBe('-1000000000000000000 1000000000000000000\n');
  });

  test('a size can be held back', () => {
    expect(drawRows('n:1..1e5; a[n]:1..6', 'random', 9)[0]).toEqual([10]);
  });

  test('tests that share a total are one large one, or many', () => {
    expect(drawRows(TESTS, 'sorted').slice(0, 2)).toEqual([[1], [1000]]);
    expect(drawRows(TESTS, 'many-tests').slice(0, 2)).toEqual([[50], [40]]);
    expect(drawRows(TESTS, 'large-then-small').slice(0, 2)).toEqual([[50], [951]]);
  });

  test('ranges are the longest or the shortest, and queries of one kind', () => {
    const listRanges = (shape: string) =>
      drawRows(QUERIES, shape)
        .slice(1)
        .filter(([kind]) => kind === 2);
    expect(new Set(listRanges('longest-ranges').slice(1).map(String))).toEqual(new Set(['2,1,500']));
    expect(new Set(listRanges('shortest-ranges').map(([, l, r]) => l === r))).toEqual(new Set([true]));
    expect(listRanges('first-query-only')).toHaveLength(0);
    expect(listRanges('second-query-only')).toHaveLength(60);
  });

  test('graphs are dense or sparse, and trees are paths and stars', () => {
    expect(drawRows(GRAPH, 'dense')[0]).toEqual([20, 190]);
    expect(drawRows(GRAPH, 'path')[0]).toEqual([100, 99]);
    expect(drawText('n:1..4; tree(n)', 'maximum')).toBe('4\n1 2\n2 3\n3 4\n');
    expect(drawText('n:1..4; tree(n)', 'sorted')).toBe('4\n1 2\n1 3\n1 4\n');
  });

  test('a module whose bounds are too large for memory gets a smaller input', () => {
    const plan = { kind: 'shape', seed: 's', shape: findShape('maximum') } as const;
    expect(drawInput((draw) => draw.list(draw.size(1, 1e9), () => 0).length, plan)?.text).toBe(1_250_001);
  });
});
