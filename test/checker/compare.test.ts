import { expect, test } from 'vitest';
import { compare } from '../../checker/compare.ts';
import { validateComparison } from '../../checker/rules.ts';
import type { ComparisonSettings } from '../../model/comparison.ts';
import { textContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';

const near = (bound: string) => ({ tolerance: { absolute: bound, relative: bound } });
const SETTINGS = {
  lines: {},
  exact: { mode: 'exact' },
  tokens: { mode: 'tokens' },
  unordered: { mode: 'unordered' },
  'any case': { ignoreCase: true },
  'any zero': { negativeZero: 'equal' },
  'unordered, any case or zero': { mode: 'unordered', ignoreCase: true, negativeZero: 'equal' },
  '1e-6': near('1e-6'),
  '0': near('0'),
  'lines at 1e-6': { mode: 'lines', ...near('1e-6') },
  'absolute 1e-6': { tolerance: { absolute: '1e-6' } },
  'absolute 5': { tolerance: { absolute: '5' } },
  'relative 1e-6': { tolerance: { relative: '1e-6' } },
} satisfies Record<string, ComparisonSettings>;

const BIG = '9'.repeat(3000);

type Row = [settings: keyof typeof SETTINGS, expected: string, accepted: string[], rejected: string[]];
const ROWS: Row[] = [
  ['lines', '1\n2\n', ['1\r\n2\r\n', '1\n2', '1 \t\n2\n\n \n'], ['1\n\n2\n', ' 1\n2\n', '1\r2\r', '1\n', '']],
  ['lines', '1\r\n2\r\n', ['1\n2\n'], ['12\n']],
  [
    'lines',
    '1 2\n',
    ['1 2 \n', '1 2', '\ufeff1 2\n'],
    ['1\n2\n', '\n1 2\n', '1  2\n', '1\t2\n', '1 \ufeff2\n', '1 2\0'],
  ],
  ['lines', '\ufeff1\n', ['1\n'], ['\ufeff\ufeff1\n']],
  ['lines', '', ['\n', ' \n\n', '\ufeff'], ['0']],
  ['lines', '[1,2] -0.0 Yes', [], ['[1, 2] -0.0 Yes', '[1,2] 0.0 Yes', '[1,2] -0.0 yes']],
  ['exact', '1\n2\n', ['1\n2\n'], ['1\r\n2\r\n', '1\n2', '1\n2\n\n', '\ufeff1\n2\n', '1 \n2\n']],
  ['tokens', '1 2\n', ['1\n2\n', '\n1 2\n', '\ufeff 1\t\v\f2'], ['12', '1 2 3', '1', '1 2.0', '1\u00a02']],
  ['tokens', '[1,2]', [' [1,2]\n'], ['[1, 2]', '[ 1,2]']],
  [
    'unordered',
    'a\nb c\na\n',
    ['b c \r\na\r\na', 'a\na\nb c\n\n'],
    ['a\nb c\n', 'a\nb c\nb c\n', 'a\nc b\na\n', 'a\nb\nc\na\n', 'a\n\na\nb c'],
  ],
  ['unordered', 'ab\ncd\n', ['cd\nab'], ['ad\ncb\n', 'ba\ncd\n', 'abcd\n']],
  ['unordered', '\n1\n2\n', ['2\n\n1\n', '1\n2\n\n'], ['1\n2\n']],
  ['unordered, any case or zero', 'A -0.0\nb\n', ['B\na 0.0'], ['b\na 0']],
  ['any case', 'Yes É\n', ['YES É', 'yes É'], ['Yes é', 'Ye É']],
  ['any case', '[@', [], ['{@', '[`']],
  [
    'any zero',
    '{"a":[0.000000,1]}',
    ['{"a":[-0.000000,1]}'],
    ['{"a":[0.0,1]}', '{"a":[-0.000001,1]}', '{"a":[+0.000000,1]}', '{"a":[0.000000,-1]}'],
  ],
  ['any zero', '-0 x-0', ['0 x-0'], ['0 x0']],
  [
    '1e-6',
    '1.5',
    ['1.5000015', '15e-1', '+1.50', '.15E+1'],
    ['nan', 'inf', '', '1.5abc', '1.5e', '1.5.', '1.5000016', '1,5', '0x1.8p0', '1.5 0'],
  ],
  ['1e-6', 'inf', ['inf'], ['0', 'Inf', '1e999', '-inf']],
  ['1e-6', 'nan', ['nan'], ['0', '-nan']],
  [
    '1e-6',
    '0.0',
    ['-0.0', '0', '1e-9', '0.', '-0.000001', '1e-999999999', '0e999999999'],
    ['.', '-', '0.0000010000000000000000001', '1e999999999'],
  ],
  ['1e-6', '1000000000', ['1000000000', '+01000000000', '1000000001.0', '1e9'], ['1000000001']],
  ['1e-6', '9007199254740993', [], ['9007199254740992']],
  ['1e-6', `${BIG}1`, [`0${BIG}1`, `${BIG}2.0`], [`${BIG}2`, `${BIG}10`, `-${BIG}1`]],
  ['1e-6', '1e400', ['1.000001e400', '10e399'], ['1.0000011e400', '1e401']],
  [
    '1e-6',
    '{"r":0.806474}',
    ['{"r":0.806475}', '{"r":0.806473}', '{ "r": 0.806474 }'],
    ['{"r":0.806476}', '{"s":0.806474}', '["r":0.806474]'],
  ],
  ['0', `0.${BIG}1`, [`0.${BIG}1000`, `${BIG}1e-3001`], [`0.${BIG}2`, `0.${BIG}`]],
  ['absolute 1e-6', '0', [`0.000000${BIG}`], [`0.000001${'0'.repeat(3000)}1`]],
  ['absolute 1e-6', '1000.0', ['1000.000001'], ['1000.000002']],
  ['absolute 1e-6', '1e-999999999', ['0.000001'], ['-0.000001']],
  ['absolute 5', '10', ['15.0'], ['11']],
  ['relative 1e-6', '1000.0', ['1000.001', '999.999'], ['1000.0011', '999.9989999']],
  ['relative 1e-6', '0.0', ['-0'], ['1e-400']],
  ['lines at 1e-6', '1.0 2.0\n3.0\n', ['1  2.0000001 \r\n 3\n\n'], ['1.0\n2.0 3.0\n', '\n1.0 2.0\n3.0\n']],
];

const CASES = ROWS.flatMap(([settings, expected, accepted, rejected]) =>
  [...accepted, ...rejected].map((actual) => ({
    settings,
    expected,
    actual,
    kind: accepted.includes(actual) ? 'accepted' : 'rejected',
  })),
);

test.each(CASES)(
  '$settings: $expected against $actual is $kind',
  async ({ settings, expected, actual, kind }) => {
    const result = await compare(textContent(expected), textContent(actual), {
      rules: 'judgekit',
      ...SETTINGS[settings],
    });
    expect(result.kind).toBe(kind);
  },
);

test.each([
  [near('1e6'), 'Did you mean 1e-6?'],
  [near('1E+9'), 'Did you mean 1e-9?'],
  [near('4'), 'Did you mean 1e-4?'],
  [near('1.0'), 'must be below 1'],
  [near('-1e-6'), 'not a number of at least 0'],
  [near('nan'), 'not a number of at least 0'],
  [near(''), 'not a number of at least 0'],
  [{ mode: 'exact', ...near('1e-6') }, 'cannot have a tolerance'],
  [{ mode: 'unordered', ...near('1e-6') }, 'cannot have a tolerance'],
  [{ mode: 'words' }, 'no comparison mode "words"'],
  [{ rules: 'kattis', args: ['float_tolerance'] }, 'not a number'],
  [{ rules: 'kattis', args: ['ignore_case'] }, 'no argument "ignore_case"'],
  [{ rules: 'testlib', name: 'constructor' }, 'Choose from wcmp'],
])('%j is refused', (settings, message) => {
  const validate = () => validateComparison({ rules: 'judgekit', ...settings });
  expect(validate).toThrow(UserError);
  expect(validate).toThrow(message);
});
