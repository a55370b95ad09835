import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import { JUDGEKIT, timeOnceMs } from './measure.ts';

export function hasGnuTime(): boolean {
  return spawnSync('time', ['-q', 'true']).status === 0;
}

/** Times one run. The CPU time includes child processes, and the peak memory is that of the largest process. */
export function measure(title: string, cwd: string, words: readonly string[], exitCode = 0): void {
  const path = `${cwd}.time`;
  const timed = ['time', '-q', '-o', path, '-f', '%U %S %M', ...words];
  const wallMs = timeOnceMs({ name: title, words: timed, exitCode }, cwd);
  const [userSeconds = 0, systemSeconds = 0, peakKb = 0] = readFileSync(path, 'utf8').split(' ').map(Number);
  const cell = (value: number): string => value.toFixed(0).padStart(8);
  const cpuMs = (userSeconds + systemSeconds) * 1000;
  console.log(`  ${title.padEnd(54)}${cell(wallMs)} ms${cell(cpuMs)} ms CPU${cell(peakKb / 1024)} MB`);
}

export function command(line: string): string[] {
  return [...JUDGEKIT, ...line.split(' ')];
}

export function library(call: string): string[] {
  const entry = JSON.stringify(join(PACKAGE_FOLDER, 'dist', 'library.cjs'));
  return [
    process.execPath,
    '-e',
    `require(${entry}).${call}.then(({ ok }) => process.exit(ok === false ? 1 : 0))`,
  ];
}
