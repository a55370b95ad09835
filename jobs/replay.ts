import { quote } from 'shlex';
import { MEBIBYTE } from '../model/limits.ts';
import type { JudgeOptions } from '../model/options.ts';

type FlagValue = string | number | boolean | undefined;

/** A flag that is unset or false gives no words. A value that looks like a flag is joined to its own. */
export function flagWords(flag: string, value: FlagValue): string[] {
  if (value === undefined || value === false) return [];
  if (value === true) return [flag];
  return String(value).startsWith('-') ? [`${flag}=${value}`] : [flag, String(value)];
}

/** A path as an operand, which must not look like a flag. */
export function pathWord(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

function sizeWord(sizeBytes: number | undefined): string | undefined {
  if (sizeBytes === undefined) return undefined;
  return sizeBytes % MEBIBYTE === 0 ? `${sizeBytes / MEBIBYTE}MB` : `${sizeBytes}B`;
}

/** The flags for every option that can change a verdict. Which cases to run is left to the caller. */
export function optionWords(options: JudgeOptions): string[] {
  const { limits = {}, compare = {} } = options;
  const { absolute, relative } = compare.tolerance ?? {};
  const flags: [string, FlagValue][] = [
    ['-p', options.problem],
    ['--seed', options.seed],
    [
      '--time-limit',
      limits.cpuMs && (limits.cpuMs % 1000 === 0 ? `${limits.cpuMs / 1000}s` : `${limits.cpuMs}ms`),
    ],
    ['--memory-limit', sizeWord(limits.memoryBytes)],
    ['--output-limit', sizeWord(limits.outputBytes)],
    ['--mode', compare.mode],
    ['--tolerance', absolute === relative && absolute],
    ['--absolute-tolerance', absolute !== relative && absolute],
    ['--relative-tolerance', absolute !== relative && relative],
    ['--ignore-case', compare.ignoreCase],
    ['--no-ignore-case', compare.ignoreCase === false],
    ['--checker', options.checker],
    ['--interactor', options.interactor],
    ['--protocol', options.protocol],
    ['--language', options.language],
    ['--compile-flags', options.compileFlags],
    ['--testlib', options.testlib],
    ...(options.allowRead ?? []).map((path): [string, FlagValue] => ['--allow-read', path]),
    ['--cold', options.cold],
    ['--no-confine', options.confine === false],
  ];
  return flags.flatMap(([flag, value]) => flagWords(flag, value));
}

function quoteForWindows(word: string): string {
  return /^[\w.:\\/=-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
}

/** A command to paste into the platform's shell. */
export function commandLine(words: readonly string[]): string {
  return ['judgekit', ...words].map(process.platform === 'win32' ? quoteForWindows : quote).join(' ');
}
