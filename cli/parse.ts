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
  /** A flag whose value is missing: the line ends there, or another flag follows. */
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

/** With an empty variable, `--junit $FILE --strict` would otherwise write a file called --strict, and not be strict. */
function isAnotherFlag(row: Option, word: string, byName: ReadonlyMap<string, Option>): boolean {
  // A generator may well have flags with the same names as ours.
  if (nameFlag(row) === 'generator-args') return false;
  return byName.has(/^--(?:no-)?([^=]+)/.exec(word)?.[1] ?? '');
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
    else if (
      needsValue(row) &&
      (text === undefined || (!token.inlineValue && isAnotherFlag(row, text, byName)))
    )
      unfinishedFlag ??= token.rawName;
    else if (text === undefined && next?.kind === 'positional' && isOptionalValue(row, next.value)) {
      text = next.value;
      tokens.shift();
    }
    texts.set(row, [...(texts.get(row) ?? []), text ?? '']);
  }

  return { texts, operands, unknownFlags, unfinishedFlag };
}

/** The option's long flag, without its dashes. */
export function nameFlag({ flags }: Option): string {
  return (flags.find((flag) => flag.startsWith('--')) ?? flags.join()).replace(/^--|[<>[\].]/g, '');
}

function checkChoices(row: Option, texts: readonly string[]): void {
  const choices = row.type === 'switch' ? ['true', 'false'] : row.type;
  const text = texts.at(-1);
  if (!Array.isArray(choices) || choices.includes(text) || (row.type === 'switch' && text === '')) return;

  throw new UserError(`--${nameFlag(row)} cannot be "${text}".`, `Choose from: ${choices.join(', ')}.`);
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

/** What people type from habit, mostly with oj, and the flag that they mean. */
const HABITUAL_FLAGS: ReadonlyMap<string, string> = new Map([
  ['tle', 'time-limit'],
  ['mle', 'memory-limit'],
  ['error', 'tolerance'],
  ['eps', 'tolerance'],
  ['brute', 'reference'],
]);

function refuseUnknownWords(
  command: Command,
  { texts, unknownFlags }: SplitWords,
  spareOperands: readonly string[],
): void {
  const unknown = [...unknownFlags, ...spareOperands];
  if (unknown.length === 0) return;
  const cause = `Unknown argument${unknown.length === 1 ? '' : 's'}: ${unknown.join(', ')}`;

  const advice = unknownFlags.length === 0 ? command.adviseOnExtra?.(spareOperands[0] ?? '') : undefined;
  if (advice !== undefined) throw new UserError(cause, advice);

  // Other setters' tools take the problem as an operand.
  const { problem } = command.options;
  if (unknownFlags.length === 0 && problem !== undefined && !texts.has(problem))
    throw new UserError(cause, 'To name a problem, put -p before it.');

  const [flag = ''] = unknownFlags;
  const flags = listOptions(command.options)
    .filter((row) => !isOperand(row))
    .map(nameFlag);
  const nearest =
    flags.find((name) => name === HABITUAL_FLAGS.get(flag)) ??
    (flag.length > 2 && findNearestWord(flag, flags));
  throw usageError(cause + (nearest ? `\nDid you mean --${nearest}?` : ''));
}

function refuseMissing({ name, options, required = [], examples }: Command, texts: GivenTexts): void {
  const missing = Object.entries(options)
    .filter(([key, row]) => (required.includes(key) || row.flags[0]?.startsWith('<')) && !texts.has(row))
    .map(([, row]) => (isOperand(row) ? nameFlag(row).toUpperCase() : `--${nameFlag(row)}`));
  if (missing.length === 0) return;

  throw new UserError(`${name} needs ${missing.join(' and ')}.`, `For example: judgekit ${examples[0][0]}`);
}

/** Gives each operand to its option, and refuses a line that does not fit the command's usage. */
export function checkUsage(command: Command, words: SplitWords): GivenTexts {
  if (words.unfinishedFlag !== undefined) throw usageError(`${words.unfinishedFlag} needs a value.`);

  const options = listOptions(command.options);
  const operands = words.operands.slice(1);
  const texts = new Map(words.texts);
  for (const row of options.filter(isOperand)) {
    if (operands.length > 0) texts.set(row, operands.splice(0, row.type === 'texts' ? operands.length : 1));
  }

  refuseUnknownWords(command, words, operands);
  refuseMissing(command, texts);

  for (const [row, given] of texts) {
    checkChoices(row, given);
    checkRepeats(row, given);
  }
  return texts;
}
