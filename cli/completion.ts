// yargs serves the shell's completion, and nothing else loads it.
import yargs, { type Argv, type FallbackCompletionFunction } from 'yargs';
import { isOperand, listOptions, type Option } from '../model/option-table.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands.ts';
import { COMPLETION_HELP } from './help.ts';
import { nameFlag } from './parse.ts';

const BEFORE_PROBLEM = ['-p', '-d', '--problem', 'show'];

function describeOption(parser: Argv, command: Command, row: Option): void {
  const { type, flags, help } = row;
  const name = nameFlag(row);
  if (isOperand(row)) {
    parser.positional(name, { type: 'string', describe: help });
    return;
  }

  const isRepeated = type === 'texts' || type === 'textOrTexts';
  parser.option(name, {
    type: type === 'switch' ? 'boolean' : 'string',
    array: isRepeated,
    alias: flags.filter((flag) => !flag.startsWith('--')).map((flag) => flag.slice(1)),
    describe: help,
    choices: Array.isArray(type) ? type : undefined,
    hidden: command.hidden?.includes(`--${name}`),
  });
}

/** Where this offers nothing, the shell offers files. */
function createCompleter(args: readonly string[]): FallbackCompletionFunction {
  return async (current, _flags, offerUsual, offer): Promise<void> => {
    if (BEFORE_PROBLEM.includes(args.at(-2) ?? '')) {
      const { builtInNames } = await import('../problem/built-in.ts');
      offer(builtInNames().filter((name) => name.startsWith(current)));
      return;
    }

    // yargs offers flags even where a file is wanted, and spells -p as --p.
    const isWanted = (word: string): boolean =>
      word.startsWith('-') === current.startsWith('-') && !/^--\w\b(?!-)/.test(word);
    offerUsual((_error, words = []): void => offer(words.filter(isWanted)));
  };
}

/** Prints what `args` ask for: the completion script, or the words that complete a line. */
export async function printCompletion(args: readonly string[]): Promise<void> {
  const parser = yargs(args)
    .scriptName('judgekit')
    .locale('en')
    .alias('help', 'h')
    .completion('completion', COMPLETION_HELP.summary, createCompleter(args))
    .exitProcess(false);

  for (const command of COMMANDS) {
    const options = listOptions(command.options);
    const usage = [command.name, ...options.filter(isOperand).flatMap(({ flags }) => flags)].join(' ');
    parser.command(usage, command.summary, (subparser): void => {
      for (const row of options) describeOption(subparser, command, row);
    });
  }

  await parser.parseAsync();
}
