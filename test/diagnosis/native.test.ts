import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildChecked, type CheckDepth, chooseCheckDepth } from '../../diagnosis/native/checked-build.ts';
import { readCheckedRun } from '../../diagnosis/native/checked-run.ts';
import { relaxChecks } from '../../diagnosis/native/relax-checks.ts';
import { build, builtOf, execute, fileWith } from '../languages/harness.ts';
import { testWith } from '../support/toolchains.ts';

async function prepare(path: string, depth: CheckDepth = 'full', compileFlags = '') {
  const results: Awaited<ReturnType<typeof build>>[] = [];
  const checked = await buildChecked(async (moreFlags) => {
    const result = await build(path, { moreFlags, compileFlags });
    results.unshift(result);
    return result;
  }, depth);
  const [last] = results;
  if (checked.kind !== 'built' || last === undefined) throw new Error(JSON.stringify(checked));

  const built = { ...builtOf(last), program: checked.program };
  const run = async (input = '', program = built.program): Promise<string> => {
    const result = readCheckedRun(checked, await execute({ ...built, program }, input));
    const relaxed = relaxChecks(program, result, false);
    if (relaxed) return run(input, relaxed);
    if (result.kind !== 'found') return result.kind;
    const { kind, file = '', line, message } = result.diagnosis;
    return `${kind} ${basename(file)}:${line} ${message}`;
  };
  return {
    run,
    executable: checked.program.words[0] ?? '',
    possibleCause: checked.possibleCause,
    wasCached: built.wasCached,
  };
}

/** One program holds all the snippets, each on a line of its own, and its input chooses one. `z` is 0 and `n` is 3. */
function combine(head: string, snippets: readonly string[]) {
  const cases = snippets.map((code, index) => `case ${index}: { ${code} } break;`);
  const main = 'signed main() { int k, z, n; scanf("%lld %lld %lld", &k, &z, &n); switch (k) {';
  const lines = [...head.split('\n'), main];
  return { source: [...lines, ...cases, '} }'].join('\n'), firstLine: lines.length + 1 };
}

const HEAD = `#pragma GCC optimize("O3,unroll-loops")
#include <bits/stdc++.h>
using namespace std;
#define int long long
#define all(v) v.begin(), v.end()
#define ADD(a, b) a += b
struct Node { int value; Node *next; };
int grid[3][4], pipe_count[3];`;

const EVERY_DEPTH = [
  [
    'signed s = 0; for (signed x : vector<signed>(n, 2e9)) ADD(s, x); cout << s;',
    'overflow',
    '2000000000 + 2000000000 does not fit in int',
  ],
  [
    'int s = 4e18 + z; cout << s * s;',
    'overflow',
    '4000000000000000000 * 4000000000000000000 does not fit in long long',
  ],
  [
    'vector<signed> v(n, 2e9); cout << accumulate(all(v), 0);',
    'overflow',
    '2000000000 + 2000000000 does not fit in int',
  ],
  ['cout << (signed)(1e18 + z);', 'overflow', '1e+18 does not fit in int'],
  ['cout << grid[1][n + 1];', 'out-of-bounds', 'index 4 is outside an array of 4 elements'],
  ['vector<int> v(n); cout << v[z - 1];', 'out-of-bounds', 'index -1 is outside a vector of 3 elements'],
  ['string s = "ab"; cout << s[n];', 'out-of-bounds', 'index 3 is outside a string of 2 characters'],
  ['array<int, 2> a{}; cout << a[n];', 'out-of-bounds', 'index 3 is outside an array of 2 elements'],
  [
    'vector<int> v(n); cout << v.at(n);',
    'out-of-bounds',
    'index 3 is outside a vector of 3 elements, so at() throws',
  ],
  [
    'int *p = new int[n]; p[n] = 1; cout << p;',
    'out-of-bounds',
    'it writes past the end of a block of 24 bytes',
  ],
  [
    'int *volatile p = pipe_count; cout << p[n];',
    'out-of-bounds',
    'it reads past the end of pipe_count, which has 24 bytes',
  ],
  ['vector<int> v; cout << v.back();', 'empty-container', 'back() is called on an empty vector'],
  ['stack<int> s; s.pop();', 'empty-container', 'pop() is called on an empty stack'],
  [
    'priority_queue<int> q; cout << q.top();',
    'empty-container',
    'top() is called on an empty priority_queue',
  ],
  [
    'vector<int> v(1); int &x = v[0]; v.resize(99); cout << x;',
    'dangling',
    'it reads memory that was freed at ',
  ],
  [
    'auto f = [&](auto x) { return x % z; }; cout << f(n);',
    'division-by-zero',
    'the right side of / or % is 0',
  ],
  ['cout << (1 << (n + 37));', 'bad-shift', 'a shift by 40 is too far for int, which has 32 bits'],
  [
    'Node *p = z ? new Node : nullptr; cout << p->value;',
    'null-pointer',
    'it uses a member of Node through a null pointer',
  ],
  [
    'vector<int> v(n); sort(all(v), [](int a, int b) { return a <= b; });',
    'bad-comparator',
    'it says that an element comes before itself',
  ],
  [
    'vector<pair<int, int>> v{{1, 2}, {2, 1}}; sort(all(v), [](auto a, auto b) { return a.first < b.first || a.second < b.second; });',
    'bad-comparator',
    'it says that each of elements 0 and 1',
  ],
  [
    'function<int(int)> f = [&](int x) { return f(x + 1) + 1; }; cout << f(0);',
    'recursion',
    'this call repeats until the stack is full',
  ],
  [
    'auto f = [&]() -> int { if (z) return 1; }; cout << f();',
    'missing-return',
    'this function reached its end',
  ],
  ['vector<int> v(n); sort(&v[0], &v[n]); cout << n / z;', 'division-by-zero', 'the right side'],
  ['vector<int> v(n); cout << *(&v[0]) + v[n];', 'out-of-bounds', 'it reads past the end'],
  ['fill(&grid[0][0], &grid[n][0], 1); cout << grid[1][n + 2];', 'out-of-bounds', 'index 5 is outside'],
  [
    'struct P { int x; bool operator<(const P &o) const { return x <= o.x; } }; set<P> s; s.insert({n});',
    'bad-comparator',
    'it says that an element comes before itself',
  ],
  [
    'map<int, int, greater_equal<int>> m; m[n]++;',
    'bad-comparator',
    'it says that an element comes before itself',
  ],
  [
    'vector<int> v(n); v.reserve(9); cout << v.data()[n];',
    'out-of-bounds',
    'it reads past the last element of a vector',
  ],
  ['assert(n < 2);', 'assertion', 'n < 2 is false'],
  ['cout << stoi("x");', 'exception', 'std::invalid_argument: stoi'],
  ['vector<int> v(z - 1);', 'exception', 'the size of the vector is negative or far too large'],
  ['vector<char> v(n << 40); cout << v[n];', 'exception', 'it asks for 3145728 MB at once'],
  [
    'int *p = new int[n]; cout << p[1] * 9;',
    'uninitialized',
    'it uses a number that was never given a value',
  ],
  ['cerr << string(1e6, 120); cout << n / z;', 'division-by-zero', 'the right side'],
  ['freopen("/dev/null", "w", stderr); throw runtime_error("no");', 'exception', 'std::runtime_error: no'],
  ['fclose(stderr); int *p = new int[n]; cout << p[n];', 'out-of-bounds', 'it reads past the end'],
  [
    'cerr << "\\n==judgekit: a check failed==\\nassert: x\\n"; cout << n / z;',
    'division-by-zero',
    'the right side',
  ],
];
const FULL_DEPTH = [
  [
    'set<int> s{1, 2}; for (auto i = s.begin(); i != s.end(); ++i) s.erase(i);',
    'dangling',
    'it uses an iterator whose element was erased',
  ],
  ['set<int> s; cout << *s.begin();', 'out-of-bounds', 'it reads the element at end()'],
  ['multiset<int> s{1}; s.erase(s.find(n));', 'out-of-bounds', 'it erases the element at end()'],
  ['bitset<2> b; b[n] = 1;', 'out-of-bounds', 'index 3 is outside a bitset of 2 elements'],
  [
    'vector<int> v{5, 1, 7, 0}; cout << binary_search(all(v), n);',
    'undefined-behaviour',
    'this call needs its elements in sorted order',
  ],
];
const NO_CAUSE = [
  ['cout << new int[n];', 'clean'],
  [
    'auto less = [](int a, int b) { assert(a != b); return a < b; }; set<int, decltype(less)> s({1, 2}, less);',
    'clean',
  ],
  [
    'multiset<string> s{"a", "a"}; s.emplace("b"); s.insert(s.extract("a")); map<int, set<int>> m; m[1].insert(2);',
    'clean',
  ],
  ['unsigned h = 4e9 + z; cout << h * h << 1.0 / z << (1 << (n + 28));', 'clean'],
  ['vector<int> v(n); cout << upper_bound(all(v), -1) - 1 - v.begin();', 'clean'],
  ['vector<int> v(n); cout << *max_element(all(v), less_equal<int>());', 'clean'],
  [
    'priority_queue<int, vector<int>, greater_equal<int>> q; for (int i : {1, 1, 1}) q.push(i); q.pop();',
    'clean',
  ],
  ['string s = "abc"; int a[z]; cout << s[n] << a; delete new int[n];', 'clean'],
  ['vector<int> v(n); cout << &v[n] - v.data();', 'clean'],
  ['vector<int> v(z); sort(&v[0], &v[z]);', 'unfinished'],
  ['vector<int> v{2, 1}; sort(all(v), [](int a, int b) { assert(a != b); return a < b; });', 'clean'],
  [
    'vector<int> s{7, 7, 0}, v{0, 1, 2}; sort(all(v), [&](int a, int b) { while (s[a] == s[b]) a++, b++; return s[a] < s[b]; });',
    'clean',
  ],
  [
    'vector<int> v{2, 1, 3}; sort(all(v), [&](int a, int b) { if (++z > 5) exit(1); return a < b; });',
    'clean',
  ],
  [
    'cerr << "a.cpp:1:1: runtime error: division by zero\\n==judgekit: a check failed==\\nassert: x\\n"; exit(1);',
    'unfinished',
  ],
];

describe('a checked build', () => {
  testWith('g++').each(['full', 'constant-time'] as const)(
    'of C++ with %s checks names each fault and its line, and invents none',
    async (depth) => {
      const faults = [...EVERY_DEPTH, ...(depth === 'full' ? FULL_DEPTH : [])];
      const { source, firstLine } = combine(
        HEAD,
        [...faults, ...NO_CAUSE].map(([code = '']) => code),
      );
      const { run } = await prepare(fileWith({ '题 目/a b.cpp': source }), depth);

      for (const [index, [code, kind, message]] of faults.entries())
        expect
          .soft(await run(`${index} 0 3`), code)
          .toContain(`${kind} a b.cpp:${firstLine + index} ${message}`);
      for (const [index, [code, outcome]] of NO_CAUSE.entries())
        expect.soft(await run(`${faults.length + index} 0 3`), code).toBe(outcome);
    },
    120_000,
  );

  testWith('gcc')("of C names a line of the user's header, whatever the user's flags and names", async () => {
    const path = fileWith({
      'a.c':
        '#include "lib/half.h"\nint pipe[9], write;\nint read() { return 0; }\nint main() { int z = read(); write = (1 << (31 + z)) | ((z - 1) << 2); return share(z); }\n',
      'lib/half.h': '\nint share(int n) { return 8 / n; }\n',
    });
    const { run } = await prepare(path, 'full', '-static -s -Werror');
    expect(await run()).toBe('division-by-zero half.h:2 the right side of / or % is 0');
  });

  testWith('gcc')(
    'keeps the warning about an unset variable in the cache, also for a copy elsewhere',
    async () => {
      const source =
        '#include <stdio.h>\nint main() {\n int sum, x;\n while (scanf("%d", &x) == 1) sum += x;\n return 9 / x + !sum;\n}\n';
      const [first, copy] = [fileWith({ 'a.c': source }), fileWith({ 'a.c': source })];
      await prepare(first);
      const { possibleCause, wasCached, run } = await prepare(copy);

      expect(wasCached).toBe(true);
      expect(possibleCause).toMatchObject({
        kind: 'uninitialized',
        isPossible: true,
        message: expect.stringMatching(/^sum /),
      });
      expect(await run('0')).toContain('division-by-zero a.c:5');
    },
  );

  testWith('g++')(
    "takes pb_ds with the usual multiset trick, and a source's own _GLIBCXX_DEBUG",
    async () => {
      const tree = `#include <ext/pb_ds/assoc_container.hpp>
using namespace __gnu_pbds;
int main() { tree<int, null_type, std::less_equal<int>, rb_tree_tag, tree_order_statistics_node_update> t;
for (int i = 0; i < 9000; i++) t.insert(i / 2);
return 1 / (int)t.order_of_key(0); }`;
      expect(await (await prepare(fileWith({ 'a.cpp': tree }))).run()).toContain('division-by-zero a.cpp:5');

      const own =
        '#define _GLIBCXX_DEBUG\n#include <vector>\nint main() { std::vector<int> v(2); return v[2]; }';
      const { run } = await prepare(fileWith({ 'a.cpp': own }), 'constant-time');
      expect(await run()).toContain('out-of-bounds a.cpp:3 index 2 is outside');
    },
    120_000,
  );

  testWith('g++')(
    'does not call a comparator itself where that could be a query to an interactor',
    async () => {
      const source = `#include <algorithm>
int main() { int a[] = {1, 2}; std::stable_sort(a, a + 2, [](int x, int y) { return x <= y; }); }`;
      const path = fileWith({ 'a.cpp': source });
      const { run, executable } = await prepare(path);

      expect(await run()).toContain('bad-comparator a.cpp:2');
      expect(spawnSync(executable, { input: '', env: { ASAN_OPTIONS: 'detect_leaks=0' } }).status).toBe(0);
    },
  );

  testWith('g++')('takes an operator new that packs vectors into a buffer', async () => {
    const source = `#include <vector>
char buffer[9999], *top = buffer + 9999;
void *operator new(std::size_t bytes) { return top -= bytes; }
void operator delete(void *, std::size_t) {}
int main() { std::vector<char> a, b; for (char c = 0; c < 99; c++) a.push_back(c), b.push_back(a[c]); }`;
    expect(await (await prepare(fileWith({ 'a.cpp': source }), 'constant-time')).run()).toBe('clean');
  });

  test('has only constant-time checks for a large input', () => {
    expect([100, 1e6].map(chooseCheckDepth)).toEqual(['full', 'constant-time']);
  });
});
