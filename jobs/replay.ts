import { MEBIBYTE } from '../model/limits.ts';
import { isTable, type Option, type OptionTable, type OptionType } from '../model/option-table.ts';
import {
  DEBUG_OPTIONS,
  INPUT_SOURCE_OPTIONS,
  type JudgeOptions,
  SCORER_OPTIONS,
  type StressOptions,
  VERDICT_OPTIONS,
} from '../model/options.ts';
import { quoteWord } from '../model/shell-words.ts';

type FlagValue = string | number | boolean | undefined;

/** A flag that is unset or false gives no words. A value that starts with a dash is joined on with `=`. */
export function flagWords(flag: string, value: FlagValue): string[] {
  if (value === undefined || value === false) return [];
  if (value === true) return [flag];
  return String(value).startsWith('-') ? [`${flag}=${value}`] : [flag, String(value)];
}

/** A path as an operand, which must not look like a flag. */
export function pathWord(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

export function formatValue(type: OptionType, value: unknown): FlagValue {
  if (typeof value !== 'number') return value as FlagValue;
  if (type === 'durationMs') return value % 1000 === 0 ? `${value / 1000}s` : `${value}ms`;
  if (type === 'sizeBytes') return value % MEBIBYTE === 0 ? `${value / MEBIBYTE}MB` : `${value}B`;
  return value;
}

function spellOption({ type, flags: [flag] }: Option, value: unknown): string[] {
  if (value === undefined) return [];

  if (isTable(type)) {
    // Where the nested options are all equal, the one flag that sets them all is shorter.
    const values = new Set(Object.keys(type).map((name) => (value as Record<string, FlagValue>)[name]));
    return flag !== undefined && values.size === 1
      ? flagWords(flag, [...values][0])
      : spellOptions(type, value as object);
  }

  if (flag === undefined) return [];
  if (value === false) return [flag.replace('--', '--no-')];
  return [value].flat().flatMap((one) => flagWords(flag, formatValue(type, one)));
}

function spellOptions(table: OptionTable, values: object): string[] {
  return Object.entries(table).flatMap(([name, row]) =>
    spellOption(row, (values as Record<string, unknown>)[name]),
  );
}

/** The flags for every option that can change a verdict. Which cases to run is left to the caller. */
export function optionWords(options: JudgeOptions): string[] {
  return spellOptions({ ...VERDICT_OPTIONS, ...SCORER_OPTIONS, ...DEBUG_OPTIONS }, options);
}

/** The flags that say where a search gets its inputs and their answers. */
export function stressWords(options: StressOptions): string[] {
  return spellOptions(INPUT_SOURCE_OPTIONS, options);
}

/** A command to paste into the platform's shell. */
export function commandLine(words: readonly string[]): string {
  return ['judgekit', ...words].map(quoteWord).join(' ');
}
