import { describe, expect, onTestFinished, vi } from 'vitest';
import { runStress } from '../../jobs/stress/job.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { FILES, generator, LIST, stress, summer, test } from './support.ts';

const VALIDATOR = `#include <stdio.h>
int main(void) {
  int n, x, count = 0;
  if (scanf("%d", &n) != 1) return 1;
  while (scanf("%d", &x) == 1) count++;
  return n >= 2 && count == n ? 42 : 43;
}`;

describe("an outside generator's input shrinks", () => {
  const files = { ...FILES, 'gen.c': generator(), 'val.c': VALIDATOR };
  const shrunk = async (...args: string[]) =>
    (await stress(makeFolder(files), '--generator', 'gen.c', ...args)).report;

  test('through the description', async () => {
    expect((await shrunk('--input', LIST)).counterexample.input).toBe('1\n50\n');
  });

  test('by its drawn arguments', async () => {
    expect((await shrunk('--generator-args', '{seed} {3..500}')).counterexample.input).toMatch(
      /^3\n\d+ \d+ \d+\n$/,
    );
  });

  test('by its tokens, under a validator', async () => {
    expect((await shrunk('--validator', 'val.c')).counterexample.input).toMatch(/^2\n(0 50|50 0)\n$/);
  });

  test('to another of its own inputs, where nothing else is known', async () => {
    const { counterexample, notices } = await shrunk();
    expect(counterexample.input).toMatch(/^10\n(\d+\s){10}$/);
    expect(notices).toEqual([expect.stringContaining('describe them with --input')]);
  });
});

test("a module's input shrinks by its structure", async () => {
  const module = `export default (draw) => {
    const n = draw.size(2, 500);
    return n.value + '\\n' + draw.list(n, () => 2 * draw.integer(1, 1e6) + 1).join(' ') + '\\n';
  };`;
  const { report } = await stress(makeFolder({ ...FILES, 'gen.ts': module }), '--generator', 'gen.ts');
  expect(report.counterexample.input).toMatch(/^2\n(3 51|51 3)\n$/);
});

describe('--from', () => {
  const values = Array.from({ length: 200_000 }, (_, index) => (index === 123_456 ? 999 : index % 50));
  const big = `200000\n${values.join(' ')}\n`;
  const wide = 'n:1..2e5; a[n]:-1e9..1e9';

  test('shrinks 200,000 numbers, however the files were saved', async () => {
    const saved = (text: string) => `\uFEFF${text.trimEnd().replaceAll('\n', ' \r\n')}`;
    const cwd = makeFolder({
      ...FILES,
      'big 题.txt': saved(big),
      'form.txt': saved(wide.replace('; ', '\n')),
    });
    const { report } = await stress(cwd, '--input', '@form.txt', '--from', 'big 题.txt');
    expect(report.counterexample).toMatchObject({ input: '1\n50\n', isFullyShrunk: true });
  });

  test('shrinks a crash on an input that is too large for the reference', async () => {
    const cwd = makeFolder({
      'sol.c': summer('if (most >= 50) abort();'),
      'ref.c': summer('if (n > 300) spin();'),
      'big.txt': `2000\n${values.slice(122_000, 124_000).join(' ')}\n`,
    });
    // Shrinking has a budget of seconds, which this clock never uses up. The reference's limit is one of CPU time.
    const now = performance.now.bind(performance);
    const startMs = now();
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => startMs + (now() - startMs) / 100);
    onTestFinished(() => clock.mockRestore());

    const report = await runStress(
      {
        problem: cwd,
        solution: `${cwd}/sol.c`,
        reference: `${cwd}/ref.c`,
        input: wide,
        from: `${cwd}/big.txt`,
      },
      { signal: new AbortController().signal, emit: () => {} },
    );
    expect(report).toMatchObject({ counterexample: { verdict: 'RE', input: '1\n50\n', expected: '50\n' } });
  });

  test('searches smaller inputs where the reference cannot answer a wrong one', async () => {
    const reference = `export default (input) => {
      const [n, ...values] = input.trim().split(/\\s+/).map(Number);
      if (n > 30000) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15000);
      return values.reduce((sum, value) => sum + value) + '\\n';
    };`;
    const cwd = makeFolder({ ...FILES, 'ref.js': reference, 'big.txt': big });
    const { report } = await stress(cwd, '--reference', 'ref.js', '--input', wide, '--from', 'big.txt');
    expect(report).toMatchObject({
      counterexample: { input: '1\n50\n' },
      notices: [expect.stringContaining('searched instead')],
    });
  });

  test('says when the input passes, is invalid, or cannot be shrunk', async () => {
    const cwd = makeFolder({
      ...FILES,
      'good.txt': '1\n1\n',
      'bad.txt': '2\n1 x\n',
      'fails.txt': '2\n1 70\n',
    });
    expect(await stress(cwd, '--input', LIST, '--from', 'good.txt')).toMatchObject({
      exitCode: 0,
      report: { runs: 1 },
    });
    expect((await stress(cwd, '--input', LIST, '--from', 'bad.txt')).report.error).toMatch(
      /bad.txt is not a valid input.*line 2/,
    );
    expect((await stress(cwd, '--from', 'fails.txt')).report).toMatchObject({
      counterexample: { input: '2\n1 70\n', isFullyShrunk: false },
      notices: [expect.stringContaining('was not shrunk')],
    });
  });
});

test('the verdict is kept, though a smaller input fails in another way', async () => {
  const cwd = makeFolder({
    ...FILES,
    'sol.c': summer('if (n >= 3) abort(); sum++;'),
    'five.txt': '5\n1 2 3 4 5\n',
  });
  const { report } = await stress(cwd, '--input', LIST, '--from', 'five.txt');
  expect(report.counterexample).toMatchObject({ verdict: 'RE', input: '3\n0 0 0\n' });
});

test('a hang is shrunk under a short limit, and reported under the real one', async () => {
  const cwd = makeFolder({ ...FILES, 'sol.c': summer('if (n >= 3) spin();') });
  const { report } = await stress(cwd, '--input', 'n:1..99; a[n]:0..9', '-t', '400ms');
  expect(report.counterexample).toMatchObject({
    verdict: 'TLE',
    input: '3\n0 0 0\n',
    message: expect.stringContaining('400 ms'),
  });
});

test('slowness is not shrunk to an input that is in time', async () => {
  const cwd = makeFolder({
    ...FILES,
    'sol.c': summer('while (n > 2 && clock() < (n > 3 ? 2 : 0.35) * CLOCKS_PER_SEC);'),
    'in.txt': '4\n0 0 0 0\n',
  });
  const { report } = await stress(cwd, '--input', 'n:1..4; a[n]:0..0', '-t', '500ms', '--from', 'in.txt');
  expect(report.counterexample).toMatchObject({ verdict: 'TLE', input: '4\n0 0 0 0\n', flaky: null });
});

test('a solution that fails only sometimes is reported as such', async () => {
  const coin =
    'struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); srand(now.tv_nsec); if (most >= 5 && rand() % 4 == 0) sum++;';
  const { report, exitCode } = await stress(
    makeFolder({ ...FILES, 'sol.c': summer(coin) }),
    '--input',
    'n:1..9; a[n]:0..9',
  );
  const { flaky, expected, actual } = report.counterexample;
  expect(exitCode).toBe(1);
  expect(flaky.failures).toBeLessThan(flaky.runs);
  expect(Number(actual)).toBe(Number(expected) + 1);
});

test('an interrupt during shrinking gives the best so far, and saves it', async () => {
  const cwd = makeFolder({ ...FILES, 'in.txt': `400\n${'77 '.repeat(399)}77\n` });
  const controller = new AbortController();
  const report = await runStress(
    { problem: cwd, solution: `${cwd}/sol.c`, reference: `${cwd}/ref.c`, input: LIST, from: `${cwd}/in.txt` },
    {
      signal: controller.signal,
      emit: (event) => event.type === 'shrinking' && event.runs === 2 && controller.abort(),
    },
  );
  expect(report).toMatchObject({
    interrupted: true,
    counterexample: {
      input: `100\n${'77 '.repeat(99)}77\n`,
      expected: '7700\n',
      actual: '7701\n',
      isFullyShrunk: false,
    },
  });
  expect((await judgekitJson(['test', 'sol.c'], { cwd })).report.solutions[0].cases).toMatchObject([
    { verdict: 'WA' },
  ]);
});
