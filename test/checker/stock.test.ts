import { expect, test } from 'vitest';
import { compare } from '../../checker/compare.ts';
import { textContent } from '../../model/content.ts';

function check(checker: string, expected: string, actual: string) {
  const [name, ...args] = checker.split(' ');
  const comparison =
    name === 'hydro-default'
      ? { rules: name }
      : name === 'kattis'
        ? { rules: 'kattis', args }
        : { rules: 'testlib', name };
  return compare(textContent(expected), textContent(actual), comparison);
}

const ROWS: [checker: string, expected: string, accepted: string[], rejected: string[]][] = [
  ['kattis', 'Yes 1.0\n', ['yES\f1.0', '\n yes\v1.0 \r\n'], ['Yes 1', '\ufeffYes 1.0\n', 'Yes 1.0 x']],
  ['kattis case_sensitive', 'Yes', ['Yes\n'], ['yes']],
  ['kattis space_change_sensitive', 'a b\n', ['A B\n'], ['a b', 'a  b\n', 'a b\r\n', ' a b\n']],
  [
    'kattis float_tolerance 1e-6',
    '1000000000 0.806474',
    ['1000000001 0.806475', '1E9 .806474'],
    ['1000001001 0.806474'],
  ],
  ['kattis float_tolerance 1e-6', '16 [1.0] inf', ['16. [1.0] INF'], ['0x10 [1.0] inf', '16 [1.00] inf']],
  ['kattis float_absolute_tolerance 0', '0.1', ['0.10000000000000001'], ['0.1000000000000001', '1e999']],
  ['kattis float_relative_tolerance 2', '1', ['3', '-1'], ['3.1']],
  ['kattis float_tolerance 0.5 float_tolerance 0.1', '1', ['1.1'], ['1.2']],
  [
    'hydro-default',
    '1 2\n\n3\n',
    ['1 2 \t\r\n \n3', '1 2\n\n3 \n\r\n\n'],
    ['1 2\n\n3\n \n', '1 2\n\n3\n\n\t', '\ufeff1 2\n\n3\n', '1 2\f\n\n3\n', '1  2\n\n3\n'],
  ],
  ['hydro-default', '1\n \n', ['1\n\t\n\n'], ['1\n', '1\n\n \n']],
  ['hydro-default', '', ['\n\r\n'], [' ']],
  ['lcmp', '1 23\n', ['1 2\r3\n', '1 23\r\r\n'], ['1\r23\n']],
  ['fcmp', 'ab\nc\n', ['a\rb\nc\n', 'ab\nc\n\r'], ['ab\r\r\nc\n', 'ab\nc\r']],
  ['hydro-default', '1\r2\r', ['1\n2\n'], ['12\n']],
  ['lcmp', '1\r2\r', ['1\n2\n'], ['12\n']],
  ['fcmp', '1\r2\r', ['1\n2\n'], ['12\n']],
  ['wcmp', 'a b\n', ['a\r\n b', '\ufeffa b'], ['A b', 'a\fb', 'a b c']],
  ['wcmp', '\ufeffa', [], ['\ufeffa']],
  ['lcmp', 'a b\nc\n', [' a  b \r\nc', 'a b\nc\n\n'], ['a\nb c\n', 'a b\n\nc\n']],
  ['fcmp', 'a b\nc\n', ['a b\r\nc', 'a b\nc\n \n'], ['a b \nc\n', 'a  b\nc\n', 'a b\nc \n']],
  ['fcmp', 'a \n\n\n', ['a ', 'a \n\n '], ['a\n', 'a \n \n']],
  ['icmp', '-2147483648 ignored', ['-2147483648'], ['-2147483648 ignored']],
  [
    'ncmp',
    '1 0 -9223372036854775808',
    ['1\n0\n-9223372036854775808\n'],
    ['+1 0 -9223372036854775808', '01 0 -9223372036854775808', '1 -0 -9223372036854775808', '1 0'],
  ],
  ['uncmp', '1 2 2', ['2\n1 2'], ['1 1 2', '1 2', '01 2 2', '12 2']],
  ['hcmp', `${'7'.repeat(40_000)}\n`, ['7'.repeat(40_000)], [`${'7'.repeat(39_999)}8`, '']],
  ['yesno', 'YES 1 2', ['yEs'], ['no', 'YES 1 2', 'y']],
  ['nyesno', 'YES no', ['yes\nNO'], ['yes', 'yes yes']],
  ['rcmp4', '1.0 2', ['1.0001 2.0002'], ['1.00011 2']],
  [
    'rcmp6',
    '0.5 0.806474 1000000000',
    ['0.5 0.806475 1000000001'],
    ['0.5 0.806476 1000000000', '0.5 nan 1000000000', '0.5 0.806474'],
  ],
  ['rcmp6', '1e301', ['1e305'], ['-1e301', '1e299', 'inf']],
  ['rcmp9', '1', ['1.000000001'], ['1.000000002']],
  ['dcmp', '100 ignored', ['100.0001'], ['100.0002', '100 ignored']],
  ['rcmp', '100', ['100.0000014'], ['100.000002']],
  ['acmp', '1000000000000', ['1000000000000.00001'], ['1000000000000.001']],
  ['rncmp', '100 1', ['100.00001 1'], ['100.00002 1']],
];

test.each(ROWS.map((row, index) => [row[0], index, row]))(
  '%s, row %i',
  async (_name, _index, [checker, expected, accepted, rejected]) => {
    const kinds = await Promise.all(
      [...accepted, ...rejected].map(async (actual) => (await check(checker, expected, actual)).kind),
    );
    expect(kinds).toEqual([...accepted.map(() => 'accepted'), ...rejected.map(() => 'rejected')]);
  },
);

test.each([
  ['ncmp', '1\n2 +3', 'has +3 at line 2, column 3, where ncmp needs a 64-bit integer'],
  ['ncmp', '9223372036854775808', '64-bit integer'],
  ['uncmp', '1 -0', 'has -0'],
  ['icmp', '2147483648', '32-bit integer'],
  ['hcmp', '1 2', 'has 2 at line 1, column 3, where hcmp needs nothing more'],
  ['yesno', '\n', 'has its end'],
  ['nyesno', 'yes maybe', 'YES or NO'],
  ['rcmp6', '1.0 2.0 nan', 'needs a number'],
  ['dcmp', '\ufeff1.0', 'has \\ufeff1.0'],
])('%s fails on the answer %j, whatever the output', async (checker, expected, words) => {
  for (const actual of [expected, '', '5'])
    expect(await check(checker, expected, actual)).toEqual({
      kind: 'checker-failed',
      message: expect.stringContaining(words),
    });
});
