import type { Argv } from 'yargs';
import { UserError } from '../model/error.ts';
import type { JudgeOptions, Shard } from '../model/options.ts';
import type { Protocol } from '../model/problem.ts';
import { parseDurationMs, parseSizeBytes } from '../model/units.ts';
import { type ComparisonFlags, comparisonSettingsOf, withComparisonFlags } from './comparison-flags.ts';
import { repeatable, switchFlag, valued } from './flag-kinds.ts';

/** Which problem, and which of its cases. */
export interface CaseFlags {
  readonly problem?: string;
  readonly seed?: string;
  readonly count?: string;
  readonly group?: string[];
  readonly case?: string[];
}

/** How programs are built and run. */
export interface RunFlags {
  readonly jobs?: string;
  readonly cold?: boolean;
  readonly confine?: boolean;
  readonly cache?: boolean;
  readonly 'allow-read'?: string[];
  readonly testlib?: string;
}

export interface JudgeFlags extends CaseFlags, RunFlags, ComparisonFlags {
  readonly 'time-limit'?: string;
  readonly 'memory-limit'?: string;
  readonly 'output-limit'?: string;
  readonly checker?: string;
  readonly interactor?: string;
  readonly protocol?: Protocol;
  readonly 'compile-flags'?: string;
  readonly language?: string;
}

export function withProblemFlag<Flags>(parser: Argv<Flags>): Argv<Flags & Pick<CaseFlags, 'problem'>> {
  const group = 'Cases:';
  return parser.options({
    problem: {
      ...valued(group, 'A built-in problem, a folder or a zip (default: this folder)'),
      alias: ['p', 'd'],
    },
  }) as Argv<Flags & Pick<CaseFlags, 'problem'>>;
}

export function withCaseFlags<Flags>(parser: Argv<Flags>): Argv<Flags & CaseFlags> {
  const group = 'Cases:';
  return withProblemFlag(parser).options({
    seed: valued(group, 'Any text; the same seed gives the same cases'),
    count: valued(group, 'How many cases to generate in all'),
    group: repeatable(group, 'Only this group'),
    case: repeatable(group, 'Only the cases that match this name or glob'),
  }) as Argv<Flags & CaseFlags>;
}

export function withRunFlags<Flags>(parser: Argv<Flags>): Argv<Flags & RunFlags> {
  const group = 'Running:';
  return parser.options({
    jobs: { ...valued(group, 'How many programs run at once (default: all cores)'), alias: 'j' },
    cold: switchFlag(group, 'Start Python afresh for every case'),
    confine: switchFlag(group, 'On by default; --no-confine lets programs use your files and the network'),
    cache: switchFlag(group, 'On by default; --no-cache builds and generates everything anew'),
    'allow-read': repeatable(group, 'A file or folder that programs may also read'),
    testlib: valued(group, 'The testlib.h for a problem that brings none'),
  }) as Argv<Flags & RunFlags>;
}

export function withJudgeFlags<Flags>(parser: Argv<Flags>): Argv<Flags & JudgeFlags> {
  const limited = withCaseFlags(parser).options({
    'time-limit': {
      ...valued('Limits:', "CPU time, such as 2s or 500ms (default: the problem's, else 10s)"),
      alias: 't',
    },
    'memory-limit': valued('Limits:', "Such as 256MB (default: the problem's, else 2GB)"),
    'output-limit': valued('Limits:', "Such as 8MB (default: the problem's, else 256MB)"),
  });
  const compared = withComparisonFlags(limited).options({
    checker: valued('Comparison:', 'A program that decides each output'),
    interactor: valued('Comparison:', 'A program that talks to the solution'),
    protocol: {
      ...valued('Comparison:', 'How to call them (default: testlib)'),
      choices: ['testlib', 'kattis', 'oj'],
    },
  });
  return withRunFlags(compared).options({
    'compile-flags': valued('Running:', "More flags for the solution's compiler"),
    language: valued('Running:', 'The language of the solution, such as pypy'),
  }) as unknown as Argv<Flags & JudgeFlags>;
}

export function wholeNumberOf(text: string | undefined, flag: string): number | undefined {
  if (text === undefined) return undefined;
  const number = text.trim() === '' ? Number.NaN : Number(text);
  if (Number.isSafeInteger(number) && number >= 0) return number;
  throw new UserError(`${flag}: "${text}" is not a whole number.`, `Write it like ${flag} 4.`);
}

export function shardOf(text: string | undefined): Shard | undefined {
  if (text === undefined) return undefined;
  const [index = 0, count = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UserError(`--shard: "${text}" is not I/N with I from 1 to N.`, 'Write it like --shard 1/4.');
}

export function judgeOptionsOf(flags: JudgeFlags): JudgeOptions {
  const limitOf = (
    name: `${'time' | 'memory' | 'output'}-limit`,
    parse: typeof parseSizeBytes,
  ): number | undefined => (flags[name] === undefined ? undefined : parse(flags[name], `--${name}`));
  return {
    problem: flags.problem,
    seed: flags.seed,
    count: wholeNumberOf(flags.count, '--count'),
    groups: flags.group,
    cases: flags.case,
    limits: {
      cpuMs: limitOf('time-limit', parseDurationMs),
      memoryBytes: limitOf('memory-limit', parseSizeBytes),
      outputBytes: limitOf('output-limit', parseSizeBytes),
    },
    compare: comparisonSettingsOf(flags),
    checker: flags.checker,
    interactor: flags.interactor,
    protocol: flags.protocol,
    jobs: wholeNumberOf(flags.jobs, '--jobs'),
    cold: flags.cold,
    confine: flags.confine,
    cache: flags.cache,
    allowRead: flags['allow-read'],
    testlib: flags.testlib,
    compileFlags: flags['compile-flags'],
    language: flags.language,
  };
}
