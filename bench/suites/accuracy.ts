import { execFileSync, spawnSync } from 'node:child_process';
import { MEBIBYTE } from '../../model/limits.ts';
import type { TestReport } from '../../model/report.ts';
import { JUDGEKIT, median, writeFiles } from '../measure.ts';
import { pythonPath } from '../programs.ts';

const ROUNDS = 9;

const FILES = {
  'work.c':
    '#include <stdio.h>\nunsigned a[1 << 23];\nint main(void) { unsigned x = 1; for (long i = 0; i < 800000000; i++) a[i & ((1 << 23) - 1)] += x = x * 5 + 1; printf("%d\\n", a[x & 7] * 0); }\n',
  'work.py': 'import numpy\nprint(0 * sum(i * i for i in range(6_000_000)) * len(numpy.ones(4_000_000)))\n',
  'flood.c':
    '#include <stdio.h>\nint main(void) { for (int i = 0; i < 25000000; i++) { fputs("123456789 ", stdout); fputs("123456789 ", stderr); } }\n',
  '1.in': '',
  '1.out': '0\n',
};

interface Figures {
  readonly cpuMs: number;
  readonly peakBytes: number;
}

function gnuTime(words: readonly string[], cwd: string): Figures {
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
  const { stderr } = spawnSync('time', ['-f', '%U %S %M', ...words], { cwd, env, encoding: 'utf8' });
  const [user = Number.NaN, system = 0, kibibytes = 0] = (stderr.trim().split('\n').at(-1) ?? '')
    .split(' ')
    .map(Number);
  return { cpuMs: (user + system) * 1000, peakBytes: kibibytes * 1024 };
}

function reported(solution: string, cwd: string): Figures {
  const json = execFileSync(process.execPath, [...JUDGEKIT.slice(1), 'test', solution, '--json'], {
    cwd,
    encoding: 'utf8',
  });
  const result = (JSON.parse(json) as TestReport).solutions[0]?.cases[0];
  return { cpuMs: result?.cpuMs ?? Number.NaN, peakBytes: result?.peakBytes ?? Number.NaN };
}

function describe(runs: readonly Figures[]): string {
  return `${median(runs.map(({ cpuMs }) => cpuMs)).toFixed(0)} ms, ${(median(runs.map(({ peakBytes }) => peakBytes)) / MEBIBYTE).toFixed(1)} MB`;
}

export default async function suite(folder: string): Promise<void> {
  const cwd = writeFiles(folder, FILES);
  execFileSync('gcc', ['-O2', '-o', 'work', 'work.c'], { cwd });
  const programs = { './work': ['./work'], 'work.py': [pythonPath(), 'work.py'] };
  for (const [solution, words] of Object.entries(programs)) {
    const pairs = Array.from(
      { length: ROUNDS },
      () => [reported(solution, cwd), gnuTime(words, cwd)] as const,
    );
    console.log(
      `${solution}: judgekit ${describe(pairs.map(([ours]) => ours))}; GNU time ${describe(pairs.map(([, theirs]) => theirs))}`,
    );
  }
  const { peakBytes } = gnuTime([...JUDGEKIT, 'test', 'flood.c'], cwd);
  console.log(
    `The harness under 250 MB of wrong output and as much stderr: ${(peakBytes / MEBIBYTE).toFixed(0)} MB`,
  );
}
