import { expect, test } from 'vitest';
import { parseDescription } from '../../generator/description/parse.ts';
import { findStrayWords } from '../../generator/description/stray-words.ts';

test.each([
  ['n:1..9 odd', [true]],
  ['n:1..9 very odd; m:1..9', [true]],
  ['n:2..9 m:1..1; graph(n,m) directed', [true]],
  ['n:2..9; tree(n) w:1..9 rooted', [true]],
  ['n:1..9; a[n]:1..9 non-decreasing', [true]],
  ["t:1..9; t*(s[1..9]:'a-z' palindrome) sum(|s|)<=20", [true]],
  ['n:2..9 m:1..1; graph(n,m) directed w:1..9', [false]],
  ['l:1..9 r:1..9 r>l x:1..9', [false]],
  ['l:1..9 r:1..9 l < r x:1..9', [false]],
  ["l:1..9 r:1..9 'l' < r x:1..9", []],
  ['l:1..9 < r:1..9', []],
  ["n:1..9 'odd'", []],
  ['n:1..9 END; end', []],
  ['a:1..9 + b:1..9', []],
  ["a:1..9 '+' 1", []],
  ["'a' b", []],
  ['q:1..9; q*(q x:1..9 | a y:1..9)', []],
  ['a:1..9 to b:1..9', []],
  ['q:1..9; q*(push x:1..9 | pop)', []],
])('the stray words of %s end their lines: %j', (text, endsLine) => {
  expect(findStrayWords(parseDescription(text)).map((word) => word.endsLine)).toEqual(endsLine);
});

test.each([
  ['u:1..9 v:1..9 u < v', 'A condition has no spaces'],
  ['u:1..9 v:1..9; u = v', 'A condition has no spaces'],
  ['n:2..9; a[n]:1..n - 1', 'A bound has no spaces'],
  ['n:2..9 m:1..2 * n', 'A bound has no spaces'],
  ['n:1..9; n * (x:1..9)', 'like n*(x:1..9)'],
  ['n:1..9; n*(x y)', 'Give each number a range, like x:1..9'],
  ['n m; k:1..9', 'Give each number a range, like n:1..9'],
])('%s is one mistake, with its own advice', (text, advice) => {
  expect(findStrayWords(parseDescription(text))).toMatchObject([
    { endsLine: true, error: { message: expect.stringContaining(advice) } },
  ]);
});

test.each(['!=', '<=', '>=', '=='])('%s with spaces gets the form of a condition', (comparator) => {
  expect(() => parseDescription(`u:1..9 v:1..9 u ${comparator} v`)).toThrow(
    'Write a condition with no spaces',
  );
});
