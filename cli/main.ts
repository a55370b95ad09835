import { describeError, UserError } from '../model/error.ts';
import { listOptions, option } from '../model/option-table.ts';
import { errorReport } from '../model/report.ts';
import { suggestWord } from '../model/suggest.ts';
import { version } from '../package.json';
import { renderJson } from '../report/json.ts';
import type { Command, ReadOptions } from './command.ts';
import { COMMANDS } from './commands.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { checkUsage, type SplitWords, splitWords, usageError } from './parse.ts';
import { readFlags } from './read-flags.ts';
import { printError, writeStderr, writeStdout } from './streams.ts';

const HELP = option('switch', '--help -h');
const VERSION = option('switch', '--version');
/** The completion script in a user's shell profile calls judgekit with this flag. */
const COMPLETE_FLAG = '--get-yargs-completions';

/** Flags may come before the command's name, and only the command knows which of them take a value. */
function findCommand(args: readonly string[]): { command?: Command; words: SplitWords } {
  for (const command of COMMANDS.filter(({ name }) => args.includes(name))) {
    const words = splitWords(args, [...listOptions(command.options), HELP, VERSION]);
    if (words.operands[0] === command.name) return { command, words };
  }
  return { words: splitWords(args, [HELP, VERSION]) };
}

function refuseCommand(name: string | undefined): never {
  if (name === undefined) throw usageError('Name a command.');

  const names = [...COMMANDS.map((command) => command.name), 'completion'];
  throw new UserError(`"${name}" is not a command.`, suggestWord(name, names));
}

async function showHelp(name: string | undefined): Promise<number> {
  await writeStdout((await import('./help.ts')).renderHelp(name));
  return EXIT_CODES.passed;
}

/** It is still wrong usage, so that a script whose command came out empty does not pass. */
async function showWelcome(): Promise<number> {
  writeStderr((await import('./help.ts')).WELCOME);
  return EXIT_CODES.fault;
}

async function complete(args: readonly string[]): Promise<number> {
  await (await import('./completion.ts')).printCompletion(args);
  return EXIT_CODES.passed;
}

async function dispatch(args: readonly string[]): Promise<number> {
  if (args.length === 0) return showWelcome();
  if (args[0] === COMPLETE_FLAG) return complete(args);

  const { command, words } = findCommand(args);
  const [name, secondWord] = words.operands;
  if (name === 'help') return showHelp(secondWord);
  if (words.texts.has(HELP) || words.operands.at(-1) === 'help') return showHelp(name);
  if (name === 'completion') return complete([name]);
  if (words.texts.has(VERSION)) {
    await writeStdout(`${version}\n`);
    return EXIT_CODES.passed;
  }

  if (command === undefined) return refuseCommand(name);

  const given = checkUsage(command, words);
  const read = (table = command.options): object => readFlags(table, given);
  return command.run(read as ReadOptions);
}

export async function runCommandLine(args: readonly string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    const message = describeError(error);
    const tell = (): void => printError(message);
    if (args.includes('--json')) await writeStdout(renderJson(errorReport(message))).catch(tell);
    else tell();
    return EXIT_CODES.fault;
  }
}
