import { execa } from 'execa';
import { expect } from 'vitest';
import { EXECUTABLE } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const SCRIPT = `
judgekit() { "$NODE" "$EXECUTABLE" "$@"; }
eval "$(judgekit completion)"
COMP_WORDS=(judgekit "$@"); COMP_CWORD=$#
_judgekit_yargs_completions
echo "\${COMPREPLY[*]}"`;

testWith('bash').each([
  [['me'], 'merge'],
  [['test', 'a.py', '--base'], '--baseline'],
  [['test', '--mode', 'to'], 'tokens'],
  [['test', '-p', 'pca-f'], 'pca-first'],
  [['test', ''], ''],
])('bash completes %j with "%s"', async (words, offered) => {
  const env = { NODE: process.execPath, EXECUTABLE, SHELL: '/bin/bash' };
  expect((await execa('bash', ['-c', SCRIPT, 'bash', ...words], { env })).stdout).toBe(offered);
});
