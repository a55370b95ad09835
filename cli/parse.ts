import { parseArgs } from 'node:util';
import { UserError } from '../model/error.ts';
import { isOperand, listOptions, type Option } from '../model/option-table.ts';
import { findNearestWord } from '../model/suggest.ts';
import type { Command } from './command.ts';

/** The texts that were typed for each option, in order. */
export type GivenTexts = ReadonlyMap<Option, readonly string[]>;

/** A command line, split by the flags of one command. */
export interface SplitWords {
  readonly texts: GivenTexts;
  /** The words that belong to no flag. The first is the command's name. */
  readonly operands: readonly string[];
  readonly unknownFlags: readonly string[];
  /** The last flag, if the line ends where its value should be. */
  readonly unfinishedFlag: string | undefined;
}

export function usageError(cause: string): UserError {
  return new UserError(cause, 'Add --help to see the usage.');
}

function mapFlagNames(options: readonly Option[]): Map<string, Option> {
  const byName = new Map<string, Option>();
  for (const row of options.filter((one) => !isOperand(one))) {
    for (const flag of row.flags) byName.set(flag.replace(/^--?/, ''), row);
  }
  return byName;
}

function needsValue({ type }: Option): boolean {
  return type !== 'switch' && type !== 'switchOrText';
}

/** Whether `word`, after a flag that needs no value, is its value all the same. */
function isOptionalValue({ type }: Option, word: string): boolean {
  return type === 'switchOrText' || word === 'true' || word === 'false';
}

export function splitWords(args: readonly string[], options: readonly Option[]): SplitWords {
  const byName = mapFlagNames(options);
  const types = [...byName].map(([name, row]) => [name, { type: needsValue(row) ? 'string' : 'boolean' }]);
  // Strict mode would refuse a value that starts with a dash, as in --compile-flags -O2.
  const { tokens } = parseArgs({
    args: [...args],
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });

  const texts = new Map<Option, string[]>();
  const operands: string[] = [];
  const unknownFlags: string[] = [];
  let unfinishedFlag: string | undefined;

  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (token.kind === 'positional') operands.push(token.value);
    if (token.kind !== 'option') continue;

    const isNegated = !byName.has(token.name) && token.name.startsWith('no-');
    const row = byName.get(isNegated ? token.name.slice('no-'.length) : token.name);
    if (row === undefined || (isNegated && (row.type !== 'switch' || token.inlineValue))) {
      unknownFlags.push(token.name);
      continue;
    }

    // parseArgs keeps the = of -t=2 as part of the value.
    let text =
      token.inlineValue && !token.rawName.startsWith('--') ? token.value.replace(/^=/, '') : token.value;
    const [next] = tokens;
    if (isNegated) text = 'false';
    else if (text === undefined && needsValue(row)) unfinishedFlag = token.name;
    else if (text === undefined && next?.kind === 'positional' && isOptionalValue(row, next.value)) {
      text = next.value;
      tokens.shift();
    }
    texts.set(row, [...(texts.get(row) ?? []), text ?? '']);
  }

  return { texts, operands, unknownFlags, unfinishedFlag };
}

function listArguments(label: string, names: readonly string[]): string {
  return `${label} argument${names.length === 1 ? '' : 's'}: ${names.join(', ')}`;
}

/** The option's long flag, without its dashes. */
export function nameFlag({ flags }: Option): string {
  return (flags.find((flag) => flag.startsWith('--')) ?? flags.join()).replace(/^--|[<>[\].]/g, '');
}

function checkChoices(row: Option, texts: readonly string[]): void {
  const choices = row.type === 'switch' ? ['true', 'false'] : row.type;
  const text = texts.at(-1);
  if (!Array.isArray(choices) || choices.includes(text) || (row.type === 'switch' && text === '')) return;

  const quoted = choices.map((choice) => `"${choice}"`).join(', ');
  throw usageError(`Invalid values:\n  Argument: ${nameFlag(row)}, Given: "${text}", Choices: ${quoted}`);
}

/** Each names a program, a problem or a file to read, so a second value cannot replace the first unnoticed. */
const SINGLE_FLAGS =
  /^(problem|command|checker|interactor|scorer|reference|generator|validator|from|baseline)$/;

function checkRepeats(row: Option, texts: readonly string[]): void {
  const values = [...new Set(texts)];
  if (values.length < 2 || row.type !== 'text' || !SINGLE_FLAGS.test(nameFlag(row))) return;

  throw new UserError(
    `--${nameFlag(row)} takes one value, but was given ${values.map((value) => `"${value}"`).join(' and ')}.`,
    'Keep one, and run the command again for each other.',
  );
}

/** Gives each operand to its option, and refuses a line that does not fit the command's usage. */
export function checkUsage(command: Command, words: SplitWords): GivenTexts {
  if (words.unfinishedFlag !== undefined)
    throw usageError(`Not enough arguments following: ${words.unfinishedFlag}`);

  const options = listOptions(command.options);
  const operands = words.operands.slice(1);
  const neededCount = options.filter(({ flags }) => flags[0]?.startsWith('<')).length;
  if (operands.length < neededCount)
    throw usageError(`Not enough non-option arguments: got ${operands.length}, need at least ${neededCount}`);

  const texts = new Map(words.texts);
  for (const row of options.filter(isOperand)) {
    if (operands.length > 0) texts.set(row, operands.splice(0, row.type === 'texts' ? operands.length : 1));
  }

  const missing = (command.required ?? []).filter((name) => !texts.has(command.options[name] as Option));
  if (missing.length > 0) throw usageError(listArguments('Missing required', missing));

  const unknown = [...words.unknownFlags, ...operands];
  if (unknown.length > 0) {
    const [flag = ''] = words.unknownFlags;
    const nearest =
      flag.length > 2 && findNearestWord(flag, options.filter((row) => !isOperand(row)).map(nameFlag));
    throw usageError(listArguments('Unknown', unknown) + (nearest ? `\nDid you mean --${nearest}?` : ''));
  }

  for (const [row, given] of texts) {
    checkChoices(row, given);
    checkRepeats(row, given);
  }
  return texts;
}
