// yargs lays out the help and serves the shell's completion. Only those two load it.
import yargs, { type Argv, type FallbackCompletionFunction } from 'yargs';
import { isOperand, listOptions, type Option } from '../model/option-table.ts';
import type { Command } from './command.ts';
import { nameFlag } from './parse.ts';

const BEFORE_PROBLEM = ['-p', '-d', '--problem', 'show'];

function describeOption(parser: Argv, command: Command, row: Option): void {
  const { type, flags, section, help } = row;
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
    group: `${section}:`,
    describe: isRepeated ? `${help}; may be repeated` : help,
    choices: Array.isArray(type) ? type : undefined,
    demandOption: command.required?.some((required) => command.options[required] === row),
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

/** Prints what `args` ask for: the help, the completion script, or the words that complete a line. */
export async function printHelp(commands: readonly Command[], args: readonly string[]): Promise<void> {
  const parser = yargs(args)
    .scriptName('judgekit')
    .usage('$0 <command>')
    .locale('en')
    .alias('help', 'h')
    .completion('completion', 'Print a completion script for bash or zsh', createCompleter(args))
    .exitProcess(false);

  for (const command of commands) {
    const options = listOptions(command.options);
    const usage = [command.name, ...options.filter(isOperand).flatMap(({ flags }) => flags)].join(' ');
    parser.command(usage, command.summary, (subparser): void => {
      for (const row of options) describeOption(subparser, command, row);
      for (const [words, meaning = ''] of command.examples ?? []) subparser.example(`$0 ${words}`, meaning);
    });
  }

  await parser.parseAsync();
}
