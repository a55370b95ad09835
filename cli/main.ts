import yargs, { type Argv } from 'yargs';
import { describeError, UserError } from '../model/error.ts';
import { EXIT_CODES, errorReport } from '../model/report.ts';
import { version } from '../package.json';
import { checkCommand } from './check.ts';
import type { Command } from './command.ts';
import { withCompletion } from './completion.ts';
import { doctorCommand } from './doctor.ts';
import { exportCommand } from './export.ts';
import { genCommand } from './gen.ts';
import { initCommand } from './init.ts';
import { listCommand } from './list.ts';
import { mergeCommand } from './merge.ts';
import { showCommand } from './show.ts';
import { solveCommand } from './solve.ts';
import { writeStderr, writeStdout } from './streams.ts';
import { stressCommand } from './stress.ts';
import { testCommand } from './test.ts';
import { verifyCommand } from './verify.ts';

const COMMANDS: readonly Command[] = [
  testCommand,
  stressCommand,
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
];

interface YargsInternals {
  getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } };
}

/** yargs lays out a command's whole help before every run, in case it fails. That takes 20 ms, and we never show it then. */
function skipHelpCache(parser: Argv): void {
  (parser as unknown as YargsInternals).getInternalMethods().getUsageInstance().cacheHelpMessage = (): void =>
    undefined;
}

export async function runCommandLine(args: readonly string[]): Promise<number> {
  let exitCode: number = EXIT_CODES.passed;
  const parser = withCompletion(yargs(args), args)
    .scriptName('judgekit')
    .locale('en')
    .version(version)
    .alias('help', 'h')
    .parserConfiguration({
      'greedy-arrays': false,
      'nargs-eats-options': true,
      'parse-numbers': false,
      'parse-positional-numbers': false,
    })
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .exitProcess(false)
    .fail((message: string | null, error: Error | undefined): never => {
      if (error !== undefined && error.name !== 'YError') throw error;
      throw new UserError(message ?? String(error?.message), 'Add --help to see the usage.');
    });
  skipHelpCache(parser);
  for (const addCommand of COMMANDS) {
    addCommand(parser, (code: number): void => {
      exitCode = code;
    });
  }
  try {
    await parser.parseAsync();
    return exitCode;
  } catch (error) {
    const message = describeError(error);
    const tell = (): void => writeStderr(`judgekit: ${message}\n`);
    if (args.includes('--json')) await writeStdout(`${JSON.stringify(errorReport(message))}\n`).catch(tell);
    else tell();
    return EXIT_CODES.fault;
  }
}
