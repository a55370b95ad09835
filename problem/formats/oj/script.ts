import { join } from 'node:path';
import { type Limits, MEBIBYTE } from '../../../model/limits.ts';
import type { JudgeProgram } from '../../../model/problem.ts';
import { readTextFile } from '../../../model/text-file.ts';

// The script in which an export for oj states its limits and its checker.

export const OJ_SCRIPT_NAME = 'oj-test.sh';
export const OJ_MEGABYTE = 1000 * 1024;

const OJ_COMMAND =
  /^exec oj test .* --tle ([\d.]+) --mle (\d+) --judge-command .*\$here\/(checker\.cjs|judge\.sh)/m;

export interface OjScript {
  readonly limits: Partial<Limits>;
  readonly checker: JudgeProgram;
  /** The file that the script gives oj as its judge. */
  readonly judgeName: string;
}

/** Null for a script of that name that `export` did not write. */
export function readOjScript(folder: string): OjScript | null {
  const [, seconds, megabytes, judgeName] = OJ_COMMAND.exec(readTextFile(join(folder, OJ_SCRIPT_NAME))) ?? [];
  if (judgeName === undefined) return null;

  // judge.sh only adapts checker/, which is a Kattis validator, to oj's arguments.
  const [name, protocol] =
    judgeName === 'judge.sh' ? (['checker', 'kattis'] as const) : ([judgeName, 'testlib'] as const);
  return {
    limits: {
      cpuMs: Math.round(Number(seconds) * 1000),
      // The export rounded up to oj's megabytes, which are a little smaller than ours.
      memoryBytes: Math.floor((Number(megabytes) * OJ_MEGABYTE) / MEBIBYTE) * MEBIBYTE,
    },
    checker: { source: { kind: 'path', path: join(folder, name) }, protocol },
    judgeName,
  };
}
