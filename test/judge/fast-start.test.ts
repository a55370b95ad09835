import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

// Only a warm start has a frame above the script's.
const OPENING = 'import sys\nis_warm = sys._getframe().f_back is not None\nn = int(input())\n';
const CASES = Object.fromEntries(
  [1, 2, 3, 4, 5, 6].flatMap((n) => [
    [`${n}.in`, `${n}\n`],
    [`${n}.out`, `${n}\n`],
  ]),
);

async function judge(body: string, flags: string[]) {
  const cwd = makeFolder({ ...CASES, 'sol.py': OPENING + body });
  const { report } = await judgekitJson(['test', 'sol.py', ...flags], { cwd });
  return report.solutions[0].cases.map(({ verdict, warm }) => (warm ? `warm ${verdict}` : verdict));
}

describe.runIf(process.platform === 'linux')('a fast start', () => {
  const test = testWith('python3');

  test('serves all cases of a sound solution but the first', async () => {
    expect(await judge('print(n)', ['-j', '1'])).toEqual(['AC', ...Array(5).fill('warm AC')]);
    expect(await judge('print(n)', ['--cold'])).toEqual(Array(6).fill('AC'));
  });

  test('gives no failure, and none of a case that follows a costly one', async () => {
    const body = 'import time\nwhile time.process_time() < 0.1: pass\nprint(0 if n == 3 else n)';
    expect(await judge(body, ['-j', '1'])).toEqual(['AC', 'warm AC', 'WA', 'AC', 'warm AC', 'warm AC']);
  });

  test('never fails what a plain start passes', async () => {
    expect(await judge('print(0 if is_warm else n)', ['-j', '2'])).toEqual(Array(6).fill('AC'));
  });

  test.each(['1', '4'])('never passes what a plain start fails, on %s slots', async (slots) => {
    const body = 'import time\nif not is_warm: time.sleep(0.1)\nprint(n if is_warm else 0)';
    expect(await judge(body, ['-j', slots])).toEqual(Array(6).fill('WA'));

    const cwd = makeFolder({ ...CASES, 'sol.py': OPENING + body });
    expect((await judgekit(['test', 'sol.py', '-j', slots], { cwd })).stdout).not.toMatch(/\bAC\b/);
  });

  const LATE = 'print(0 if n == (5 if is_warm else 3) else n)';

  test('loses its earlier passes to a late disagreement', async () => {
    expect(await judge(LATE, ['-j', '1'])).toEqual(['AC', 'AC', 'WA', 'AC', 'AC', 'AC']);
    expect(await judge(LATE, ['-j', '1', '--fail-fast'])).toEqual(['AC', 'AC', 'WA']);
  });

  test('is checked in stress', async () => {
    const cwd = makeFolder({ 'sol.py': `${OPENING}print(n if is_warm else 0)`, 'ref.sh': 'cat' });
    const args = ['stress', 'sol.py', '--reference', 'ref.sh', '--input', 'n:1..9', '--runs', '10'];
    expect((await judgekitJson(args, { cwd })).report.counterexample).toMatchObject({ verdict: 'WA' });
  });

  test('does not lead the shrinker to an input that a plain start passes', async () => {
    const cwd = makeFolder({
      'sol.py': `${OPENING}print(0 if is_warm or n >= 40 else n)`,
      'ref.sh': 'cat',
      'big.txt': '900\n',
    });
    const args = ['stress', 'sol.py', '--reference', 'ref.sh', '--input', 'n:1..999', '--from', 'big.txt'];
    expect((await judgekitJson(args, { cwd })).report.counterexample).toMatchObject({ input: '40\n' });
  });

  test('leaves an interrupted shrinker with an input that a plain start fails', async () => {
    // Fast starts lead it below 40, where the solution then waits for the interrupt.
    const cwd = makeFolder({ 'ref.sh': 'cat', 'big.txt': '90\n' });
    const [seen, waiting] = ['seen', 'waiting'].map((name) => JSON.stringify(join(cwd, name)));
    const source = `${OPENING}import os, time
if os.path.exists(${seen}): open(${waiting}, 'w'); time.sleep(15)
if is_warm and n < 40: open(${seen}, 'w')
print(0 if is_warm or n >= 40 else n)`;
    const solution = join(makeFolder({ 'sol.py': source }), 'sol.py');
    const args = ['stress', solution, '--reference', 'ref.sh', '--input', 'n:10..99', '--from', 'big.txt'];
    const run = judgekit([...args, '--no-confine', '--json'], { cwd });
    await expect.poll(() => existsSync(join(cwd, 'waiting')), { timeout: 60_000 }).toBe(true);
    run.kill('SIGINT');

    expect(Number(JSON.parse(String((await run).stdout)).counterexample.input)).toBeGreaterThanOrEqual(40);
  });

  test('is checked in verify, where a failure is expected too', async () => {
    const cwd = makeFolder({
      'problem.yaml': 'name: Echo\n',
      ...Object.fromEntries(
        Object.entries(CASES).map(([name, text]) => [`data/secret/${name.replace('out', 'ans')}`, text]),
      ),
      'submissions/accepted/broken.py': `${OPENING}print(n if is_warm else 0)`,
      'submissions/wrong_answer/sound.py': `${OPENING}print(0 if is_warm else n)`,
    });
    const { report } = await judgekitJson(['verify', '-t', '5s', '--language', 'python'], { cwd });
    expect(report.solutions.map(({ verdict }) => verdict)).toEqual(['WA', 'AC']);
  });
});
