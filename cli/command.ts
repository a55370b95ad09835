import type { ArgumentsCamelCase, Argv } from 'yargs';

/** Adds one command to the parser. Its handler reports the exit code through `finish`. */
export type Command = (parser: Argv, finish: (exitCode: number) => void) => void;

interface CommandDefinition<Flags> {
  readonly usage: string;
  readonly summary: string;
  readonly flags: (parser: Argv) => Argv<Flags>;
  /** Resolves to the exit code. It imports its work lazily, so that other commands do not pay for it. */
  readonly run: (flags: ArgumentsCamelCase<Flags>) => Promise<number>;
}

export function defineCommand<Flags>({ usage, summary, flags, run }: CommandDefinition<Flags>): Command {
  return (parser, finish): void => {
    parser.command(usage, summary, flags, async (parsed): Promise<void> => finish(await run(parsed)));
  };
}
