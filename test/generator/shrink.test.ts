import { describe, expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { readIntoDraws, validateAgainst } from '../../generator/description/validate.ts';
import type { DrawRecord } from '../../generator/record.ts';
import { drawInput } from '../../generator/run.ts';
import type { Recorded } from '../../generator/shrink/descent.ts';
import { shrinkDraws } from '../../generator/shrink/draws.ts';
import { shrinkText } from '../../generator/shrink/text.ts';
import type { Draw } from '../../model/draw.ts';
import { DESCRIPTIONS } from './descriptions.ts';

type Fails = (rows: number[][], text: string) => boolean;

const parseRows = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Starts from uniform draws, which are larger than a search's and so are harder to shrink. */
async function shrink(generate: (draw: Draw) => string, fails: Fails, seed: number, maxRuns = 5000) {
  let start: Recorded | null = null;
  for (let index = 0; start === null || !fails(parseRows(start.text), start.text); index++) {
    if (index > 5000) throw new Error('No input fails.');
    start = drawInput(generate, { kind: 'seed', seed: `${seed}/${index}`, isRecorded: true }) as Recorded;
  }
  const tried: string[] = [];
  const shrunk = await shrinkDraws(start, async (plan) => drawInput(generate, plan), {
    fails: async (text) => tried.push(text) > 0 && fails(parseRows(text), text),
    shouldStop: () => tried.length >= maxRuns,
  });
  return { text: shrunk, tried, start };
}

const described = (text: string) => createDescriptionGenerator(parseDescription(text));

function maxDegree(edges: number[][]) {
  const ends = edges.flatMap((edge) => edge.slice(0, 2));
  return Math.max(0, ...ends.map((vertex) => ends.filter((end) => end === vertex).length));
}

function hasTriangle(edges: number[][]) {
  const joins = new Set(edges.flatMap(([u, v]) => [`${u} ${v}`, `${v} ${u}`]));
  return edges.some(([u, v]) => edges.flat().some((w) => joins.has(`${u} ${w}`) && joins.has(`${v} ${w}`)));
}

describe('draws', () => {
  test.each<[string, string, Fails, RegExp]>([
    [
      'one large value',
      'n:1..500; a[n]:-1e9..1e9',
      ([, a = []]) => a.some((x) => x >= 123_456),
      /^1\n123456\n$/,
    ],
    [
      'a 64-bit value',
      'x:-2^63..2^63-1',
      (_, text) => BigInt(text) < -(2n ** 60n),
      /^-1152921504606846977\n$/,
    ],
    ['a sum', 'n:1..3000; a[n]:0..1000', ([, a = []]) => sum(a) > 2500, /^3\n/],
    [
      'equal values',
      'n:1..300; a[n]:1000..9999',
      ([, a = []]) => new Set(a).size < a.length,
      /^2\n1000 1000\n$/,
    ],
    [
      'an order',
      'n:1..50; a[n]:1..1e9',
      ([, a = []]) => a.some((x, i) => x > (a[i + 1] ?? x) && (a[i + 1] ?? 0) > (a[i + 2] ?? x)),
      /^3\n3 2 1\n$/,
    ],
    [
      'parallel lists',
      'n:1..99; a[n]:0..9; b[n]:0..9',
      ([, a = [], b = []]) => a.some((x, i) => x === 7 && b[i] === 3),
      /^1\n7\n3\n$/,
    ],
    [
      'a matrix',
      'n:1..30 m:1..30; n*(a[m]:0..99)',
      ([, ...rows]) => rows.some((row) => row.includes(42) && row.includes(7)),
      /^1 2\n(7 42|42 7)\n$/,
    ],
    [
      'a position',
      'n:1..300 q:1..50; a[n]:0..99; q*(i:1..n)',
      ([, a = [], ...asked]) => asked.some(([i = 0]) => a[i - 1] === 77),
      /^1 1\n77\n1\n$/,
    ],
    ['a derived length', 'n:2..300; a[n-1]:0..999', ([, a = []]) => a.includes(777), /^2\n777\n$/],
    ['a word', "s[1..999]:'a-z'", (_, text) => /q.*z.*q/.test(text), /^qzq\n$/],
    [
      'a permutation',
      'n:1..99; p[n]:permutation',
      ([, p = []]) => p.some((x, i) => x > i + 2),
      /^3\n3 1 2\n$/,
    ],
    ['a tree', 'n:1..200; tree(n)', ([, ...edges]) => maxDegree(edges) >= 4, /^5\n/],
    [
      'a weight',
      'n:1..200; tree(n) w:1..999',
      ([, ...edges]) => edges.some(([, , w]) => w === 500),
      /^2\n. . 500\n$/,
    ],
    ['a graph', 'n:1..40 m:0..99; graph(n,m) connected', ([, ...edges]) => hasTriangle(edges), /^3 3\n/],
    [
      'many tests',
      't:1..50; t*(n:1..99; a[n]:0..99) sum(n)<=999',
      (_, text) => / 55 /.test(text),
      /^1\n3\n0 55 0\n$/,
    ],
  ])('%s ends at the smallest input', async (_, description, fails, smallest) => {
    for (const seed of [1, 2, 3])
      expect((await shrink(described(description), fails, seed)).text).toMatch(smallest);
  });

  test("a module's matrix loses rows and columns", async () => {
    const generate = (draw: Draw) => {
      const [rows, columns] = [draw.size(2, 19), draw.size(2, 9)];
      return draw.list(rows, () => draw.list(columns, () => draw.integer(-99, 99)).join(' ')).join('\n');
    };
    const { text } = await shrink(
      generate,
      (rows) => rows.some((row) => row.slice(1).some((x) => x < -90)),
      1,
    );
    expect(text).toMatch(/^(0 0\n0 -91|0 -91\n0 0)$/);
  });

  test.each(DESCRIPTIONS)('every candidate is valid, and none is run twice: %s', async (text) => {
    const description = parseDescription(text);
    const { tried } = await shrink(described(text), (_, input) => input.includes('1') && input.length > 6, 1);
    expect(tried.length).toBeGreaterThan(0);
    expect(new Set(tried).size).toBe(tried.length);
    expect(tried.filter((input) => validateAgainst(description, input, 'exact').kind !== 'valid')).toEqual(
      [],
    );
  });

  test.each<[string, string, string, Fails]>([
    ['a sum of all', 'n:1..2e4; a[n]:0..1e9', 'n:2e4; a[n]:0..3e5', ([, a = []]) => sum(a) >= 2 ** 31],
    [
      'one test of many',
      't:1..2000; t*(n:1..9; a[n]:0..1e4)',
      't:2000; t*(n:9; a[n]:0..1e4)',
      (_, text) => / 7777 /.test(text),
    ],
    [
      'two long lists',
      'n:1..1e4 q:1..1e4; a[n]:0..99; q*(i:1..n)',
      'n:1e4 q:1e4; a[n]:0..99; q*(i:1..n)',
      ([, a = [], ...asked]) => asked.some(([i = 0]) => a[i - 1] === 77),
    ],
  ])(
    'all the candidates for a large input come to a few times its size: %s',
    async (_, text, large, fails) => {
      const { start } = await shrink(described(large), fails, 1, 0);
      const { record } = readIntoDraws(parseDescription(text), start.text) as { record: DrawRecord };
      const generate = described(text);
      let triedLength = 0;
      const shrunk = await shrinkDraws(
        drawInput(generate, { kind: 'replay', record }) as Recorded,
        async (plan) => drawInput(generate, plan),
        {
          async fails(candidate) {
            triedLength += candidate.length;
            return fails(parseRows(candidate), candidate);
          },
          shouldStop: () => triedLength > 10 * start.text.length,
        },
      );
      expect(triedLength).toBeLessThanOrEqual(10 * start.text.length);
      expect(shrunk.length).toBeLessThan(40);
    },
  );

  test.each([1, 2, 3, 4, 5])(
    'a value that fails only with some remainders goes to the least: %i',
    async (seed) => {
      const fails: Fails = ([[total = 0] = []]) => total % 7 === 5;
      expect((await shrink(described('total:1..1000'), fails, seed)).text).toBe('5\n');
    },
  );

  test('told to stop, it gives the best so far', async () => {
    const fails: Fails = ([, a = []]) => a.length > 3;
    const { text, tried, start } = await shrink(described('n:1..999; a[n]:0..9'), fails, 1, 2);
    expect(tried).toHaveLength(2);
    expect(text.length).toBeLessThan(start.text.length / 2);
    expect(fails(parseRows(text), text)).toBe(true);
  });
});

describe('text', () => {
  const shrinkWith = (text: string, fails: (text: string) => boolean) =>
    shrinkText(text, { fails: async (candidate) => fails(candidate), shouldStop: () => false });

  test.each([
    ['n:1..999; a[n]:0..999', /\b(9\d\d)\b.*\n$/, '1\n900\n'],
    ['n:1..99 m:1..30; n*(a[m]:0..999)', /\b777\b/, '1 1\n777\n'],
    ['n:1..99 q:1..99; a[n]:0..9; q*(x:0..999 y:0..9)', /\b777\b/, '1 1\n0\n777 0\n'],
    ["n:1..999; s[n]:'a-z'", /q.*z/, '2\nqz\n'],
    ['t:1..20; t*(n:1..99; a[n]:0..999)', /\b777\b/, '1\n1\n777\n'],
  ])(
    'lines, tokens and columns go, with the counts that announce them: %s',
    async (text, pattern, smallest) => {
      const description = parseDescription(text);
      const fails = (input: string) =>
        pattern.test(input) && validateAgainst(description, input, 'exact').kind === 'valid';
      const { start } = await shrink(described(text), (_, input) => fails(input), 1, 0);
      expect(await shrinkWith(start.text, fails)).toBe(smallest);
    },
  );

  test('arrays in JSON lose their items', async () => {
    const fails = (text: string) => {
      const rows: number[][] = JSON.parse(text).rows;
      return rows.every((row) => row.length === rows[0]?.length) && rows.flat().some((x) => x >= 50);
    };
    expect(await shrinkWith('{"rows":[[1,2,3],[4,75.5,6],[7,8,-9]]}\n', fails)).toBe('{"rows":[[50]]}\n');
  });
});
