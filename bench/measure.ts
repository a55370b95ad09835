import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { PACKAGE_FOLDER } from '../model/locations.ts';

export const JUDGEKIT: readonly string[] = [process.execPath, join(PACKAGE_FOLDER, 'dist', 'judgekit.cjs')];

export interface Contender {
  readonly name: string;
  /** The command. If its program is not on PATH, the contender is skipped and the results say so. */
  readonly words: readonly string[];
  /** Any other exit code stops the benchmark, so that a failure is never timed. Defaults to 0. */
  readonly exitCode?: number;
  /** Runs before each timing, and is not timed. */
  readonly prepare?: () => void;
}

/** What each file of `bench/suites/` exports. It works in `folder`, which is removed afterwards. */
export type Suite = (folder: string) => Promise<void>;

export function writeFiles(parent: string, files: Readonly<Record<string, string>>): string {
  const folder = mkdtempSync(join(parent, 'files-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? Number.NaN;
}

export function timeOnceMs({ name, words, exitCode = 0, prepare }: Contender, cwd: string): number {
  prepare?.();
  const [program = '', ...args] = words;
  const startMs = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, maxBuffer: 2 ** 30 });
  const elapsedMs = performance.now() - startMs;
  if (status !== exitCode) {
    throw new Error(
      `${name} exited with ${status}:\n${String(stdout).slice(-2000)}${String(stderr).slice(-2000)}`,
    );
  }
  return elapsedMs;
}

/** Times the contenders in turn, after one warm-up of the first, and prints each median as a multiple of the first's. */
export function race(
  title: string,
  cwd: string,
  contenders: readonly Contender[],
  rounds = 5,
): Map<string, number> {
  const present = contenders.filter(({ words }) => which.sync(words[0] ?? '', { nothrow: true }) !== null);
  if (present[0] !== undefined) timeOnceMs(present[0], cwd);
  const samples = Array.from({ length: rounds }, () =>
    present.map((contender) => timeOnceMs(contender, cwd)),
  );
  const mediansMs = new Map(
    present.map(({ name }, index) => [name, median(samples.map((row) => row[index] ?? 0))]),
  );
  const [firstMs = Number.NaN] = mediansMs.values();
  console.log(`\n${title}`);
  for (const { name } of contenders) {
    const ms = mediansMs.get(name);
    const figures =
      ms === undefined ? 'not on PATH' : `${ms.toFixed(0).padStart(7)} ms  ${(ms / firstMs).toFixed(2)}x`;
    console.log(`  ${name.padEnd(40)}${figures}`);
  }
  return mediansMs;
}
