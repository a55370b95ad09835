import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect } from 'vitest';
import which from 'which';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { FILES, LIST, stress, summer, test } from './support.ts';

const DIGITS = 'n:1..2e5; a[n]:1..9';
/** Stands for a walk over all subsets, which is skipped where `1 << n` is not positive. */
const SHIFTING = summer('if (!(0 < (1 << n)) || n > 30) sum = (1 << n) ? -1 : -2;');
const OVERFLOWING = summer('int small = 0; for (int i = 0; i < n; i++) small += (int)a[i]; sum = small;');

describe('a reference that crashes', () => {
  const files = { 'sol.c': summer(), 'ref.c': summer('if (n > 40) raise(SIGSEGV);') };

  test('only on large inputs makes the search stay small', async () => {
    const { report, exitCode } = await stress(makeFolder(files), '--input', DIGITS, '--runs', '200');
    expect(exitCode).toBe(0);
    expect(report.runs).toBeGreaterThan(180);
    expect(report.notices).toEqual([
      expect.stringMatching(/large inputs?, so .* sizes within.*SIGSEGV/),
      expect.stringContaining('larger inputs with no answer'),
    ]);
  });

  test('on the input of --from has smaller ones searched', async () => {
    const cwd = makeFolder({ ...files, 'sol.c': FILES['sol.c'], 'big.txt': `50\n${'77 '.repeat(50)}\n` });
    const { report } = await stress(cwd, '--input', LIST, '--from', 'big.txt');
    expect(report.counterexample.input).toBe('1\n50\n');
  });
});

describe('an answer that rests on undefined behaviour', () => {
  test('is blamed on the reference, and nothing is saved', async () => {
    const cwd = makeFolder({ 'sol.c': summer(), 'ref.c': OVERFLOWING });
    const { report, exitCode } = await stress(cwd, '--input', 'n:1..5; a[n]:0..1e9');
    expect(exitCode).toBe(2);
    expect(report.error).toMatch(/reference ref.c .* at ref.c:16: .*signed overflow.*not to blame/s);
    expect(existsSync(join(cwd, 'test'))).toBe(false);
  });

  testWith('gcc', 'rustc')('is found whatever the language of the solution', async () => {
    const cwd = makeFolder({ 'sol.rs': 'fn main() { println!("4000000000"); }', 'ref.c': OVERFLOWING });
    const args = ['stress', 'sol.rs', '--reference', 'ref.c', '--input', 'n:2; a[n]:2e9'];
    expect((await judgekitJson(args, { cwd })).report.error).toContain('signed overflow');
  });

  test('is not saved with a crash of the solution', async () => {
    const cwd = makeFolder({ 'sol.c': summer('if (sum > 3e9) abort();'), 'ref.c': OVERFLOWING });
    const { report } = await stress(cwd, '--input', 'n:1..5; a[n]:0..1e9');
    expect(report.counterexample).toMatchObject({
      verdict: 'RE',
      savedPath: expect.stringContaining('stress-1.in'),
    });
    expect(['stress-1.out', 'stress-1.noanswer'].map((name) => existsSync(join(cwd, 'test', name)))).toEqual([
      false,
      true,
    ]);
    expect(report.notices).toContainEqual(expect.stringContaining('signed overflow'));
  });

  // In C++ `1 << 31` is defined, so the second range holds no undefined behaviour at all.
  testWith('g++').each([DIGITS, 'n:20..31; a[n]:1..9'])(
    'only for a large n in %s lowers the sizes',
    async (input) => {
      const cwd = makeFolder({ 'sol.c': summer(), 'ref.cpp': SHIFTING });
      const args = [
        'stress',
        'sol.c',
        '--reference',
        'ref.cpp',
        '--input',
        input,
        '--seed',
        '1',
        '--runs',
        '200',
      ];
      const { report, exitCode } = await judgekitJson(args, { cwd });
      expect(exitCode).toBe(0);
      expect(report.notices).toEqual([
        expect.stringMatching(/sizes within.*ref.cpp:16.*shift/),
        expect.stringContaining('larger inputs with no answer'),
      ]);
      expect(existsSync(join(cwd, 'test'))).toBe(false);
    },
  );

  test.each([
    ['a sum', 'volatile int total; for (int i = 0; i < n; i++) total += a[i]; sum = total;'],
    ['a least value', 'int least; for (int i = 0; i < n; i++) if (a[i] < least) least = a[i]; sum = least;'],
    ['new memory', 'volatile int *counts = malloc(40000); sum = counts[9000];'],
  ])('is found where %s was never set', async (_, twist) => {
    const cwd = makeFolder({ 'sol.c': summer('sum = 77;'), 'ref.c': summer(twist) });
    const { report, exitCode } = await stress(cwd, '--input', 'n:1..5; a[n]:1..9');
    expect(exitCode).toBe(2);
    expect(report.error).toMatch(/reference ref.c .*never set.*not to blame/s);
    expect(existsSync(join(cwd, 'test'))).toBe(false);
  });

  test('is not seen where another build gives another right answer', async () => {
    const cwd = makeFolder({
      ...FILES,
      'ref.c': summer('printf("%d ", getpid());'),
      'check.sh': '[ "$(awk \'{print $NF}\' "$2")" = "$(awk \'{print $NF}\' "$3")" ]',
    });
    const { report } = await stress(cwd, '--input', LIST, '--checker', 'check.sh');
    expect(report.counterexample.input).toBe('1\n50\n');
  });

  test('is found in an interactive problem whose checker uses the answer', async () => {
    const cwd = makeFolder({
      'sol.c': summer(),
      'ref.c': OVERFLOWING,
      'talk.sh': 'cat "$1"; read sum; echo "$sum" >"$2"',
      'check.sh': 'cmp -s "$2" "$3"',
    });
    const flags = ['--interactor', 'talk.sh', '--checker', 'check.sh'];
    const { report } = await stress(cwd, '--input', 'n:2; a[n]:2e9', ...flags);
    expect(report.error).toMatch(/reference ref.c .* at ref.c:16: .*signed overflow/s);
  });

  test('is not seen in a leak or in unsigned wrap-around', async () => {
    const ref = summer('volatile unsigned hash = 4e9; hash *= 7; char *volatile lost = malloc(9); lost = 0;');
    const { report } = await stress(makeFolder({ ...FILES, 'ref.c': ref }), '--input', LIST);
    expect(report).toMatchObject({ notices: [], counterexample: { input: '1\n50\n' } });
  });

  test('cannot be looked for without sanitizers, which is said only if something fails', async () => {
    const bin = makeFolder({
      gcc: `#!/bin/sh\ncase "$*" in *-fsanitize*) echo 'cannot find -lasan' >&2; exit 1;; esac\nexec ${which.sync('gcc')} "$@"\n`,
    });
    chmodSync(join(bin, 'gcc'), 0o755);
    const options = {
      cwd: makeFolder({ ...FILES, 'right.c': FILES['ref.c'] }),
      env: { PATH: bin + delimiter + process.env.PATH },
    };
    const run = async (name: string) =>
      (
        await judgekitJson(
          ['stress', name, '--reference', 'ref.c', '--input', LIST, '--seed', '1', '--runs', '30'],
          options,
        )
      ).report;
    expect(await run('right.c')).toMatchObject({ ok: true, notices: [] });
    expect(await run('sol.c')).toMatchObject({
      counterexample: { input: '1\n50\n' },
      notices: [expect.stringMatching(/cannot build it with sanitizers.*-lasan/)],
    });
  });
});
