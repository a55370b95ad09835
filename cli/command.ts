import type { OptionTable, OptionValues } from '../model/option-table.ts';

/** What to type after `judgekit`, and what that does. */
type Example = readonly [words: string, meaning: string];

export interface Command<
  Table extends OptionTable = OptionTable,
  Needed extends keyof Table = string & keyof Table,
> {
  readonly name: string;
  readonly summary: string;
  readonly options: Table;
  /** The names of the options that must be given. */
  readonly required?: readonly Needed[];
  /** Flags that it accepts but that `--help` leaves out. */
  readonly hidden?: readonly string[];
  /** The flags that `--help` lists first, where there are too many to read through. */
  readonly mainFlags?: readonly string[];
  /** The list of commands shows the first. */
  readonly examples: readonly [Example, ...Example[]];
  /** What someone who typed an argument too many probably wanted. */
  readonly adviseOnExtra?: (word: string) => string;
  /** Resolves to the exit code. It imports its work lazily, so that other commands do not pay for it. */
  run(read: ReadOptions<Table, Needed>): Promise<number>;
}

/**
 * Turns the flags into values, and throws for a bad one. Given a part of the command's table, it reads only
 * that part: a command can learn where its reports go first, and then write a bad value's error to them.
 */
export interface ReadOptions<
  Table extends OptionTable = OptionTable,
  Needed extends keyof Table = string & keyof Table,
> {
  (): OptionValues<Table> & Required<Pick<OptionValues<Table>, Needed>>;
  <Part extends OptionTable>(part: Part): OptionValues<Part>;
}

export function defineCommand<Table extends OptionTable, Needed extends keyof Table = never>(
  command: Command<Table, Needed>,
): Command {
  return command as unknown as Command;
}
