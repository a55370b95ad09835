import { describe, expect, test } from 'vitest';
import { applyMutant, type Grammar } from '../../mutation/change.ts';
import { findMutants } from '../../mutation/find.ts';

function find(grammar: Grammar, text: string) {
  return findMutants({ path: `sol.${grammar}`, grammar, text, encoding: 'utf8' });
}

async function listLines(grammar: Grammar, text: string, mistake?: string) {
  const mutants = await find(grammar, text);
  return mutants
    .filter((mutant) => mistake === undefined || mutant.mistake === mistake)
    .map(({ changedLine }) => changedLine.trim());
}

const inMain = (body: string, top = '') => `${top}\nint main() {\n${body}\n}\n`;
const inJava = (body: string) => `class Main {\npublic static void main(String[] x) {\n${body}\n}\n}\n`;

test('the first sources may be read at the same time', async () => {
  const found = await Promise.all([
    listLines('cpp', inMain('f(a < b);')),
    listLines('python', 'print(a > b)'),
  ]);
  expect(found).toEqual([['f(a <= b);'], ['print(a >= b)']]);
});

describe('C++', () => {
  test.each([
    ['boundary', '', 'f(a < b);', ['f(a <= b);']],
    ['boundary', '', 'if (a < b) a = b;', []],
    ['off-by-one', '', 'f(a[i - 1], n + 2);', ['f(a[i], n + 2);']],
    ['off-by-one', '', 'for (int i = n; i; i--) f(i);', ['for (int i = n - 1; i; i--) f(i);']],
    [
      'dropped-condition',
      '',
      'while (a && b && c) f();',
      ['while (a && b) f();', 'while (b && c) f();', 'while (a && c) f();'],
    ],
    ['dropped-condition', '', 'while (a ||\n b) f();', ['while (false ||', 'false) f();']],
    ['dropped-special-case', '', 'if (n == 1) return 0;', ['if (false) return 0;']],
    [
      'narrowed-type',
      'typedef long long ll;',
      'll s = 0; s += x;',
      ['typedef int ll;', 'int s = 0; s += x;'],
    ],
    ['narrowed-type', 'using ll = int64_t;', 'f((ll)a * b);', ['using ll = int;', 'f((int)a * b);']],
    ['narrowed-type', '#define int long long // wide', 'int s = 1LL * a;', ['#define int int // wide']],
    ['narrowed-type', 'typedef long long ll;', 'f(1LL << k);', ['f(1 << k);']],
    [
      'missing-modulus',
      '',
      's = (s - x + M) % M;\ns %= M;\nf(n % 2);',
      ['s = (s - x + M);', 's = (s - x) % M;', ';'],
    ],
    ['small-array', '#define N 200005\nint a[N + 5];', 'f(a);', ['#define N 100002']],
    [
      'small-array',
      'const int N = 2e5, K = 500;',
      'vector<int> a(N); f(K);',
      ['const int N = 100000, K = 500;'],
    ],
    [
      'small-infinity',
      'const long long INF = 1LL << 60;',
      'f(INF);',
      ['const long long INF = 1000000000LL;'],
    ],
    [
      'small-infinity',
      'const int P = 1e9 + 7;',
      'int best = -2e9; f(best % P);',
      ['int best = -1e6; f(best % P);'],
    ],
    ['min-for-max', '', 'b = std::max(b, x);', ['b = std::min(b, x);']],
    ['missing-reset', '', 'v.clear();\nwhile (t--) {\ng.clear();\nint s = 0;\n}', [';', 'static int s = 0;']],
  ])('%s in %s %s', async (mistake, top, body, lines) => {
    expect(await listLines('cpp', inMain(body, top), mistake)).toEqual(lines);
  });

  test('a macro loop has bounds, and its body is read', async () => {
    const top = '#define rep(i, a, b) for (int i = a; i < (b); ++i)\n#define F(x, v) for (auto x : v)';
    expect(await listLines('cpp', inMain('rep(i,0,n) {\n F(x, v) f(x < i);\n}', top))).toEqual([
      'rep(i,1,n) {',
      'rep(i,0,n - 1) {',
      'rep(i,0,n + 1) {',
      'F(x, v) f(x <= i);',
    ]);
  });

  test('dead code, debugging and input are left alone', async () => {
    const top = `const long long INF = 1e18;
      int inner(int a) { return a + 1; }
      int unused(int a) { return inner(a - 1) + unused(a); }
      struct Tree { bool operator<(Tree o) { return 1 < 2; } };
      int used(int a) { return a < 3; }
      #define CALL(a) used(a)`;
    const body = `for (int i = 0; i < n; i++) cin >> a[i + 1];
      #ifdef LOCAL
      f(n + 1);
      #endif
      #ifndef ONLINE_JUDGE
      f(n - 1);
      #else
      f(n > 4);
      #endif
      assert(n < 5); // n < 6
      cerr << n + 1;
      puts("n < 7"); CALL(n);`;
    expect(await listLines('cpp', inMain(body, top))).toEqual([
      'int used(int a) { return a <= 3; }',
      'f(n >= 4);',
    ]);
  });

  test('every mutant that needs a build of its own is listed', async () => {
    const sums = [...'abcdefg'].map((name) => `long long ${name} = x * y;`).join('\n');
    const mutants = await find('cpp', inMain(sums, 'int v[1000];'));
    expect(mutants.map(({ mistake }) => mistake)).toEqual(['small-array', ...Array(7).fill('narrowed-type')]);
  });

  test('a grader may call any function of a source without main', async () => {
    expect(await listLines('cpp', 'int solve(int a) { return a + 1; }')).toEqual([
      'int solve(int a) { return a; }',
    ]);
  });

  test('what the compiler must know is left alone', async () => {
    const body =
      'const int K = 3 + 1; array<int, K + 1> a; int b[K + 1];\nswitch (n) { case K - 1: f(n + 1); }';
    expect(await listLines('cpp', inMain(body))).toEqual(['switch (n) { case K - 1: f(n); }']);
  });
});

test.each([
  ['boundary', 'print(0 <= i < n)', ['print(0 < i < n)', 'print(0 <= i <= n)']],
  [
    'off-by-one',
    'for i in range(n): print(i)',
    ['for i in range(1, n): print(i)', 'for i in range(n - 1): print(i)'],
  ],
  ['off-by-one', 'def unused(a): return a + 1\nn = int(input()) - 1', []],
  ['dropped-special-case', 'if(a)or(b): print(1)', ['if False: print(1)']],
  ['dropped-condition', 'print(a or b)', ['print(b)', 'print(a)']],
  [
    'dropped-special-case',
    'if __name__ == "__main__":\n  print(1 if n else 2)',
    ['print(1 if False else 2)'],
  ],
  ['missing-modulus', 'print("%d" % (a + b), a * b % MOD)', ['print("%d" % (a + b), a * b)']],
  ['small-array', 'a = [0] * 1000\nprint(a)', ['a = [0] * 500']],
  ['small-infinity', 'b = float("inf")\nprint(b)', ['b = 10**9']],
  ['min-for-max', 'print(min(a))', ['print(max(a))']],
  ['missing-reset', 's = 0\nfor t in a:\n  s = 0\n  fresh = 0\n  print(s)', ['pass']],
])('Python: %s in %s', async (mistake, text, lines) => {
  expect(await listLines('python', text, mistake)).toEqual(lines);
});

test.each([
  ['boundary', 'List<Integer> v = f(a >= b);', ['List<Integer> v = f(a > b);']],
  ['dropped-special-case', 'f(n == 0 ? 1 : 2);', ['f(false ? 1 : 2);']],
  ['narrowed-type', 'long s = 0;\ns += (long) a * b;', ['int s = 0;', 's += (int) a * b;']],
  ['small-array', 'int[] a = new int[1000];', ['int[] a = new int[500];']],
  ['small-infinity', 'long b = Long.MAX_VALUE;', ['long b = 1000000000L;']],
  ['min-for-max', 'b = Math.min(a, b);', ['b = Math.max(a, b);']],
  ['missing-reset', 'while (t-- != 0) {\nArrays.fill(a, 0);\n}', [';']],
])('Java: %s in %s', async (mistake, body, lines) => {
  expect(await listLines('java', inJava(body), mistake)).toEqual(lines);
});

test('places are right after CRLF and text outside ASCII', async () => {
  const text = '// 最短路 😀\r\n#define N 1000\r\nint a[N];\r\nint main() {\r\n  f("é😀", a < b);\r\n}\r\n';
  const mutants = await find('cpp', text);

  expect(mutants).toMatchObject([
    { line: 2, column: 11, from: '1000', to: '500', changedLine: '#define N 500' },
    { line: 5, column: 12, from: 'a < b', to: 'a <= b', changedLine: '  f("é😀", a <= b);' },
  ]);
  expect(mutants.map((mutant) => applyMutant(mutant))).toEqual([
    text.replace('1000', '500'),
    text.replace('<', '<='),
  ]);
});
