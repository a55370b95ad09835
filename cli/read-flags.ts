import { UserError } from '../model/error.ts';
import {
  isTable,
  type Option,
  type OptionKind,
  type OptionTable,
  type OptionValues,
  type Shard,
  type ValueByKind,
} from '../model/option-table.ts';
import { parseDurationMs, parseSizeBytes } from '../model/units.ts';
import { type GivenTexts, nameFlag } from './parse.ts';

function parseCount(text: string, flag: string): number {
  const number = text.trim() === '' ? Number.NaN : Number(text);
  if (Number.isSafeInteger(number) && number >= 0) return number;
  throw new UserError(`${flag}: "${text}" is not a whole number.`, `Write it like ${flag} 4.`);
}

function parseShard(text: string, flag: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UserError(`${flag}: "${text}" is not I/N with I from 1 to N.`, `Write it like ${flag} 1/4.`);
}

/** A flag that was given no value has an empty text. */
const PARSERS: {
  readonly [Kind in Exclude<OptionKind, 'texts' | 'textOrTexts'>]: (
    text: string,
    flag: string,
  ) => ValueByKind[Kind];
} = {
  text: String,
  switch: (text) => text !== 'false',
  switchOrText: (text) => text || true,
  count: parseCount,
  number: Number,
  decimal: String,
  durationMs: parseDurationMs,
  sizeBytes: parseSizeBytes,
  shard: parseShard,
};

function readFlag(row: Option, given: GivenTexts, outerTexts: readonly string[] | undefined): unknown {
  const { type } = row;
  const texts = given.get(row) ?? outerTexts;

  if (isTable(type)) {
    const values = readFlags(type, given, texts);
    return Object.keys(values).length > 0 ? values : undefined;
  }

  if (type === 'texts') return texts;
  if (type === 'textOrTexts') return new Set(texts).size > 1 ? texts : texts?.[0];

  // A flag that is given twice takes its last value.
  const text = texts?.at(-1);
  return text === undefined || typeof type !== 'string' ? text : PARSERS[type](text, `--${nameFlag(row)}`);
}

/**
 * Holds only the options that were given, so that they can be laid over a problem's settings.
 * `outerTexts` are those of a flag such as --tolerance, which sets every option nested below it.
 */
export function readFlags<Table extends OptionTable>(
  table: Table,
  given: GivenTexts,
  outerTexts?: readonly string[],
): OptionValues<Table> {
  const entries = Object.entries(table).map(([name, row]) => [name, readFlag(row, given, outerTexts)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
