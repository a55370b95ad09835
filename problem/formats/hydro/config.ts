import * as z from 'zod/mini';
import { UserError } from '../../../model/error.ts';
import { type Limits, MEBIBYTE } from '../../../model/limits.ts';
import { displayPath } from '../../../model/locations.ts';
import { readTextFile } from '../../../model/text-file.ts';
import { parseDurationMs, parseSizeBytes } from '../../../model/units.ts';
import { refuseUnknownKeys } from '../../package/folder.ts';
import { number, oneOrMany, readSettings, settings, text } from '../../yaml/settings.ts';

const SHARED_KEYS = { id: number, time: text, memory: text, score: number };
const CASE_KEYS = { ...SHARED_KEYS, input: text, output: text };
const CASE = settings(CASE_KEYS);
const SUBTASK_KEYS = {
  ...SHARED_KEYS,
  type: z.enum(['min', 'max', 'sum']),
  if: oneOrMany(number),
  cases: z.array(CASE),
};
const SUBTASK = settings(SUBTASK_KEYS);
const program = z.union([
  z.pipe(
    text,
    z.transform((file): ProgramConfig => ({ file })),
  ),
  z.object({ file: text, lang: z.optional(text) }),
]);

const CONFIG_KEYS = {
  time: text,
  memory: text,
  type: text,
  filename: text,
  checker_type: z.enum(['default', 'strict', 'testlib', 'kattis', 'hustoj', 'lemon', 'qduoj', 'syzoj']),
  checker: program,
  interactor: program,
  validator: program,
  multi_pass: number,
  user_extra_files: oneOrMany(text),
  judge_extra_files: oneOrMany(text),
  langs: oneOrMany(text),
  time_limit_rate: z.record(z.string(), number),
  memory_limit_rate: z.record(z.string(), number),
  cases: z.array(CASE),
  subtasks: z.array(SUBTASK),
};
const CONFIG = settings(CONFIG_KEYS);
/** Keys that change only what Hydro shows, or that it reads only for the types of problem that are refused. */
const IDLE_KEYS = ['detail', 'key', 'score', 'subType', 'target', 'answers', 'manager', 'num_processes'];

export interface ProgramConfig {
  readonly file: string;
  /** Hydro's code for a language, such as `cc.cc17`. */
  readonly lang?: string;
}

export type HydroConfig = z.output<typeof CONFIG>;
export type SubtaskConfig = z.output<typeof SUBTASK>;
export type CaseConfig = z.output<typeof CASE>;

/** Reads config.ini: the number of cases, then a line `input|output|seconds|score|kilobytes` for each. */
function readIniConfig(path: string): HydroConfig {
  const [count = '', ...lines] = readTextFile(path)
    .trim()
    .split(/\r\n?|\n/);
  if (!/^\d+\s*$/.test(count))
    throw new UserError(
      `${displayPath(path)}, line 1: this is not a number.`,
      'Start with the number of cases.',
    );

  const subtasks = Array.from(
    { length: Math.min(Number.parseInt(count, 10), lines.length + 1) },
    (_, index): SubtaskConfig => {
      const [input, output, seconds, score, kilobytes] = (lines[index] ?? '')
        .split('|')
        .map((field) => field.trim());
      if (score === undefined || Number.isNaN(Number(score))) {
        throw new UserError(
          `${displayPath(path)}, line ${index + 2}: this is not a case.`,
          'Write it like a1.in|a1.out|1|10.',
        );
      }

      const memory = Number(kilobytes) > 0 ? `${Math.floor(Number(kilobytes) / 1024)}m` : '256m';
      return { cases: [{ input, output }], score: Math.trunc(Number(score)), time: `${seconds}s`, memory };
    },
  );

  return { subtasks };
}

export function readHydroConfig(path: string): HydroConfig {
  if (/\.ini$/i.test(path)) return readIniConfig(path);

  const config = readSettings(path, CONFIG);
  const { cases = [], subtasks = [] } = config;
  refuseUnknownKeys(path, config, [...Object.keys(CONFIG_KEYS), ...IDLE_KEYS]);
  for (const subtask of subtasks)
    refuseUnknownKeys(path, subtask, Object.keys(SUBTASK_KEYS), ' in a subtask');
  for (const item of [...cases, ...subtasks.flatMap((subtask) => subtask.cases ?? [])])
    refuseUnknownKeys(path, item, Object.keys(CASE_KEYS), ' in a case');
  return config;
}

/**
 * Takes each limit from the first of `levels` that states it. As on Hydro, a time with no unit is in
 * milliseconds, and memory is rounded up to whole megabytes.
 */
export function readLimits(
  path: string,
  levels: readonly CaseConfig[],
): Pick<Limits, 'cpuMs' | 'memoryBytes'> {
  const stated = (key: 'time' | 'memory'): string | undefined =>
    levels.map((level) => level[key]).find((value) => value && value !== '0');
  const time = (stated('time') ?? '1s').replace(/^([\d.]+)m?$/i, '$1ms');
  const memoryBytes = parseSizeBytes(stated('memory') ?? '256m', `${displayPath(path)}: memory`);

  return {
    cpuMs: parseDurationMs(time, `${displayPath(path)}: time`),
    memoryBytes: Math.ceil(memoryBytes / MEBIBYTE) * MEBIBYTE,
  };
}
