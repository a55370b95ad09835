import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { PACKAGE_FOLDER } from '../../model/locations.ts';

export const EXECUTABLE = join(PACKAGE_FOLDER, 'dist', 'judgekit.cjs');

/** Runs the built command. The promise is also the subprocess, and a failure does not reject it. */
export function judgekit(args: string[], options: Options = {}) {
  return execa(process.execPath, [EXECUTABLE, ...args], {
    reject: false,
    stripFinalNewline: false,
    ...options,
  });
}

export async function judgekitJson(args: string[], options: Options = {}) {
  const { stdout, stderr, exitCode } = await judgekit([...args, '--json'], options);
  if (stdout === '') throw new Error(`judgekit printed no report and exited with ${exitCode}:\n${stderr}`);
  return { report: JSON.parse(String(stdout)), exitCode };
}
