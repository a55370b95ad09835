import { hash } from 'node:crypto';
import fc from 'fast-check';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { expect, test } from 'vitest';
import { Cursor } from '../../generator/description/cursor.ts';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { Printer } from '../../generator/description/printer.ts';
import { validateAgainst } from '../../generator/description/validate.ts';
import { EdgeSet } from '../../generator/edges.ts';
import { Random } from '../../generator/random.ts';
import { drawInput } from '../../generator/run.ts';

const SEEDED = { seed: 1 };

test.each([1, 2, 3, 10, 1e9, 2 ** 31, 2 ** 31 + 1, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1])(
  'draws among %d integers are those of pure-rand',
  (count) => {
    const digest = hash('sha256', 'seed', 'buffer');
    const bits = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));
    const random = new Random('seed');

    expect(Array.from({ length: 1000 }, () => random.integer(-7, count - 8))).toEqual(
      Array.from({ length: 1000 }, () => uniformInt(bits, -7, count - 8)),
    );
  },
);

test('integers of every length are printed as JavaScript prints them, and read back', () => {
  const landmarks = [...Array.from({ length: 16 }, (_, power) => 10 ** power), 2 ** 31, 2 ** 32, 2 ** 53 - 2];
  const values = [
    ...Array(10_000).keys(),
    ...landmarks.flatMap((value) => [value - 1, value, value + 1, -value, -value - 1]),
    ...fc.sample(fc.maxSafeInteger(), { ...SEEDED, numRuns: 1000 }),
  ];
  const printer = new Printer();
  printer.printNumbers(values, 0);
  const bytes = printer.finish();
  expect(bytes.toString()).toBe(`${values.join(' ')}\n`);

  const bulk = new Printer();
  bulk.printNumbers(new Float64Array(values), 0);
  expect(bulk.finish().toString()).toBe(bytes.toString());

  const cursor = new Cursor(bytes, 'exact');
  expect(values.map(() => cursor.number('a', 0))).toEqual(values);
});

test.each([
  'n:60..70; x:1..9 a[n]:-2147483647..2147483647 y:1..9',
  'a[99]:2147483647..2147483648; b[99]:-2147483649..-2147483648; c[99]:-4e15..4e15 sorted',
  'a[99]:-1.00..1.00 sorted',
  't:3; t*(n:60..70; tree(n); x:1..9; parents(n))',
  'n:15 m:60..105; graph(n,m); graph(n,m) connected; graph(3000000000,m); x:1..9',
])('drawing %j in bulk gives the bytes of drawing it value by value', (text) => {
  const description = parseDescription(text);
  const generate = createDescriptionGenerator(description);
  for (const seed of 'abcdefgh') {
    const bulk = drawInput(generate, { kind: 'seed', seed })?.text ?? '';
    expect(bulk).toBe(drawInput(generate, { kind: 'seed', seed, isRecorded: true })?.text);
    expect(validateAgainst(description, bulk, 'exact').kind).toBe('valid');
  }
});

test.each([
  ['9007199254740992', 0, 2n ** 53n],
  ['-9007199254740993', 0, -(2n ** 53n) - 1n],
  ['+00000000000000000000007', 0, 7],
  ['-0', 0, 0],
  ['900719925474099.3', 2, 90071992547409930n],
  ['-1.5', 3, -1500],
])('%s is read exactly', (token, places, value) => {
  expect(new Cursor(Buffer.from(token), 'loose').number('a', places)).toBe(value);
});

test.each([0, 2 ** 31 - 5, 2 ** 32 - 5, 2 ** 50])(
  'a set of edges near vertex %d knows its repeats',
  (lowest) => {
    const vertex = fc.oneof(fc.nat(3), fc.integer({ min: lowest, max: lowest + 9 }));
    const agrees = (edges: [number, number][]) => {
      const taken = new EdgeSet(lowest + 10, edges.length);
      const seen = new Set<string>();
      for (const [from, to] of edges) {
        const key = [from, to].sort().join();
        expect(taken.add(from, to)).toBe(from !== to && !seen.has(key));
        seen.add(key);
      }
    };
    fc.assert(
      fc.property(fc.array(fc.tuple(vertex, vertex), { maxLength: 60, size: 'max' }), agrees),
      SEEDED,
    );
  },
);

test.each([
  ['2\n', 'line 1: expected x, found the end of the line'],
  ['1 abab\n', 'line 1: s has length 4, not 1..3'],
  ['3 1\n', 'line 1: expected "1", found "3"'],
])('a query is held to the alternative that its first token names: %j', (input, message) => {
  const description = parseDescription("1*(1 s[1..3]:'ab' | 2 x:1..5)");
  expect(validateAgainst(description, input, 'exact')).toMatchObject({ message });
});
