import { describeError } from '../model/error.ts';
import { listOptions, option } from '../model/option-table.ts';
import { errorReport } from '../model/report.ts';
import { findNearestWord } from '../model/suggest.ts';
import { version } from '../package.json';
import { checkCommand } from './check.ts';
import type { Command, ReadOptions } from './command.ts';
import { describeCommand } from './describe.ts';
import { doctorCommand } from './doctor.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { exportCommand } from './export.ts';
import { genCommand } from './gen.ts';
import { initCommand } from './init.ts';
import { listCommand } from './list.ts';
import { listenCommand } from './listen.ts';
import { mergeCommand } from './merge.ts';
import { mutateCommand } from './mutate.ts';
import { checkUsage, type SplitWords, splitWords, usageError } from './parse.ts';
import { readFlags } from './read-flags.ts';
import { runCommand } from './run.ts';
import { showCommand } from './show.ts';
import { solveCommand } from './solve.ts';
import { writeStderr, writeStdout } from './streams.ts';
import { stressCommand } from './stress.ts';
import { testCommand } from './test.ts';
import { verifyCommand } from './verify.ts';

const COMMANDS: readonly Command[] = [
  testCommand,
  runCommand,
  stressCommand,
  describeCommand,
  listenCommand,
  genCommand,
  solveCommand,
  checkCommand,
  listCommand,
  showCommand,
  initCommand,
  exportCommand,
  doctorCommand,
  mergeCommand,
  verifyCommand,
  mutateCommand,
];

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

  const nearest = findNearestWord(name, ['completion', ...COMMANDS.map((command) => command.name)]);
  throw usageError(nearest === undefined ? `Unknown argument: ${name}` : `Did you mean ${nearest}?`);
}

async function showHelp(args: readonly string[]): Promise<number> {
  await (await import('./help.ts')).printHelp(COMMANDS, args);
  return EXIT_CODES.passed;
}

async function dispatch(args: readonly string[]): Promise<number> {
  if (args[0] === COMPLETE_FLAG) return showHelp(args);

  const { command, words } = findCommand(args);
  const [name] = words.operands;
  if (words.texts.has(HELP) || words.operands.at(-1) === 'help')
    return showHelp([...words.operands.slice(0, 1), '--help']);
  if (name === 'completion') return showHelp([name]);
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
    const tell = (): void => writeStderr(`judgekit: ${message}\n`);
    if (args.includes('--json')) await writeStdout(`${JSON.stringify(errorReport(message))}\n`).catch(tell);
    else tell();
    return EXIT_CODES.fault;
  }
}
