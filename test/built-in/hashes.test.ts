import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { BUILT_INS } from './support/problems.ts';

// A seed must give the same bytes in every release, so a change here is a fault unless it only adds a group.
// That is why generators, guarantees and references use only + − × ÷ and the square root, which give the same bits on
// every machine.
test.each(BUILT_INS)('gen writes the pinned bytes of $name', async ({ name, folder, groups }) => {
  const out = makeFolder();
  const groupFlags = Object.keys(groups).flatMap((group) => ['--group', group]);
  const { exitCode, stderr } = await judgekit(['gen', '-p', name, '--out', out, ...groupFlags]);
  expect(exitCode, String(stderr)).toBe(0);

  const lines = Object.entries(groups).map(([group, { count }]) => {
    const files = Array.from({ length: count }, (_, index) =>
      ['in', 'out'].map((extension) => readFileSync(join(out, `${group}-${index + 1}.${extension}`))),
    );
    return `${hash('sha256', Buffer.concat(files.flat()))}  ${group}\n`;
  });
  await expect(lines.join('')).toMatchFileSnapshot(join(folder, 'hashes.txt'));
});

test.each(BUILT_INS)('$name has at least 200 cases by default', ({ groups }) => {
  const counts = Object.values(groups).map((group) => (group.default === false ? 0 : group.count));
  expect(counts.reduce((sum, count) => sum + count)).toBeGreaterThanOrEqual(200);
});
