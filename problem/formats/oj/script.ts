import { join } from 'node:path';
import { type Limits, MEBIBYTE } from '../../../model/limits.ts';
import type { Judging } from '../../../model/problem.ts';
import { readTextFile } from '../../../model/text-file.ts';

// The script in which an export for oj states its limits and how outputs are decided.

export const OJ_SCRIPT_NAME = 'oj-test.sh';
export const OJ_MEGABYTE = 1000 * 1024;

/** oj's names for those of our comparison modes that it has. */
export const OJ_MODES = { exact: 'exact-match', tokens: 'ignore-spaces-and-newlines' } as const;

const OJ_COMMAND = new RegExp(
  String.raw`^exec oj test .* --tle (\d+(?:\.\d*)?|\.\d+) --mle (\d+) ` +
    String.raw`(?:--judge-command .*\$here/(checker\.cjs|judge\.sh)|--compare-mode (${Object.values(OJ_MODES).join('|')}) )`,
  'm',
);

export interface OjScript {
  readonly limits: Partial<Limits>;
  readonly judging: Partial<Judging>;
  /** The file that the script gives oj as its judge, if any. */
  readonly judgeName?: string;
}

/** Null for a script of that name that `export` did not write. */
export function readOjScript(folder: string): OjScript | null {
  const match = OJ_COMMAND.exec(readTextFile(join(folder, OJ_SCRIPT_NAME)));
  if (match === null) return null;

  const [, seconds, megabytes, judgeName, ojMode] = match;
  const limits = {
    cpuMs: Math.round(Number(seconds) * 1000),
    // The export rounded up to oj's megabytes, which are a little smaller than ours.
    memoryBytes: Math.floor((Number(megabytes) * OJ_MEGABYTE) / MEBIBYTE) * MEBIBYTE,
  };
  if (judgeName === undefined) {
    const mode = ojMode === OJ_MODES.exact ? 'exact' : 'tokens';
    return { limits, judging: { comparison: { rules: 'judgekit', mode } } };
  }

  // judge.sh only adapts checker/, which is a Kattis validator, to oj's arguments.
  const [name, protocol] =
    judgeName === 'judge.sh' ? (['checker', 'kattis'] as const) : ([judgeName, 'testlib'] as const);
  return {
    limits,
    judging: { checkers: [{ source: { kind: 'path', path: join(folder, name) }, protocol }] },
    judgeName,
  };
}
