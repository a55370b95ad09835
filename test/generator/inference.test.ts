import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { validateAgainst } from '../../generator/description/validate.ts';
import { inferDescription } from '../../generator/inference/infer.ts';
import { drawInput } from '../../generator/run.ts';

function infer(texts: string[], areSamples = true) {
  const inputs = texts.map((text, index) => ({
    name: `${index + 1}.in`,
    sizeBytes: text.length,
    read: () => Buffer.from(text),
  }));
  const inference = inferDescription(inputs, areSamples);
  return inference.kind === 'described'
    ? inference.description.replaceAll('\n', '; ')
    : { name: inference.input.name, line: inference.line, start: inference.start };
}

/** Samples are written with `/` for a newline. */
test.each([
  [['3/5 70 2', '1/9'], 'n:1..2e5; a[n]:1..100'],
  [['2/5 7 20 4', '1/9 30'], 'n:1..2e5; a[2*n]:1..100'],
  [['3/50 7', '4/9 30 2'], 'n:2..2e5; a[n-1]:1..100'],
  [['2 3/5 7 20 4 1 1', '1 2/9 30'], 'n:1..1000 m:1..1000; a[n*m]:1..100'],
  [['2 3/0 7 20/4 1 1', '1 2/9 30'], 'n:1..1000 m:1..1000; n*(a[m]:0..100)'],
  [['2 3/.#./##.', '1 2/..'], "n:1..1000 m:1..1000; n*(s[m]:'#.')"],
  [['4/1011', '3/110'], "n:1..2e5; s[n]:'01'"],
  [['4/2 4 1 3', '2/2 1'], 'n:1..2e5; p[n]:permutation'],
  [['4/1 2/3 1/3 4', '2/2 1'], 'n:2..2e5; tree(n)'],
  [['4/0 1/2 0/2 3', '2/1 0'], 'n:2..2e5; tree(0..n-1)'],
  [['4/1 3 0 2', '2/1 0'], 'n:1..2e5; p[n]:permutation(0..n-1)'],
  [['5/1 1 3 2', '3/1 2'], 'n:2..2e5; parents(n)'],
  [['4 2/1 2 50/4 1 7', '3 3/1 2 9/2 3 9/3 1 80'], 'n:1..2e5 m:1..2e5; graph(n,m) x:1..100'],
  [['4 3/9 80 7 6/1 4/2 2/2 3', '2 2/50 1/1 2/1 1'], 'n:1..2e5 m:1..2e5; a[n]:1..100; m*(l:1..n r:l..n)'],
  [['2/3/5 60 7/1/9'], 't:1..1e4; t*(n:1..2e5; a[n]:1..100) sum(n)<=2e5'],
  [['2/2 3/#../.../1 2/##'], "t:1..1e4; t*(n:1..1000 m:1..1000; n*(s[m]:'#.')) sum(n)<=2e5 sum(n*m)<=1e6"],
  [['3/ADD 50/POP/ADD 7', '1/POP'], 'n:1..2e5; n*(ADD x:1..100 | POP)'],
  [['3/1 50/2 30 7/1 9', '1/2 8 90'], 'n:1..2e5; n*(1 x:1..100 | 2 y:1..100 z:1..100)'],
  [['2/0.25 7.5', '3/1.00 2.00 3.10'], 'n:1..2e5; a[n]:0.00..10.00'],
  [['1000000000000000001'], 'x:1..2e18'],
  [['3/apple kiwi fig', '2/ab c'], "n:1..2e5; s[n][1..10]:'a-z'"],
  [['3/R G B', '4/R R G B'], "n:1..2e5; s[n][1]:'BGR'"],
  [['2/internationalization a', '1/b'], "n:1..2e5; s[n][1..20]:'a-z' sum(|s|)<=1e6"],
  [['2/3/ab cd e/1/xyz'], "t:1..1e4; t*(n:1..2e5; s[n][1..10]:'a-z') sum(|s|)<=1e6 sum(n)<=2e5"],
  [['3/5/abcde/1/a/3/xyz'], "t:1..1e4; t*(n:1..2e5; s[n]:'a-z') sum(n)<=2e5"],
  [['3 3/1 2 5/2 3 7/1 3 9'], 'n:1..2e5 m:1..2e5; graph(n,m) connected x:1..10'],
  [['4 3/1 2 5/2 3 7/1 4 9'], 'n:1..2e5 m:1..2e5; graph(n,m) connected x:1..10'],
  [['3/1 2 5/2 3 7'], 'n:2..2e5; tree(n) x:1..10'],
  [['3 3/1 2 3/4 5 6/7 8 9'], 'n:1..1000 m:1..1000; n*(a[m]:1..10)'],
  [['3 3/0 1 1/1 0 1/0 1 0'], 'n:1..1000 m:1..1000; n*(a[m]:0..1)'],
  [['4 5/1 2/2 1/2 3/3 4/4 1'], 'n:1..2e5 m:1..2e5; digraph(n,m) connected'],
  [['4 5/1 2 5/1 2 7/3 3 1/3 4 2/4 1 9'], 'n:1..2e5 m:1..2e5; multigraph(n,m) connected x:1..10'],
  [['你好', '好'], "s[1..2e5]:'你好'"],
])('infers from the samples %j', (samples, description) => {
  expect(infer(samples.map((sample) => `${sample.replaceAll('/', '\n')}\n`))).toBe(description);
});

test.each([
  'n:1..300; a[n]:1..1e9 distinct sorted',
  'n:1..100; a[n]:-1000..1000',
  'n:2..200; tree(n) x:1..1e6',
  'n:1..10; n*(x:2..14)',
  'n:2..10 m:1..100; a[n]:1..1e9; m*(x:1..n y:1..n x!=y)',
  'n:1..20 m:1..50; a[n]:1..1e9; m*(1 x:1..n y:1..1e9 | 2 l:1..n r:l..n)',
  't:1..10; t*(n:1..100; a[n]:1..1e9; b[n]:0..1) sum(n)<=500',
])('finds %s again from its own inputs', (description) => {
  expect(infer(drawTexts(description, 40), false)).toBe(description);
});

function drawTexts(description: string, count: number, prefix = '') {
  const generate = createDescriptionGenerator(parseDescription(description));
  return Array.from(
    { length: count },
    (_, seed) => drawInput(generate, { kind: 'seed', seed: `${prefix}${seed}` })?.text ?? [],
  ).flat();
}

test('finds that graphs have no cycle', () => {
  expect(infer(drawTexts('n:2..20 m:1..50; dag(n,m)', 40), false)).toMatch(/; dag\(n,m\)$/);
});

test("a description's inputs always pass what is inferred from them", () => {
  const line = fc.constantFrom(
    'a[n]:-9..99',
    'p[n]:permutation',
    "s[m]:'ab'",
    "w[n][1..4]:'a-z'",
    "n*(g[m]:'.#')",
    'n*(b[m]:0..9)',
    'tree(n) c:1..50',
    'digraph(n,m)',
    'dag(0..n-1,m)',
    'multigraph(n,m) connected',
    'm*(l:1..n r:l..n)',
    'm*(1 i:1..n | 2 j:1..n v:0.0..9.9)',
  );
  const fits = (lines: string[], count: number, seed: number, areSamples: boolean) => {
    const texts = drawTexts(['n:2..9 m:1..9', ...lines].join('; '), count, `${seed}/`);
    const inferred = infer(texts, areSamples);
    expect(inferred).toBeTypeOf('string');
    const description = parseDescription(inferred as string);
    for (const text of texts) expect(validateAgainst(description, text, 'loose').kind).toBe('valid');
  };
  const lines = fc.uniqueArray(line, { minLength: 1, maxLength: 3 });
  fc.assert(fc.property(lines, fc.integer({ min: 3, max: 8 }), fc.nat(), fc.boolean(), fits), {
    seed: 1,
    numRuns: 100,
  });
});

test('a list of words is drawn and read on one line', () => {
  const text = "n:0..9; s[n][1..3]:'ab' distinct sum(|s|)<=25; x:7";
  const description = parseDescription(text);
  for (const input of drawTexts(text, 30)) {
    expect(input).toMatch(/^\d\n([ab]+( [ab]+)*)?\n7\n$/);
    expect(validateAgainst(description, input, 'exact').kind).toBe('valid');
  }
  for (const input of ['2\na\nb\n7\n', '2\na a\n7\n', '2\na\n7\n'])
    expect(validateAgainst(description, input, 'exact').kind).toBe('invalid');
  expect(() => parseDescription("n:1..9; s[n][0..3]:'ab'")).toThrow('not empty');
});

test('reads files as people save them', () => {
  expect(infer(['\uFEFF3 \r\n5 70 2 \r\n\r\n', '1\n9'])).toBe('n:1..2e5; a[n]:1..100');
});

test('lets a large input settle what the small ones leave open', () => {
  const large = `7 9000\n${'12345 '.repeat(9000)}\n`;
  expect(infer(['3 3\n10 20 30\n', '4 4\n10 90 30 40\n', large])).toMatch(/^x:\S+ n:1..2e5; a\[n\]/);
});

test('blames the input that departs from the rest, at its line', () => {
  expect(infer(['3\n5 70 2\n', '4\n\n1 2\n', '1\n9\n', '2\n9 8\n'])).toEqual({
    name: '2.in',
    line: 3,
    start: 'n:1..2e5\na[n]:1..100',
  });
  expect(infer(['', '1\n'])).toMatchObject({ name: '1.in', line: 1 });
  expect(infer(['\0\x01\n'])).toMatchObject({ name: '1.in', line: 1 });
});

test('any inputs get a description that they pass, or a line and a description to start from', () => {
  const token = fc.constantFrom(
    '0',
    '1',
    '2',
    '3',
    '3',
    '-1',
    '007',
    '2.5',
    'ab',
    "'",
    '"',
    '-',
    '|',
    '9'.repeat(19),
  );
  const input = fc
    .array(fc.array(token, { maxLength: 4 }), { maxLength: 5 })
    .map((rows) => rows.map((row) => `${row.join(' ')}\n`).join(''));
  const isSound = (texts: string[], areSamples: boolean) => {
    const result = infer(texts, areSamples);
    const description = parseDescription(typeof result === 'string' ? result : result.start);
    if (typeof result !== 'string') return result.line >= 1;
    return texts.every((text) => validateAgainst(description, text, 'loose').kind === 'valid');
  };
  fc.assert(fc.property(fc.array(input, { minLength: 1, maxLength: 2 }), fc.boolean(), isSound), {
    seed: 1,
    numRuns: 300,
  });
});
