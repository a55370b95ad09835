import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StressReport } from '../model/report.ts';
import { JUDGEKIT } from './measure.ts';

/** Builds `./NAME` in the folder, and gives that path. */
export function compileC(folder: string, name: string, source: string): string {
  writeFileSync(join(folder, `${name}.c`), source);
  execFileSync('gcc', ['-O2', '-static', '-w', `${name}.c`, '-o', name, '-lm'], { cwd: folder });
  return `./${name}`;
}

/** The same for C++, as a contestant builds it. The source stays beside it as `NAME.cpp`. */
export function compileCpp(folder: string, name: string, source: string): string {
  writeFileSync(join(folder, `${name}.cpp`), source);
  execFileSync('g++', ['-O2', '-w', `${name}.cpp`, '-o', name], { cwd: folder });
  return `./${name}`;
}

export function stressReport(cwd: string, args: readonly string[]): StressReport {
  const words = [...JUDGEKIT.slice(1), 'stress', ...args, '--json'];
  const { stdout, status } = spawnSync(process.execPath, words, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0 && status !== 1) throw new Error(`judgekit stress exited with ${status}:\n${stdout}`);
  return JSON.parse(stdout);
}
