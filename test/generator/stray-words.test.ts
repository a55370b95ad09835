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
  ['a:1..9 to b:1..9', []],
  ['q:1..9; q*(push x:1..9 | pop)', []],
])('the stray words of %s end their lines: %j', (text, endsLine) => {
  expect(findStrayWords(parseDescription(text)).map((word) => word.endsLine)).toEqual(endsLine);
});
