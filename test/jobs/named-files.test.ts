import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const READS = 'freopen("s.in", "r", stdin);';
const BOTH = `${READS} freopen("s.out", "w", stdout);`;
const multiply = (factor: number, opening = BOTH) =>
  `#include <stdio.h>\nint main(int argc, char **argv) { int n = 0; ${opening} scanf("%d", &n); printf("%d\\n", n * ${factor}); }\n`;
const PROGRAMS = { 'sol.c': multiply(2), 'wrong.c': multiply(3), 'ref.c': multiply(2) };
const SEARCH = '--input n:1..9 --runs 5';
const run = (cwd: string, line: string) => judgekitJson(line.split(' '), { cwd });

testWith('gcc')('the hint gives the flag, which judges the files and is replayed', async () => {
  const cwd = makeFolder({ ...PROGRAMS, '1.in': '2\n', '1.out': '4\n' });
  const firstCase = async (line: string) => (await run(cwd, line)).report.solutions[0].cases[0];

  expect((await firstCase('test sol.c')).message).toContain('--files s.in,s.out');
  expect((await firstCase('test sol.c --files s.in,s.out')).verdict).toBe('AC');
  expect((await firstCase('test wrong.c --files s.in,s.out')).detail.replay).toContain('--files s.in,s.out');
});

testWith('gcc')('with --files, a reference uses the files or its streams', async () => {
  const cwd = makeFolder({ ...PROGRAMS, 'brute.c': multiply(2, '') });
  for (const reference of ['ref.c', 'brute.c']) {
    const flags = `--reference ${reference} ${SEARCH} --files s.in,s.out`;
    expect((await run(cwd, `stress sol.c ${flags}`)).exitCode).toBe(0);
    expect((await run(cwd, `stress wrong.c ${flags}`)).report.counterexample.expected).toBe('2\n');
  }
});

testWith('gcc')('a reference that lacks its files passes nothing and blames nobody', async () => {
  const cwd = makeFolder({
    ...PROGRAMS,
    'plain.c': multiply(2, ''),
    'reads.c': multiply(2, READS),
    'reads-wrong.c': multiply(3, READS),
    'writes.c': multiply(2, 'stdout = fopen("s.out", "w");'),
  });
  for (const [solution, reference, names] of [
    ['wrong.c', 'ref.c', 's.in,s.out'],
    ['plain.c', 'ref.c', 's.in,s.out'],
    ['reads-wrong.c', 'reads.c', 's.in,-'],
    ['plain.c', 'writes.c', '-,s.out'],
  ]) {
    const { report, exitCode } = await run(cwd, `stress ${solution} --reference ${reference} ${SEARCH}`);
    expect([exitCode, report.error]).toEqual([2, expect.stringContaining(`--files ${names}`)]);
  }
  expect(existsSync(join(cwd, 'test'))).toBe(false);
});

testWith('gcc')('a call of freopen that is not reached does no harm', async () => {
  const cwd = makeFolder({ 'sol.c': multiply(2, ''), 'ref.c': multiply(2, `if (argc > 1) { ${BOTH} }`) });
  expect((await run(cwd, `stress sol.c --reference ref.c ${SEARCH}`)).exitCode).toBe(0);
});

test.each(['test quiet.sh', 'stress quiet.sh --runs 5', 'verify'])(
  'a reference that never prints has checked nothing: %s',
  async (line) => {
    const quiet = '#!/bin/sh\n';
    const cwd = makeFolder({
      'judgekit.yaml': 'reference: ref.sh\ninput: n:1..9\ngroups: { all: { count: 3 } }\n',
      ...{ 'ref.sh': quiet, 'quiet.sh': quiet, 'solutions/accepted/a.sh': quiet },
    });
    // The second run takes its answers from the cache.
    for (const { report } of [await run(cwd, line), await run(cwd, line)])
      expect([report.ok, JSON.stringify(report)]).toEqual([
        false,
        expect.stringContaining('printed nothing'),
      ]);
  },
);

test.each(['a.in', 'a,b,c', '../a.in,a.out', 'a,a', 'a.in,'])('--files %s is refused', async (names) => {
  const cwd = makeFolder({ 'sol.sh': '', '1.in': '', '1.out': '' });
  expect((await run(cwd, `test sol.sh --files ${names}`)).report.error).toContain('--files sum.in,sum.out');
});
