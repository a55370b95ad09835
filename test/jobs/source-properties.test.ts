import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillTemplate } from '../../jobs/listen/template.ts';
import { isImported } from '../../jobs/saved-last/roles.ts';
import { findValues, nameProblem, readMarks } from '../../jobs/test/library/marks.ts';
import { makeFolder } from '../support/folder.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const lineEnd = fc.constantFrom('\n', '\r\n', '\r');

function readProblems(path: string, text: string | Uint8Array) {
  writeFileSync(path, text);
  return findValues(readMarks({ kind: 'path', path }), 'PROBLEM');
}

test('a source names its problem however it is saved, and whatever is around the mark', () => {
  const path = join(makeFolder(), 'a.cpp');
  const marks = [
    (url: string) => `#define PROBLEM "${url}"`,
    (url: string) => `\t# define\tPROBLEM \\\n  "${url}"  // d\xe9j\xe0`,
    (url: string) => `// competitive-verifier: PROBLEM ${url} \t`,
    (url: string) => `/* verification-helper:\tPROBLEM "${url}" */ int y;`,
  ];
  const other = fc.constantFrom(
    ...['', 'int x;', '// \xd6\xd0\xce\xc4', `char c = '"';`, 'auto s = "/* \\" //";', '#define PROBLEMS 2'],
    ...['// #define PROBLEM "old"', '/*\n#define PROBLEM "old"\n*/'],
  );

  const property = fc.property(
    fc.constantFrom('https://example.org/problem/a_b', 'http://example.org/p?id=A_1&lang=ja', 'sum'),
    fc.constantFrom(...marks),
    fc.tuple(fc.array(other), fc.array(other)),
    fc.constantFrom('', '\xef\xbb\xbf'),
    lineEnd,
    (url, mark, [above, below], start, end) => {
      const text = start + [...above, mark(url), ...below].join('\n').replaceAll('\n', end);
      expect(readProblems(path, Buffer.from(text, 'latin1'))).toEqual([url]);
    },
  );
  fc.assert(property, SEEDED);
});

test("a problem's name is found in each form of its address", () => {
  const index = fc.constantFrom('A', 'F2');
  const tail = fc.constantFrom('', '/', '?locale=en', '#top');
  const property = fc.property(fc.nat(), index, tail, (contest, letter, end) => {
    const name = `${contest}${letter}`;
    const urls = [
      `https://codeforces.com/contest/${contest}/problem/${letter}${end}`,
      `https://codeforces.com/problemset/problem/${contest}/${letter}${end}`,
      `https://example.org/problem/${name}${end}`,
      `https://example.org/description.jsp?lang=ja&id=${name}`,
    ];
    expect(new Set(urls.map(nameProblem))).toEqual(new Set([name]));
  });
  fc.assert(property, SEEDED);
});

test("a Java template's class is renamed in its code, and all other bytes stay", () => {
  const path = join(makeFolder(), 'template.java');
  const kept = fc.constantFrom(
    '// Sol {',
    '/* \xd6\xd0 class Main */',
    'String s = "Sol \\" }";',
    "char c = '{';",
    'Solver b;',
  );
  const members = fc.array(fc.oneof(kept, fc.constant('@ a = new @();')));

  const property = fc.property(members, members, lineEnd, (above, below, end) => {
    const lines = [
      'class Pair {}',
      'public class @ {',
      ...above,
      'static void main(String[] a) {}',
      ...below,
      '}',
    ];
    const save = (name: string) => Buffer.from(lines.join(end).replaceAll('@', name), 'latin1');
    writeFileSync(path, save('Sol'));
    expect(fillTemplate(path, 'Task')).toEqual({ name: 'Task.java', bytes: save('Task') });
  });
  fc.assert(property, SEEDED);
});

// A pattern that starts afresh at each character would not get through one of these.
test.each([' ', '\n', '1', '\\"'])('a source is read past a very long run of %j', (piece) => {
  const run = piece.repeat(200_000 / piece.length);
  const folder = makeFolder({
    'a.py': `${run}x\nimport b\n`,
    't.java': `${run}\nclass A { void main() {} }`,
  });

  const text = `// competitive-verifier: TITLE a${run}b\n${run}\n#define PROBLEM "sum"\n`;
  expect(readProblems(join(folder, 'a.cpp'), text)).toEqual(['sum']);
  expect(isImported(join(folder, 'b.py'), [join(folder, 'a.py')])).toBe(true);
  expect(String(fillTemplate(join(folder, 't.java'), 'Main').bytes).slice(run.length)).toContain(
    'class Main',
  );
});
