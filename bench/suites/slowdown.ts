import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { TestReport } from '../../model/report.ts';
import { JUDGEKIT, median, writeFiles } from '../measure.ts';
import { sumCases } from '../programs.ts';

const TRIALS = 50;
const CASE_MS = 100;
const BUSY_SECONDS = 900;

/** A fixed amount of work, so that load changes its time as it would a real solution's. */
const SIEVE = `#include <stdio.h>
#include <string.h>
static volatile char composite[1 << 20];
int main(void) {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  for (int round = 0; round < ROUNDS; round++) {
    memset((void *)composite, 0, sizeof composite);
    for (int i = 2; i < 1024; i++)
      if (!composite[i]) for (int j = i * i; j < 1 << 20; j += i) composite[j] = 1;
  }
  printf("%ld\\n", a + b);
}
`;

function judge(cwd: string, ...args: string[]): TestReport {
  const [node = '', ...script] = JUDGEKIT;
  const { status, stdout } = spawnSync(node, [...script, 'test', ...args, '--json'], {
    cwd,
    encoding: 'utf8',
  });
  if (status !== 0 && status !== 1) throw new Error(`judgekit exited with ${status}: ${stdout}`);
  return JSON.parse(stdout);
}

function caseTimesMs({ solutions }: TestReport): number[] {
  return solutions.flatMap(({ cases }) => cases.map(({ cpuMs, wallMs }) => cpuMs ?? wallMs ?? 0));
}

/** Each trial makes its own baseline, under the same load. It takes a few minutes. */
export default async function suite(folder: string): Promise<void> {
  const cwd = writeFiles(folder, { 'sieve.c': SIEVE, ...sumCases(3) });
  const compile = (name: string, rounds: number): unknown =>
    execFileSync('gcc', ['-O2', `-DROUNDS=${rounds}`, '-o', name, 'sieve.c'], { cwd });
  compile('probe', 50);
  const rounds = Math.ceil((50 * CASE_MS) / Math.min(...caseTimesMs(judge(cwd, './probe'))));
  compile('same', rounds);
  compile('twice', 2 * rounds);

  const spin = `const end = Date.now() + ${BUSY_SECONDS * 1000}; while (Date.now() < end);`;
  const neighbours = Array.from({ length: availableParallelism() }, () =>
    spawn(process.execPath, ['-e', spin], { stdio: 'ignore' }),
  );
  const gate = ['--baseline', 'baseline.json', '--max-slowdown', '1.5'];
  const baselineMs: number[] = [];
  let passed = 0;
  let caught = 0;
  try {
    for (let trial = 0; trial < TRIALS; trial += 1) {
      baselineMs.push(...caseTimesMs(judge(cwd, './same', '--json-file', 'baseline.json')));
      if (judge(cwd, './same', ...gate).ok) passed += 1;
      if (judge(cwd, './twice', ...gate).changes?.some(({ kind }) => kind === 'slower')) caught += 1;
    }
  } finally {
    for (const neighbour of neighbours) neighbour.kill();
  }
  const [least, middle, most] = [Math.min(...baselineMs), median(baselineMs), Math.max(...baselineMs)].map(
    Math.round,
  );
  console.log(
    `\n--max-slowdown 1.5 with every core busy; 3 cases of ${least} to ${most} ms (median ${middle})`,
  );
  console.log(`  an unchanged solution passed      ${passed} of ${TRIALS}`);
  console.log(`  one twice as slow was caught      ${caught} of ${TRIALS}`);
}
