import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';

const GROUPS = ['group1', 'group2', 'group3', 'group4', 'group5'];

/** How often the interactor ran, for a solution that fails the one case of each group. */
async function countRuns(flags: string[]) {
  const cases = GROUPS.flatMap((group) => [
    [`p/${group}/1.in`, '1\n'],
    [`p/${group}/1.out`, '\n'],
  ]);
  const cwd = makeFolder({ ...Object.fromEntries(cases), 'sol.sh': 'read x\n' });
  const log = join(cwd, 'runs.txt');
  const tools = makeFolder({ 'ask.sh': `echo run >> '${log}'\necho 1\nexit 1\n` });
  const interactor = ['--interactor', join(tools, 'ask.sh')];
  await judgekit(['test', 'sol.sh', '-p', 'p', ...interactor, '--no-confine', '-j', '1', ...flags], { cwd });
  return readFileSync(log, 'utf8').trim().split('\n').length;
}

test('a late group is run again for its transcript only where a report keeps it', async () => {
  expect(await countRuns([])).toBe(GROUPS.length + 3);
  for (const flags of [['--json'], ['--json-file', 'r.json'], ['--html', 'r.html']])
    expect(await countRuns(flags)).toBe(2 * GROUPS.length);
});
