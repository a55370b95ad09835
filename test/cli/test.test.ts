import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE, judgekit, judgekitJson } from '../support/judgekit.ts';

const SUM = 'read a b; echo $((a + b))';
const sums = (count: number, prefix = 'test/') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      [`${prefix}${i + 1}.in`, `${i + 1} 1\n`],
      [`${prefix}${i + 1}.out`, `${i + 2}\n`],
    ]).flat(),
  );
const verdictsOf = ({ cases }) => cases.map(({ name, verdict }) => `${name} ${verdict}`);

describe('judgekit test', () => {
  test('reports in case order at any number of jobs', async () => {
    for (const jobs of ['1', '5']) {
      // With several jobs, the first case ends only once the third has started.
      const wait = jobs === '1' ? '' : '[ $a = 1 ] && until rm $MARK 2>/dev/null; do sleep 0.01; done;';
      const cwd = makeFolder({
        ...sums(12),
        'sol.sh': `MARK=${makeFolder()}/mark; read a b; ${wait} [ $a = 3 ] && : >$MARK && exit 1; [ $a = 10 ] || echo $((a + b))`,
      });
      const args = ['test', 'sol.sh', '-j', jobs, '--no-confine'];
      const { report, exitCode } = await judgekitJson(args, { cwd });
      expect([exitCode, report.ok, report.solutions[0].verdict]).toEqual([1, false, 'RE']);
      expect(verdictsOf(report.solutions[0])).toEqual(
        Array.from({ length: 12 }, (_, i) => `test/${i + 1} ${{ 2: 'RE', 9: 'WA' }[i] ?? 'AC'}`),
      );
      const fast = await judgekitJson([...args, '--fail-fast'], { cwd });
      expect(verdictsOf(fast.report.solutions[0])).toEqual(['test/1 AC', 'test/2 AC', 'test/3 RE']);
    }
  });

  test('judges a source, an executable and a command under an awkward path', async () => {
    const name = "it's a (test) 题";
    const cwd = join(
      makeFolder({ ...sums(2, `${name}/`), [`${name}/a $b.sh`]: SUM, [`${name}/run`]: `#!/bin/sh\n${SUM}` }),
      name,
    );
    const { report, exitCode } = await judgekitJson(['test', 'a $b.sh', 'run', '-c', "sh 'a $b.sh'"], {
      cwd,
    });
    expect(report.solutions.map(verdictsOf)).toEqual(Array(3).fill(['1 AC', '2 AC']));
    expect(exitCode).toBe(0);
  });

  test('expands patterns, and goes on after a solution that does not compile', async () => {
    const cwd = makeFolder({ ...sums(2), 's/a.js': 'not ( javascript', 's/b.js': 'console.log(2)' });
    const { report } = await judgekitJson(['test', 's/*.js'], { cwd });
    expect(report.solutions.map(({ name, verdict }) => [name, verdict])).toEqual([
      [join('s', 'a.js'), 'CE'],
      [join('s', 'b.js'), 'WA'],
    ]);
  });

  test.each([
    [['-d', "my 'cases'", '-e', '1e-3', '-t', '1500ms', '--memory-limit', '0.5GB']],
    [['-p', 'pca-first', '--seed', '-a b', '--group', 'tiny', '--count', '300', '--case', 'tiny/299']],
  ])('gives a command that runs the failed case again, for %j', async (flags) => {
    const cwd = makeFolder({
      ...sums(2, "my 'cases'/"),
      'sol.sh': 'echo 2',
      'bin/judgekit': `#!/bin/sh\nexec "${process.execPath}" "${EXECUTABLE}" "$@"`,
    });
    const { report } = await judgekitJson(['test', 'sol.sh', ...flags], { cwd });
    const { name, detail } = report.solutions[0].cases.find(({ verdict }) => verdict === 'WA');
    const { stdout } = await execa('sh', ['-c', `${detail.replay} --json`], {
      cwd,
      reject: false,
      env: { PATH: join(cwd, 'bin') + delimiter + process.env.PATH },
    });
    const again = JSON.parse(stdout);
    expect(again.limits).toEqual(report.limits);
    expect(again.solutions[0].cases).toMatchObject([
      { name, verdict: 'WA', detail: { input: detail.input } },
    ]);
  });

  test('without CPU time, holds wall time to the limit and says so', async () => {
    const cwd = makeFolder({ ...sums(1), 'sol.sh': `sleep 0.6; ${SUM}` });
    const { report } = await judgekitJson(['test', 'sol.sh', '-t', '200ms'], {
      cwd,
      env: { JUDGEKIT_LAUNCHER: 'portable' },
    });
    expect(report.solutions[0].cases).toMatchObject([{ verdict: 'TLE', cpuMs: null, peakBytes: null }]);
    expect(report.notices.join(' ')).toMatch(/wall time was held.*memory limit.*not confined/);
  });

  test.each([
    [['sol.sh', '-p', 'pca-frist'], /pca-frist.*pca-first/s],
    [['sol.sh', '--time-limt', '1'], /time-limt/],
    [['sol.sh', '-t', '2 hours'], /--time-limit.*500ms/s],
    [['sol.sh', '--memory-limit', '1XB'], /--memory-limit.*256MB/s],
    [['sol.sh', '--tolerance', '1e6'], /1e-6/],
    [['sol.sh', '-j', '0'], /--jobs/],
    [['sol.sh', '--shard', '3/2'], /--shard/],
    [['sol.sh', '--checker', 'nothing.cpp'], /nothing\.cpp/],
    [['missing.cpp'], /missing\.cpp: no such file/],
    [['-c', 'no-such-program'], /no-such-program/],
    [['--checker', 'sol.sh'], /No solution/],
    [['sol.sh', '-d', 'empty'], /No cases.*empty/s],
  ])('refuses %j with the cause', async (args, message) => {
    const cwd = makeFolder({ ...sums(1), 'sol.sh': SUM, 'empty/.DS_Store': '' });
    const { stderr, exitCode } = await judgekit(['test', ...args], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect((await judgekitJson(['test', ...args], { cwd })).report).toEqual({
      schema: 1,
      ok: false,
      error: expect.stringMatching(message),
    });
  });
});
