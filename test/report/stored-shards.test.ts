import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderCsv } from '../../report/csv.ts';
import { explain } from '../../report/flagged.ts';
import { renderJunit } from '../../report/junit.ts';
import { mergeShards } from '../../report/merge/job.ts';
import { damaged, expectReadOrRefused } from '../support/damage.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { pairs } from '../support/packages.ts';
import { testWith } from '../support/toolchains.ts';

const FILES = {
  'a.py': '# competitive-verifier: PROBLEM one\nprint(1 if int(input()) < 2 else 0)\n',
  'problems/one/judgekit.yaml': 'reference: sol.sh\ninput: n:1..1\n',
  'problems/one/sol.sh': 'echo 1\n',
  ...pairs('out', 'problems/one/tests/1'),
};

testWith('python3').each([
  'verify -p problems --runs 0',
  'mutate a.py -p problems/one --runs 1',
  'test a.py -p problems',
])('a shard of `%s`, damaged, is merged and shown, or refused', async (command) => {
  const cwd = makeFolder(FILES);
  const path = join(cwd, 'shard.json');
  await judgekit([...command.split(' '), '--shard', '1/1', '--json-file', path], { cwd });

  // Measured times would move the slips from run to run.
  const steady = (key: string, value: unknown) =>
    /(Ms|Bytes)$/.test(key) && typeof value === 'number' ? 10 : value;
  const whole = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), steady);
  await expectReadOrRefused(damaged(whole), (text) => {
    writeFileSync(path, text);
    const merged = mergeShards([path]);
    for (const render of [explain, renderCsv, renderJunit]) render(merged);
  });
});
