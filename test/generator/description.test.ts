import { hash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { narrowDescription } from '../../generator/description/narrow.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { listBounds, readIntoDraws, validateAgainst } from '../../generator/description/validate.ts';
import { drawInput } from '../../generator/run.ts';
import { UserError } from '../../model/error.ts';
import { DESCRIPTIONS } from './descriptions.ts';

function drawInputs(text: string, count: number, narrowing = {}) {
  const generate = createDescriptionGenerator(narrowDescription(parseDescription(text), narrowing));
  return Array.from(
    { length: count },
    (_, seed) => drawInput(generate, { kind: 'seed', seed: `${seed}` })?.text,
  );
}

const validate = (description: string, input: string, whitespace: 'exact' | 'loose' = 'exact') =>
  validateAgainst(parseDescription(description), input, whitespace);

const UNPINNED = [
  "t:1..50; t*(k:1..3 s[1..1000]:'a-c') sum(|s|)<=200",
  "t:1..9; t*(s[0..9]:'ab'; u[1..9]:'ab') sum(|s|+|u|) <= 30 sum(|s|)<=5",
  "t:1..9; t*(n:0..9; n*(s[2..9]:'ab'); x:1..n+1) sum(|s|)<=40 sum(n)<=12",
  't:1..9; t*(n:1..9; n*(m:1..3; m*(1 k:1..9 | 2))) sum(k)<=25',
  't:1..9; t*(n:1..9; n*(k:1..9 a[k]:0..1)) sum(k)<=20',
  'n:1..20; c[n]:0..9; parents(n); k:1..n',
];

describe('generating', () => {
  test('the bytes never change', () => {
    expect(
      hash('sha256', DESCRIPTIONS.flatMap((text) => drawInputs(text, 30)).join('\0')),
    ).toMatchInlineSnapshot(`"f1a2334999af6e0a4a5ef98895f5be5c90102530448465e8462ae834c5500fa5"`);
  });

  test.each([...DESCRIPTIONS, ...UNPINNED])(
    'every input is valid, and reads back into draws that make it again: %s',
    (text) => {
      const description = parseDescription(text);
      const generate = createDescriptionGenerator(description);
      for (const input of drawInputs(text, 40) as string[]) {
        expect(validateAgainst(description, input, 'exact'), input).toMatchObject({ kind: 'valid' });
        const read = readIntoDraws(
          description,
          `\uFEFF${input.replaceAll(' ', ' \t').replaceAll('\n', ' \r\n')}`,
        );
        if (read.kind === 'invalid') throw new Error(`${read.message} in\n${input}`);
        expect(drawInput(generate, { kind: 'replay', record: read.record })?.text).toBe(input);
      }
    },
  );

  test.each([
    ['a:-2^2 b:2^3^2 c:-7/2 d:2+3*4 e:min(5,max(1,2),9) f:1.5e3 g:(1+2)*-3', '-4 512 -4 14 2 1500 -9\n'],
    ['x:2^64-1 y:-2^63 z:1e18+1', '18446744073709551615 -9223372036854775808 1000000000000000001\n'],
    ['x:-0.05 y:x*2 z:1e-3 w:2..2.0', '-0.05 -0.10 0.001 2.0\n'],
    ['n:0; a[n]:1..9; n*(x:1..9); k:1', '0\n\n1\n'],
    ['\uFEFFn:2\r\n\r\nn*(a[n]:7; END)\r\n', '2\n7 7\nEND\n7 7\nEND\n'],
    ["n:2; 2*(n-1)*(? ':' s[n]:\"'\")", "2\n? : ''\n? : ''\n"],
    ['n:1; tree(n) w:1..9; a[3]:4..6 sorted distinct', '1\n4 5 6\n'],
    ["t:2..9; t*(s[3..9]:'a') sum(|s|)<=6", '2\naaa\naaa\n'],
    ['t:2..9; t*(n:2..9; n*(k:1..9)) sum(k)<=4', '2\n2\n1\n1\n2\n1\n1\n'],
    ['parents(1); parents(2)', '\n1\n'],
    ['t:2..9; t*(n:3..9) sum(n)<=6', '2\n3\n3\n'],
  ])('%j gives only %j', (text, input) => {
    expect(new Set(drawInputs(text, 5))).toEqual(new Set([input]));
  });

  test('every list of parents comes up', () => {
    expect(new Set(drawInputs('parents(4)', 200))).toEqual(
      new Set(['1 1 1\n', '1 1 2\n', '1 1 3\n', '1 2 1\n', '1 2 2\n', '1 2 3\n']),
    );
  });

  test('a word whose length is added up can still be narrowed', () => {
    const text = "2*(s[1..9]:'ab') sum(|s|)<=6";
    for (const input of drawInputs(text, 20, { s: '3..9' })) expect(input).toMatch(/^([ab]{3}\n){2}$/);
    for (const input of drawInputs(text, 20, { s: "'b'" })) expect(input).toMatch(/^(b+\n){2}$/);
  });

  test('every possible input comes up, where most draws would leave a later item impossible', () => {
    expect(new Set(drawInputs('n:1..1e18 k:n..3 j:2..k', 200)).size).toBe(8);
  });
});

describe('validating', () => {
  test.each([
    ['n:1..5', '6\n', 'line 1: n = 6 is above its bound of 5'],
    ['n:1..5; a[n]:1..n', '2\n1 3\n', 'line 2: a[2] = 3 is above its bound of n = 2'],
    ['x:0..1e18', '1000000000000000001\n', 'above its bound of 1e18'],
    ['n:1..5; a[n]:1..9', '2\n1\n', 'line 2: expected a value of a, found the end of the line'],
    ['n:1..5; a[n]:1..9', '1\n1 2\n', 'line 2: expected the end of the line, found a space'],
    ['n:1..5', '1\n\n', 'line 2: expected the end of the input'],
    ['n:1..5', '1\r\n', 'a carriage return'],
    ['n:1..5', '1', 'found the end of the input'],
    ['n:0..5', '01\n', 'not a plain integer'],
    ['n:0..5', '-0\n', 'not a plain integer'],
    ['x:0.00..9.99', '1.5\n', '2 decimal places'],
    ['a[3]:1..9 distinct', '1 2 1\n', 'holds 1 twice'],
    ['a[3]:1..9 sorted', '1 3 2\n', 'a[3] is below a[2]'],
    ['p[3]:permutation', '1 2 4\n', 'permutation of 1..3'],
    ['p[3]:permutation', '1 2 2\n', 'holds 2 twice'],
    ["s[1..3]:'a-c'", 'abd\n', 'holds "d"'],
    ["n:1..5; s[n]:'a-c'", '2\nabc\n', 's has length 3, not n = 2'],
    ['tree(4)', '1 2\n2 3\n3 1\n', 'line 3: the edge 3 1 of tree(4) closes a cycle'],
    ['graph(3,2)', '1 2\n2 1\n', 'is repeated'],
    ['graph(3,1)', '2 2\n', 'is a loop'],
    ['graph(3,1)', '1 4\n', 'outside 1..3'],
    ['graph(4,3) connected', '1 2\n2 3\n3 1\n', 'is not connected'],
    ['2*(1 i:1..3 | 2 l:1..3 r:l..3)', '1 2\n2 3 2\n', 'line 2: r = 2 is below its bound of l = 3'],
    ["2*(s[1..3]:'a') sum(|s|)<=4", 'aaa\naa\n', 'line 2: sum(|s|) = 5 is above its bound of 4'],
    ["2*(s[1..3]:'a') sum(|s|)<=9", 'a\naaaa\n', 'line 2: the length of s = 4 is above its bound of 3'],
    ['2*(2*(k:1..9)) sum(k)<=9', '1\n2\n3\n4\n', 'sum(k) = 10 is above its bound of 9'],
    ['parents(3)', '1 3\n', 'the parent of vertex 3 is 3, which is outside 1..2'],
    ['2*(n:1..9) sum(n)<=10', '5\n6\n', 'line 2: sum(n) = 11 is above its bound of 10'],
  ])('%s turns away %j', (description, input, message) => {
    expect(validate(description, input)).toMatchObject({
      kind: 'invalid',
      message: expect.stringContaining(message),
    });
  });

  test('loose whitespace forgives the layout, and not the values', () => {
    expect(validate('n:1..5; a[n]:0.00..9.00', '2 1.5\n\n  3', 'loose').kind).toBe('valid');
    expect(validate('n:1..5; a[n]:1..9', '2 1 3 4', 'loose').kind).toBe('invalid');
  });

  test('it tells which bounds an input reaches', () => {
    const text = "t:1..9; t*(n:1..3; a[n]:0..n; s[1..2]:'a') sum(n)<=4";
    const result = validate(text, '2\n3\n1 2 3\na\n1\n1\na\n');
    const reached = result.kind === 'valid' ? result.reached : [];
    const missed = listBounds(parseDescription(text)).filter((bound) => !reached.includes(bound));
    expect(missed).toEqual(['t = 1', 't = 9', 'a = 0', 'the length of s = 2']);
  });
});

describe('mistakes', () => {
  test('an error points at the column and shows a correct form', () => {
    expect(() => parseDescription('n:1..9\na[n]:1..m', '--input')).toThrow(
      '--input, line 2, column 9: "m" is not defined before this.\n  a[n]:1..m\n          ^\nGive a number',
    );
  });

  test.each([
    ['', 'column 1: expected an item'],
    ['n:1..', 'column 6: expected a number or a name, found the end'],
    ['n:1 .. 5', 'column 5'],
    ['n: 1..5', 'column 3'],
    ['n:1...5', 'column 6'],
    ['n:1-100', 'Write it like 1..100'],
    ['n=1..5', 'column 1'],
    ['n:1..5, m:1..5', 'column 7'],
    ['a[3:1..5', 'expected "]"'],
    ['a[2][2]:1..5', 'n*(a[m]:0..9)'],
    ['a[3]:1..5 distnct', 'did you mean "distinct"'],
    ['n:1..5 sorted', 'column 8'],
    ['a[1..3]:1..5 k:1..2', 'must end its line'],
    ['a[3]:1..5 k:1..a', 'not a single number'],
    ['2*(x:1..5) k:1..x', 'not defined'],
    ["s[3]:'a-z", 'never closed'],
    ["s[3]:'z-a'", 'backwards'],
    ['2*(x:1..5', 'expected ")"'],
    ['2*(1 | )', 'expected an item'],
    ['x:1..5)', 'outside any block'],
    ['n:1..5 sum(n)<=3', 'must follow a block'],
    ['tree(3) 2*(x:1..2)', 'Put ; before it'],
    ['x:0..1.0/2', 'integers only'],
    ['n:0..5 m:1..9/n', 'divides by zero'],
    ['a[20]:1..5 distinct', 'cannot hold 20 distinct values in 1..5'],
    ['n:6..1e5; a[n]:1..5 distinct', 'cannot hold n distinct values'],
    ['n:5..1', 'the bounds of n cross'],
    ['n:0..5; n*(x:5..1)', 'the bounds of x cross'],
    ['n:0..5; a[n]:5..1', 'the bounds of a cross'],
    ['n:1..1e18 k:n+1..n', 'the bounds of k cross'],
    ['n:1..4; graph(n,7)', 'no such graph(n,7)'],
    ['t:3..9; t*(n:2..9) sum(n)<=5', 'sum(n) is always above its limit'],
    ['n:1..1e9; a[n]:1..5', 'more than 20,000,000 values'],
    ['n:1..1e5; n*(a[n]:1..5)', 'more than 20,000,000 values'],
    ['x:1..9^9^9^9', 'more than 38 digits'],
    ['x:1..1e999999999', 'more than 38 digits'],
    [`${'2*('.repeat(9)}1${')'.repeat(9)}`, 'more than 8 deep'],
    [`x:${'('.repeat(4000)}`, 'more than 8 deep'],
    [`x:${'-'.repeat(9000)}1`, 'more than 100 operators'],
    ['a:1 '.repeat(2400), 'more than 200 items'],
    [`${'a:1..2^100 '.repeat(198)}k:a+1..a`, 'the bounds of k cross'],
    ['1 '.repeat(6000), 'longer than 10000 characters'],
  ])('mistake %# is refused with its cause', (text, message) => {
    expect(() => parseDescription(text)).toThrow(UserError);
    expect(() => parseDescription(text)).toThrow(message);
  });

  test('a damaged description is refused with a message, or else gives valid inputs', () => {
    const damage = fc.tuple(
      fc.constantFrom(...DESCRIPTIONS),
      fc.nat(80),
      fc.nat(2),
      fc.constantFrom('', ..."019nm-*/^()[]|;: .'"),
    );
    const property = fc.property(damage, ([whole, at, removed, added]) => {
      const text = whole.slice(0, at) + added + whole.slice(at + removed);
      try {
        const description = parseDescription(text);
        const plan = { kind: 'replay', record: [] } as const;
        const input = drawInput(createDescriptionGenerator(description), plan)?.text;
        if (input !== undefined)
          expect(validateAgainst(description, input, 'exact'), text).toMatchObject({ kind: 'valid' });
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});

describe('narrowing', () => {
  const text = "n:1..1000 k:1..n; a[n]:0.0..9.9; s[1..9]:'a-z'";

  test('it tightens ranges, lengths and characters, and keeps the bounds between names', () => {
    expect(
      new Set(
        drawInputs(text, 20, { n: '2', k: '2..8', a: '3', s: '1' }).map((input) => input?.slice(0, -2)),
      ),
    ).toEqual(new Set(['2 2\n3.0 3.0\n']));
    for (const input of drawInputs(text, 20, { s: "'xy'" })) expect(input).toMatch(/\n[xy]+\n$/);
  });

  test.each([
    [{ m: '1..2' }, 'Use one of: n, k, a, s'],
    [{ n: '1..2000' }, "past the description's bound of 1000"],
    [{ a: '0.00..1.00' }, 'more decimal places'],
    [{ s: "'A'" }, 'not among'],
    [{ n: '1..3', k: '4..5' }, 'the bounds of k cross'],
    [{ n: '1..3 x' }, 'expected the end'],
  ])('%j is refused', (narrowing, message) => {
    expect(() => drawInputs(text, 1, narrowing)).toThrow(message);
  });
});
