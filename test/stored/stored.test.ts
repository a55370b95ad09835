import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgekitJson } from '../support/judgekit.ts';

const outcomeOf = ({ solutions: [{ score, cases }] }) => ({
  score,
  cases: cases.map(({ name, verdict, detail }) => [name, verdict, detail?.input.text]),
});

// Each folder holds what a released version wrote, and is never edited.
describe.each(['0.1'])('what version %s stored', (version) => {
  const cwd = join(import.meta.dirname, version);
  const stored = outcomeOf(JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')));

  test('gives the same cases and score, and serves as a baseline', async () => {
    const { report, exitCode } = await judgekitJson(
      ['test', 'unsigned.sh', '-p', 'problem', '--baseline', 'report.json'],
      { cwd },
    );
    expect([outcomeOf(report), stored.score, exitCode]).toEqual([stored, 30, 0]);
  });

  test('merges from its shards', async () => {
    const { report } = await judgekitJson(['merge', 'shard-1.json', 'shard-2.json'], { cwd });
    expect(outcomeOf(report)).toEqual(stored);
  });
});
