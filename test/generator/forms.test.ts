import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { readIntoDraws, validateAgainst } from '../../generator/description/validate.ts';
import { type DrawPlan, drawInput } from '../../generator/run.ts';
import { SHAPES, type Shape } from '../../generator/search/shapes.ts';
import type { Recorded } from '../../generator/shrink/descent.ts';
import { shrinkDraws } from '../../generator/shrink/draws.ts';
import { FORMS } from './forms.ts';

function prepare(text: string) {
  const description = parseDescription(text);
  const generate = createDescriptionGenerator(description);
  const draw = (plan: DrawPlan) => drawInput(generate, plan);
  const check = (input: string | undefined) => {
    if (input === undefined) return 'rejected';
    const validation = validateAgainst(description, input, 'exact');
    return validation.kind === 'valid' ? 'valid' : validation.message;
  };
  const reread = (input: string) => {
    const read = readIntoDraws(description, input);
    if (read.kind === 'invalid') throw new Error(`${read.message} in\n${input}`);
    return draw({ kind: 'replay', record: read.record }) as Recorded;
  };
  const shrink = async (start: Recorded, fails: (input: string) => boolean, maxRuns: number) => {
    let runs = 0;
    return shrinkDraws(start, async (plan) => draw(plan), {
      async fails(input) {
        expect(check(input), input).toBe('valid');
        return fails(input);
      },
      shouldStop: () => ++runs > maxRuns,
    });
  };
  return { draw, check, reread, shrink };
}

describe.each(FORMS)('%s', (text, pinned) => {
  test('every draw gives a valid input, which reads back into draws that make it again', () => {
    const { draw, check, reread } = prepare(text);
    for (let index = 0; index < 40; index++) {
      const seed = String(index);
      const reach = { size: 2 + index * index, value: index % 3 === 0 ? 3 : null };
      for (const plan of [
        { kind: 'seed', seed },
        { kind: 'search', seed, reach },
      ] as const) {
        const input = draw(plan)?.text;
        expect(check(input), input).toBe('valid');
        expect(reread(input as string).text).toBe(input);
      }
    }
  });

  test('every extreme shape is valid', () => {
    const { draw, check } = prepare(text);
    for (const shape of SHAPES)
      expect(check(draw({ kind: 'shape', seed: '', shape })?.text), shape.name).toBe('valid');
  });

  test('the bytes never change', () => {
    const { draw } = prepare(text);
    const inputs = Array.from({ length: 20 }, (_, seed) => draw({ kind: 'seed', seed: String(seed) })?.text);
    expect(hash('sha256', inputs.join('\0')).slice(0, 16)).toBe(pinned);
  });

  test('every input that the shrinker tries is valid, from draws and from a file', async () => {
    const { draw, reread, shrink } = prepare(text);
    const drawn = ['a', 'b', 'c'].map((seed) => draw({ kind: 'seed', seed, isRecorded: true }) as Recorded);
    const longest = drawn.reduce((best, next) => (next.text.length > best.text.length ? next : best));
    for (const start of [longest, reread(longest.text)]) {
      await shrink(start, (input) => 2 * input.length > start.text.length, 100);
      expect((await shrink(start, () => true, 300)).length).toBeLessThan(start.text.length);
    }
  });
});

test.each([
  ['dag(3,3)', '1 2\n2 3\n3 1\n', 'line 3: dag(3,3) has a cycle through vertex 1'],
  ['dag(3,2)', '1 2\n1 2\n', 'line 2: the edge 1 2 of dag(3,2) is repeated'],
  ['dag(3,3)', '3 2\n2 1\n3 1\n', 'valid'],
  ['digraph(2,2)', '1 2\n2 1\n', 'valid'],
  ['digraph(0..1,2)', '1 0\n1 0\n', 'line 2: the edge 1 0 of digraph(0..1,2) is repeated'],
  ['digraph(2,1)', '2 2\n', 'line 1: the edge 2 2 of digraph(2,1) is a loop'],
  ['multigraph(2,3)', '1 1\n1 2\n1 2\n', 'valid'],
  ['multigraph(2,1) connected', '1 1\n', 'line 1: multigraph(2,1) is not connected'],
  ['tree(0..1)', '1 2\n', 'line 1: vertex 2 is outside 0..1'],
  ['parents(0..2)', '0 2\n', 'line 1: the parent of vertex 2 is 2, which is outside 0..1'],
  ['n:2; p[n]:permutation(0..n-1)', '2\n1 2\n', 'line 2: p must be a permutation of 0..1, but holds 2'],
  ['2*(u:1..3 v:1..3 u!=v)', '1 2\n3 3\n', 'line 2: u!=v does not hold for u = 3, v = 3'],
  ['x:0.0..1.0 y:0.00..1.00 x<y', '0.5 0.50\n', 'line 1: x<y does not hold for x = 0.5, y = 0.50'],
  ['x:0.0..1.0 y:0.00..1.00 x<y', '0.5 0.51\n', 'valid'],
  [
    'a[2]:1..9; b[2]:1..9 b[i]>=a[i]',
    '1 5\n1 4\n',
    'line 2: b[i]>=a[i] does not hold for i = 2, a[i] = 5, b[i] = 4',
  ],
  ['a[2]:1..9 sum(a)<=9', '5 5\n', 'line 1: sum(a)<=9 does not hold for sum(a) = 10'],
  [
    '3*(x:1..2 w:1..9 y:1..2) distinct(x,y)',
    '1 1 1\n1 1 2\n1 2 1\n',
    'line 3: the rows of 3*(…) must be distinct, but row 3 repeats row 1',
  ],
  [
    "2*(s[1..2]:'ab') distinct",
    'ab\nab\n',
    'line 2: the rows of 2*(…) must be distinct, but row 2 repeats row 1',
  ],
  ["s[1..9]:numeral('0-9')", '07\n', 'line 1: s has a leading zero'],
  ["s[1..9]:numeral('0-9')", '0\n', 'valid'],
  ['a[2]:{-1,1..9}', '-1 0\n', 'line 1: a[2] = 0 is not in {-1,1..9}'],
  ["s[1..9]:'ab'; k:1..|s|", 'ab\n3\n', 'line 2: k = 3 is above its bound of |s| = 2'],
  [
    "s[4]:balanced('()[]')",
    '([)]\n',
    'line 1: s must be balanced, but character 3 closes no bracket of its kind',
  ],
  ["s[4]:balanced('()')", '()((\n', 'line 1: s must be balanced, but character 3 is never closed'],
  [
    '3*(+ x:1..9 add(S,x) | - x:take(S))',
    '+ 1\n- 1\n- 1\n',
    'line 3: x = 1 is not in S: it was never added, or has been taken',
  ],
  ['2*(x:1..9 addNew(S,x))', '1\n1\n', 'line 2: x = 1 is in S already'],
  [
    '2*(1*(+ x:1..9 add(S,x) | - x:take(S)))',
    '+ 1\n- 1\n',
    'line 2: x = 1 is not in S: it was never added, or has been taken',
  ],
])('%s reads %j as: %s', (text, input, message) => {
  expect(prepare(text).check(input)).toBe(message);
});

test.each([
  ['dag(3,4)', 'there is no such dag(3,4)'],
  ['digraph(3,7)', 'there is no such digraph(3,7)'],
  ['tree(2..5)', 'labels must count from 0 or 1'],
  ['p[3]:permutation(0..5)', 'as many values as its length'],
  ['u:1 v:1 u!=v', 'v cannot meet u!=v'],
  ['a:1..1e9 b:1..1e9 2*a=2*b+1', 'b cannot meet 2*a=2*b+1'],
  ['a[3]:5..9; b[3]:1..4 b[i]>=a[i]', 'b cannot meet b[i]>=a[i]'],
  ['a[3]:1..9 a[i]<i', 'a cannot meet a[i]<i'],
  ['a[3]:1..9 distinct sum(a)<6', 'a cannot meet sum(a)<6'],
  ['n:1..2000; (n*n)*(l:1..n r:l+1..n) distinct', 'cannot have so many distinct rows'],
  ["5*(s[2]:'ab') distinct", 'cannot have so many distinct rows'],
  ["n:1..1e9; s[2*n+1]:balanced('()')", 's has no even length'],
  ['1e5*(x:1..9 add(S,x)); (1e5+1)*(y:take(S))', 'the values for y run out'],
  ['3*(x:1..2 addNew(S,x))', 'the values for x run out'],
  ['x:1 add(S,x) y:take(S) z:in(S)', 'the values for z run out'],
  ['p[3]:permutation p[i]!=i', 'only if p is a list with a range'],
  ['2*(1 x:1..9 add(S,x) | 2 take(S))', 'needs a name'],
  ['a[2]:1..9 add(S,a); b[2]:in(S)', 'a list cannot come from a collection'],
  ['a[2]:1..9 a[i]<a[i+1]', 'the only index that a can take is i'],
  ["s[1..9]:'ab'; |s|*(x:1..9)", 'an item cannot start with |'],
  ['x:take(S)', 'nothing is added to S'],
  ['x:1..9 x*x<5', 'x may only be added'],
  ['n:1..9; 2*(x:1..9 n<5)', 'in the same block'],
  ['a[2]:1..9; b[3]:1..9 b[i]<a[i]', 'the same length'],
  ['a[2]:1..9; k:1..9; b[2]:1..k b[i]>a[i]', 'k must come before a'],
  ['2*(l:1..9 r:l..9) distinct(r)', 'l must be named too'],
  ['2*(1 | 2) distinct', 'a block with alternatives'],
])('%s is refused: %s', (text, cause) => {
  expect(() => parseDescription(text)).toThrow(cause);
});

test.each([
  ['x:1 add(S,x) y:100 add(S,y); z:in(S) w:100..z', '1 100\n100 100\n'],
  ['x:1 add(S,x); 2*(z:in(S) w:9..z | y:9 add(S,y))', '1\n9\n9 9\n'],
  ['2*(k:1..2 x:k add(S,x) y:in(S) z:y)', '1 1 1 1\n2 2 1 1\n'],
  ['n:2; p[n-1]:permutation(0..n-2)', '2\n0\n'],
  ['n:1; parents(0..n--1)', '1\n0 0\n'],
  ["s[2..2]:'a'; (|s|)*(1)", 'aa\n1\n1\n'],
])('%s can give %j', (text, input) => {
  const { draw } = prepare(text);
  expect(Array.from({ length: 40 }, (_, seed) => draw({ kind: 'seed', seed: String(seed) })?.text)).toContain(
    input,
  );
});

test('tokens that look like rules are still printed', () => {
  const { draw } = prepare('u:1 v:1 u>v; 1*(<) ; add in take numeral dag {1} = >');
  expect(draw({ kind: 'seed', seed: '' })?.text).toBe('1 1 u>v\n<\nadd in take numeral dag {1} = >\n');
});

test.each([
  ['u:1..3 v:1..3 u!=v', 6],
  ["s[8]:balanced('()')", 14],
  ['digraph(3,2)', 30],
])('each input of %s is about as likely as another', (text, inputCount) => {
  const { draw } = prepare(text);
  const counts = new Map<string | undefined, number>();
  for (let seed = 0; seed < 200 * inputCount; seed++) {
    const input = draw({ kind: 'seed', seed: String(seed) })?.text;
    counts.set(input, (counts.get(input) ?? 0) + 1);
  }
  expect(counts.size).toBe(inputCount);
  for (const count of counts.values()) expect(Math.abs(count - 200)).toBeLessThan(55);
});

test.each([
  '20000*(u:1..2 v:1..2 u!=v)',
  '19900*(u:1..200 v:1..200 u<v) distinct',
  "16384*(s[14]:'ab') distinct",
  'a[20000]:1..1e9 sum(a)<=20001',
  '20000*(x:1..20000 addNew(S,x)); 20000*(x:take(S))',
  'dag(200,19900); digraph(100,9900)',
  'x:9 add(S,x); 20000*(y:1..2 add(S,y) z:in(S) w:3..z)',
  "6*(s[1..2]:'ab' k:|s|) distinct",
])('the first draw of %s is valid, though almost no input meets its rule', (text) => {
  const { draw, check } = prepare(text);
  expect(check(draw({ kind: 'seed', seed: '' })?.text)).toBe('valid');
  expect(check(draw({ kind: 'shape', seed: '', shape: SHAPES[0] as Shape })?.text)).toBe('valid');
});

test.each<[string, RegExp, RegExp]>([
  ['n:2..50 m:1..99; m*(u:1..n v:1..n u!=v) distinct', /^\d\d \d\d\n(.*\n){2}/, /^10 10\n/],
  ['n:1..50; a[n]:1..99; b[n]:1..99 b[i]>=a[i]', /\n.*\b9\d\b.*\n$/, /^1\n1\n90\n$/],
  ['n:1..50; a[n]:{-1,1..99}', /-1/, /^1\n-1\n$/],
  ["n:1..50; s[2*n]:balanced('()')", /\(\(\(/, /^3\n\(\(\(\)\)\)\n$/],
  ['q:1..50; q*(+ x:1..99 add(S,x) | - x:take(S))', /-/, /^2\n\+ 1\n- 1\n$/],
  ['n:2..30 m:1..50; dag(0..n-1,m)', /\n\d+ 0\n/, /^2 1\n1 0\n$/],
])('an input of %s that matches %s shrinks to the smallest', async (text, failure, smallest) => {
  const { draw, reread, shrink } = prepare(text);
  const inputs = Array.from(
    { length: 50 },
    (_, seed) => draw({ kind: 'seed', seed: String(seed) })?.text ?? '',
  );
  const start = reread(inputs.find((input) => failure.test(input)) as string);
  expect(await shrink(start, (input) => failure.test(input), 3000)).toMatch(smallest);
});
