import { execa } from 'execa';
import { expect, test } from 'vitest';
import { quoteForPowerShell } from '../../model/shell-words.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';

const WORDS = [
  ...[
    'C:\\题 目\\a.cpp',
    'a b\\',
    'test/1',
    '@input.txt',
    'n:1..9; a[n]:-1e9..1e9',
    "s[n]:'a-z'",
    '{seed} {n}',
  ],
  ...['$HOME', '$(1)', 'a`b', 'say "x"', '“a” ‘b’', "it's $5", 'a,b', '#a', 'a|b&c>d', '(a)', ''],
  ...['--', '-O2', '-Da.b', '-a:b', '--flag=-1.5', '--flag=-O2', '–p'],
  ...['1e-6', '256MB', '007', '0x10', '1.50', '.50', '1d', '2s', '1500ms', '12345678901234567890', '-1'],
];

test('plain words stay bare, and the quotes suit cmd.exe where they can', () => {
  const words = ['--case', 'test/1', '2s', 'C:\\a.cpp', 'a b', '@a', '$a'];
  expect(words.map(quoteForPowerShell).join(' ')).toBe(`--case test/1 2s C:\\a.cpp "a b" "@a" '$a'`);
});

testWith('pwsh')(
  'PowerShell hands on every quoted word, directly and through a script as npm installs',
  async () => {
    const words = WORDS.map(quoteForPowerShell).join(' ');
    const cwd = makeFolder({
      'echo.js': 'console.log(encodeURIComponent(JSON.stringify(process.argv.slice(2))));',
      'shim.ps1': '& node echo.js $args\n',
      'paste.ps1': `node echo.js ${words}\n./shim.ps1 ${words}\n`,
    });
    const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
    const { stdout } = await execa('pwsh', ['-NoProfile', '-File', 'paste.ps1'], { cwd, env, lines: true });
    expect(stdout.map((line) => JSON.parse(decodeURIComponent(line)))).toEqual([WORDS, WORDS]);
  },
);
