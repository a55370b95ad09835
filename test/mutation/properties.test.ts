import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyMutant, type Grammar } from '../../mutation/change.ts';
import { findMutants } from '../../mutation/find.ts';
import { preprocess } from '../../mutation/preprocess.ts';
import { listErrorLines } from '../../mutation/programs.ts';
import { damaged, damagedBesideNumbers } from '../support/damage.ts';
import { oddName } from '../support/odd-names.ts';

const SOURCES: Record<Grammar, string> = {
  cpp: `#include <cstdio>
#define N 100005
#define ll long long
#define rep(i, n) \\
  for (int i = 0; i < n; i++)
int a[N];
int main() {
  ll sum = 0;
#ifdef LOCAL
  if (sum < 1) sum = 2;
#endif
  rep(i, 9) if (a[i] <= sum && i > 0) sum += a[i - 1];
  printf("%lld < \\"\\n", sum % 7);
}
`,
  java: `class Main {
  public static void main(String[] x) {
    long sum = 0;
    for (int i = 0; i < 9; i++) if (i <= sum && i > 2) sum += i - 1;
    System.out.println(Math.max(sum, 1));
  }
}
`,
  python: `def solve(a):
  total = 0
  for i in range(len(a)):
    if a[i] <= total and i > 0:
      total += a[i - 1]
  return max(total, 1)
print(solve([1, 2]))
`,
};
const GRAMMARS = Object.keys(SOURCES) as Grammar[];

function find(grammar: Grammar, text: string) {
  return findMutants({ path: 'sol', grammar, text, encoding: 'utf8' });
}

test.each(GRAMMARS)('line ends, tabs and comments change no mutant of %s', async (grammar) => {
  const lines = SOURCES[grammar].split('\n');
  const listChanges = async (text: string) =>
    (await find(grammar, text)).map(({ line, from, to, mistake }) => ({ line, from, to, mistake }));
  const expected = await listChanges(SOURCES[grammar]);
  expect(expected.length).toBeGreaterThan(4);

  const comment = fc.constantFrom(null, '中文注释', 'déjà', '😀', 'a < b', "it's", '"', '/*', '#if 0');
  const property = fc.asyncProperty(
    fc.array(comment, { minLength: lines.length, maxLength: lines.length }),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.constantFrom('  ', '\t'),
    async (comments, end, indent) => {
      const saved = lines.map((line, index) => {
        const words = line.endsWith('\\') ? null : comments[index];
        const tail = words === null ? '' : ` ${grammar === 'python' ? '#' : '//'} ${words}`;
        return line.replaceAll('  ', indent) + tail;
      });
      expect(await listChanges(saved.join(end))).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test.each(GRAMMARS)(
  'a mutant of damaged %s changes the line that it shows, and no other',
  async (grammar) => {
    const property = fc.asyncProperty(damaged(SOURCES[grammar]), async (text) => {
      for (const mutant of await find(grammar, text)) {
        const expected = text.split('\n').with(mutant.line - 1, mutant.changedLine);
        expect(applyMutant(mutant).split('\n')).toEqual(expected);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  },
);

test('masking keeps the length of a source, and the place of the code after it', () => {
  const piece = fc.constantFrom(
    ...['\n', '\r\n', '\\\n', ' ', '"', "'", '\\', '/*', '*/', '//', 'R"(', ')"', '题', '😀', 'f(', ')', '1'],
    ...[
      '\n#define N 5',
      '\n#define ll long long',
      '\n#define f(i) for(;;)',
      '\n#if 0',
      '\n#else',
      '\n#endif',
    ],
  );

  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
    // This line closes any comment or raw string, and the directives every condition.
    const text = `${pieces.join('')}\n\n*/ )"\n${'#endif\n'.repeat(pieces.length)}int last;`;
    const { masked } = preprocess(text);
    expect([masked.length, masked.indexOf('int last;')]).toEqual([text.length, text.indexOf('int last;')]);
    expect(masked).not.toMatch(/^#define/m);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

// A pattern that starts afresh at each character would not get through one of these.
test.each([' ', 'a', '1 ', '\\"', "\\'", '('])('a macro is found after a very long line of %j', (piece) => {
  expect(preprocess(`${piece.repeat(300_000)}\n#define N 5\n`).macros.get('N')?.body).toBe(' 5');
});

/** What a compiler prints, and whether that speaks against the line. Line 1 defines a macro or a template. */
type Remark = readonly [isError: boolean, print: (path: string, line: number, code: string) => string];

function quoteAsGcc(line: number, code: string) {
  return `${`${line}`.padStart(5)} | ${code}\n      |   ~~^~~\n`;
}

function listGccRemarks(kind: string): Remark[] {
  const inMain = (path: string) => `${path}: In function ‘int main()’:\n`;
  const inLibrary = `/usr/include/a.h:45:23: ${kind}: bad ‘operator<’\n${quoteAsGcc(45, 'a < b')}`;
  const prints: Remark[1][] = [
    (path, line, code) => `${inMain(path)}${path}:${line}:5: ${kind}: bad ‘x’\n${quoteAsGcc(line, code)}`,
    (path, line, code) =>
      `${inMain(path)}${inLibrary}${path}:${line}:5: note: in expansion of macro ‘M’\n${quoteAsGcc(line, code)}`,
    (path, line) => `In file included from /usr/include/b.h:71,
                 from ${path}:1:
/usr/include/a.h: In instantiation of ‘void g(T) [with T = int]’:
/usr/include/b.h:9:3:   required from ‘void f(T) [with T = int]’
${path}:${line}:5:   required from here
/usr/include/a.h:44:2: warning: unused variable ‘y’ [-Wunused-variable]
${inLibrary}${path}:1:6: note: candidate: ‘void h()’
`,
  ];
  return prints.map((print) => [kind !== 'warning', print]);
}

function listClangRemarks(kind: string): Remark[] {
  const prints: Remark[1][] = [
    (path, line, code) => `${path}:${line}:5: ${kind}: bad 'x'
${code}
  ^~~~
${path}:1:15: note: expanded from macro 'M'
`,
    (path, line, code) => `In file included from ${path}:1:
/usr/include/a.h:45:23: ${kind}: invalid operands to binary expression ('S' and 'S')
${path}:${line}:5: note: in instantiation of function template specialization 'std::sort<S *>' requested here
${code}
~~ ^ ~~
`,
  ];
  return prints.map((print) => [kind !== 'warning', print]);
}

const REMARKS: Record<string, Remark[]> = {
  gcc: ['error', 'warning', 'fatal error'].flatMap(listGccRemarks),
  clang: ['error', 'warning', 'fatal error'].flatMap(listClangRemarks),
  javac: [
    [true, (path, line, code) => `${path}:${line}: error: cannot find symbol\n${code}\n  ^\n  symbol: x\n`],
    [false, (path, line, code) => `${path}:${line}: warning: [removal] f() is deprecated\n${code}\n  ^\n`],
  ],
};

test.each(Object.entries(REMARKS))("%s's errors give their lines in the one file", (_name, remarks) => {
  const remark = fc.record({
    form: fc.constantFrom(...remarks),
    line: fc.integer({ min: 2, max: 99_999 }),
    isOwn: fc.boolean(),
    quotesError: fc.boolean(),
  });

  const property = fc.property(oddName, oddName, fc.array(remark), (folder, stem, said) => {
    const path = `${folder}/${stem}.x`;
    const texts = said.map(({ form: [, print], line, isOwn, quotesError }) =>
      print(isOwn ? path : `${path}.h`, line, quotesError ? `f(); // ./${path}:1:1: error: old` : 'f();'),
    );
    const lines = said.filter(({ form: [isError], isOwn }) => isError && isOwn).map(({ line }) => line);

    for (const end of ['\n', '\r\n'])
      expect(new Set(listErrorLines(texts.join('').replaceAll('\n', end), `/own/${path}`))).toEqual(
        new Set(lines),
      );
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each(Object.entries(REMARKS))("%s's damaged errors give no other line", (_name, remarks) => {
  const path = 'my 题/a:"b".x';
  const errors = remarks.filter(([isError]) => isError).slice(0, 3);
  const lines = [112, 223, 334].slice(0, errors.length);
  const whole = errors.map(([, print], at) => print(path, lines[at] as number, 'f();')).join('');

  const texts = fc.sample(damagedBesideNumbers(whole), { seed: 1, numRuns: 300 });
  expect(new Set(texts.flatMap((text) => listErrorLines(text, path)))).toEqual(new Set(lines));
});
