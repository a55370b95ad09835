import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { openTerminal } from '../support/terminal.ts';
import { testWith } from '../support/toolchains.ts';
import { RIGHT_SUM, sumCases } from './sums.ts';

const WAITING = 'Watching for changes';
const NOISY = `for i in $(seq 40); do echo "$i ${'宽'.repeat(60)}"; echo "debug $i" >&2; done\n`;
const BROKEN = Array.from({ length: 20 }, (_, index) => `int f${index}() { return lost${index}; }\n`).join(
  '',
);

async function start(files: Record<string, string>, command: string) {
  const cwd = makeFolder(files);
  const terminal = await openTerminal(cwd);
  await terminal.type(`judgekit ${command} --watch`, 'Enter');
  return { ...terminal, save: (path: string, text: string) => writeFileSync(join(cwd, path), text) };
}

testWith('tmux')('test keeps the first failure and the verdict on the screen', async () => {
  const { until, save, readWithScrollback } = await start({ ...sumCases(12), 'a.sh': NOISY }, 'test a.sh');
  expect(await until(WAITING)).toMatch(/^WA +test\/1 .*Input.*Expected.*Output.*debug 40.*passed 0 of 12/ms);
  expect(await readWithScrollback()).toMatch(/^WA +test\/12 /m);

  save('a.sh', RIGHT_SUM);
  expect(await until('passed 12 cases')).not.toContain('scroll up');
});

testWith('tmux', 'gcc').each(['test', 'run'])('%s keeps the first compile error', async (command) => {
  const { until } = await start({ ...sumCases(1), 'a.c': BROKEN }, `${command} a.c`);
  expect(await until(WAITING)).toMatch(/lost0.*a\.c did not compile/s);
});

testWith('tmux')('stress keeps its counterexample', async () => {
  const files = { 'a.sh': NOISY, 'ref.sh': 'seq 50\n' };
  const { until } = await start(files, "stress a.sh --reference ref.sh --input 'n:1..9'");
  expect(await until(WAITING)).toMatch(/WA +Counterexample.*Input.*Expected.*Output.*a\.sh fails on/s);
});

testWith('tmux')('verify keeps its first error', async () => {
  const wrong = [1, 2, 3, 4, 5].map((number) => [`solutions/accepted/w${number}.sh`, `echo x${number}\n`]);
  const problem = { 'judgekit.yaml': 'reference: ref.sh\n', 'ref.sh': RIGHT_SUM, 'tests/1.in': '1 2\n' };
  const { until } = await start({ ...problem, ...Object.fromEntries(wrong) }, 'verify');
  expect(await until(WAITING)).toMatch(/^error .*w1\.sh.*FAIL/ms);
});

testWith('tmux')('run gives the typed input again', async () => {
  const { until, save, type } = await start({ 'a.sh': `echo Terms; ${RIGHT_SUM}` }, 'run a.sh');
  await until('Terms');
  await type('20 3', 'Enter');
  await until(/^23\n.*Watching/ms);
  save('a.sh', 'read a b; echo $((a * b)); read c; echo "then $c"\n');
  await until(/^60$/m);
  await type('7', 'Enter');
  await until(/then 7\n.*Watching/s);
});
