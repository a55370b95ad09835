import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyMutant, type Grammar } from '../../mutation/change.ts';
import { findMutants } from '../../mutation/find.ts';
import { preprocess } from '../../mutation/preprocess.ts';
import { damaged } from '../support/damage.ts';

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
