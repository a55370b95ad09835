import { expect, test } from 'vitest';
import { compare } from '../../checker/compare.ts';

const NEAR = { tolerance: { absolute: '1e-6', relative: '1e-6' } };
const EXACT = { mode: 'exact' };
const UNORDERED = { mode: 'unordered' };
const lines = (count: number, line: (number: number) => unknown) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');

async function findDifference(expected: string | Uint8Array, actual: string | Uint8Array, settings = {}) {
  const [answer, output] = [expected, actual].map((text) => ({ kind: 'bytes', bytes: Buffer.from(text) }));
  return (await compare(answer, output, { rules: 'judgekit', ...settings })).difference;
}

const ROWS: [
  expected: string,
  actual: string | Uint8Array,
  settings: object,
  kind: string,
  message: string,
][] = [
  ['1\n2 3\n', '1\n2 4\n', {}, 'value', 'line 2, column 3: expected 3, got 4'],
  ['题目 a', '\ufeff题目 b', {}, 'value', 'line 1, column 4: expected a, got b'],
  [
    lines(200, (n) => n),
    lines(200, (n) => n + 1),
    {},
    'value',
    'line 1, column 1: expected 1, got 2 (and 199 more differences)',
  ],
  [
    lines(200, (n) => n),
    lines(200, (n) => (n === 190 ? 0 : n)),
    {},
    'value',
    'line 190, column 1: expected 190, got 0',
  ],
  ['1 2\n3 4\n5 6\n', '1\n3 4\n5 6\n', {}, 'value', 'line 1, column 2: expected 2, got the end of the line'],
  ['1\n3 4\n', '1 2\n3 4\n', {}, 'value', 'line 1, column 3: expected the end of the line, got 2'],
  ['4.714286', '4.8', {}, 'value', 'line 1, column 1: expected 4.714286, got 4.8'],
  ['4.714286', '4.79', {}, 'value', 'line 1, column 1: expected 4.714286, got 4.79'],
  [
    '4.714286',
    '4.71',
    {},
    'last-digit',
    'line 1, column 1: expected 4.714286, got 4.71\nThe numbers are close: a tolerance of 1e-2 would pass (-e 1e-2).',
  ],
  ['a,b', 'a, b', {}, 'whitespace', 'line 1, column 3: expected "b", got " b"\nOnly whitespace differs.'],
  [
    '1 2\n',
    '1\n2\n',
    {},
    'whitespace',
    'line 1, column 2: expected " 2", got "\\n2"\nOnly whitespace differs: --mode tokens allows that.',
  ],
  [
    '1\n2\n',
    '1\r\n 2\r\n',
    {},
    'whitespace',
    'line 2, column 1: expected "2", got " 2"\nOnly whitespace differs: --mode tokens allows that.',
  ],
  [
    '1\n',
    '1',
    EXACT,
    'whitespace',
    'line 1, column 2: expected "\\n", got the end of the output\nOnly whitespace differs: --mode tokens allows that.',
  ],
  [
    '1\n2\n',
    '1\r\n2\r\n',
    EXACT,
    'line-endings',
    'line 1, column 2: expected "\\n2", got "\\r\\n2" (and 1 more difference)\nOnly the line endings differ (LF, CRLF or CR).',
  ],
  [
    'YES\nNO\n',
    'Yes\nNO\n',
    {},
    'letter-case',
    'line 1, column 1: expected YES, got Yes\nOnly letter case differs: --ignore-case allows that.',
  ],
  [
    '1.000000 -0.0',
    '1.0 0',
    {},
    'number-format',
    'line 1, column 1: expected 1.000000, got 1.0 (and 1 more difference)\nEvery differing number is the same value in another format.',
  ],
  [
    '{"a":[1.000000]}',
    '{"a": [1.0]}',
    {},
    'number-format',
    'line 1, column 6: expected "[", got " [" (and 1 more difference)\nWhitespace aside, every differing number is the same value in another format.',
  ],
  [
    '{"component":[0.707107,-0.5],"ratio":1.0}',
    '{"component":[-0.707107,0.5],"ratio":1.0}',
    {},
    'opposite-sign',
    'component[0]: expected 0.707107, got -0.707107 (and 1 more difference)\nEvery differing number has the opposite sign.',
  ],
  [
    '0.707107',
    '-0.7071068',
    NEAR,
    'opposite-sign',
    'line 1, column 1: expected 0.707107, got -0.7071068\nEvery differing number has the opposite sign.',
  ],
  ['1.5 2.5', '-1.5 7', {}, 'value', 'line 1, column 1: expected 1.5, got -1.5 (and 1 more difference)'],
  [
    '{"r":0.806474}',
    '{"r":0.806476}',
    NEAR,
    'last-digit',
    'r: expected 0.806474, got 0.806476\nOnly the last digit differs: a tolerance of 2e-6 would pass (-e 2e-6).',
  ],
  [
    '0.199999',
    '0.200000',
    {},
    'last-digit',
    'line 1, column 1: expected 0.199999, got 0.200000\nThe numbers are close: a tolerance of 1e-6 would pass (-e 1e-6).',
  ],
  [
    '1\n2\n3\n4\n',
    '1\n2\n',
    {},
    'cut-short',
    'line 3, column 1: expected 3, got the end of the output (and 1 more difference)\nThe output is cut short.',
  ],
  [
    '1.5',
    '',
    NEAR,
    'cut-short',
    'line 1, column 1: expected 1.5, got the end of the output\nThe output is cut short.',
  ],
  [
    '[10,200,30]',
    '[10,2',
    {},
    'cut-short',
    '[1]: expected 200, got 2 (and 3 more differences)\nThe output is cut short.',
  ],
  [
    '1\n',
    '1\ndebug\n',
    {},
    'extra-output',
    'line 2, column 1: expected the end of the output, got debug\nThere is extra output after the answer.',
  ],
  [
    'ok',
    Uint8Array.of(0xff, 0x1b, 0x63, 0xc3, 0xa9, 0),
    {},
    'value',
    'line 1, column 1: expected ok, got \\xff\\x1bcé\\x00',
  ],
  [
    `${'a'.repeat(100)}b`,
    `${'a'.repeat(100)}c`,
    {},
    'value',
    'line 1, column 101: expected …aaaaaaaaaaaab, got …aaaaaaaaaaaac',
  ],
  [
    'a\nb\nc\n',
    'c\nx y\na\n',
    UNORDERED,
    'value',
    'line 2: expected b somewhere, got "x y", which matches no remaining line of the answer',
  ],
  [
    'a\nb\nc\n',
    'c\n',
    UNORDERED,
    'cut-short',
    'line 2: expected a somewhere, but the output lacks it (and 1 more difference)\nThe output is cut short: it has too few lines.',
  ],
  [
    'a\nb\n',
    'b\na\nb\n',
    UNORDERED,
    'extra-output',
    'line 3: got b, which matches no remaining line of the answer\nThere is extra output: it has too many lines.',
  ],
];

test.each(ROWS.map((row) => [row[4], ...row]))('%s', async (_, expected, actual, settings, kind, message) => {
  expect(await findDifference(expected, actual, settings)).toMatchObject({ kind, message });
});

test.each([
  ['{"proj":[1,2,#]}', 'proj[2]'],
  ['{"a":{"b":[[1],[2,#]]}}', 'a.b[1][1]'],
  ['{\n  "x": [],\n  "y": [\n    {"z": #}\n  ]\n}', 'y[0].z'],
  ['{"s":"],\\"[","two words":#}', '["two words"]'],
  ['{"a":1}\n{"a":#}', 'line 2, a'],
  ['{"a":1,"#":2}', 'line 1, column 8'],
  ['[1 #]', 'line 1, column 4'],
  ['Case [1,#]', 'line 1, column 9'],
  [`${'['.repeat(50)}#`, 'line 1, column 51'],
])('a difference in %j is at %s', async (text, location) => {
  expect((await findDifference(text.replace('#', '7'), text.replace('#', '8'))).location).toBe(location);
});

test('a difference holds its parts as data', async () => {
  expect(await findDifference('a\n[1,2]\n', 'a\n[1,3]\nb')).toEqual({
    kind: 'value',
    location: 'line 2, column 4',
    offsets: { expected: 5, actual: 5 },
    line: 2,
    expected: '2',
    actual: '3',
    followingCount: 1,
    message: 'line 2, column 4: expected 2, got 3 (and 1 more difference)',
  });
});

test('a kind is claimed only for the differences that were examined', async () => {
  const { message } = await findDifference(
    lines(20_000, (n) => n),
    lines(20_000, (n) => -n),
  );
  expect(message).toContain(
    '(and 19,999 more differences)\nIn the first 10,000 differences, every differing',
  );
});

test('too many unordered differences to hold are counted from below', async () => {
  const { message, followingCount } = await findDifference(
    lines(80_000, (n) => `a${n}`),
    lines(80_000, (n) => `b${n}`),
    UNORDERED,
  );
  expect(message).toMatch(/expected a\d+ somewhere, got b\d+, .* \(and at least /);
  expect(followingCount).toBeLessThan(80_000);
});
