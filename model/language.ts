/** Which builder a row is handed to. `plain` needs nothing beyond the row. */
export type Family = 'native' | 'python' | 'java' | 'kotlin' | 'rust' | 'go' | 'node' | 'plain';

/** What a built-in row of commands knows of its toolchain. A user's own commands are run just as they are written. */
export interface ToolchainHabits {
  /** For a language with no compiler: a command that fails on a syntax error. */
  readonly syntaxCheck?: readonly string[];
  /** A regular expression. Its group holds the names, between commas, of sources that the toolchain finds by itself. */
  readonly importPattern?: string;
  /** For the compiler and the program. A value may hold `{stackBytes}`. */
  readonly environment?: Readonly<Record<string, string>>;
  /** Where a distribution keeps parts of it, outside the usual system folders. */
  readonly systemPaths?: readonly string[];
}

/** A row of the language table. */
export interface Language {
  readonly name: string;
  readonly title: string;
  readonly family: Family;
  /** Other names, as packages and people write them. */
  readonly aliases: readonly string[];
  /** The row that this one varies, whose extra files it shares. */
  readonly like: string | null;
  readonly extensions: readonly string[];
  /** The compiler or interpreter: the first of these that is installed. */
  readonly programs: readonly string[];
  readonly flags: readonly string[];
  /** For the interpreter or virtual machine. */
  readonly runFlags: readonly string[];
  /** For the family `plain`: words with placeholders. Without them, a source is run by its `#!` line or `programs`. */
  readonly commands: { readonly compile: readonly string[] | null; readonly run: readonly string[] } | null;
  readonly habits?: ToolchainHabits;
  /** More that its compiler and its programs may read. */
  readonly readablePaths: readonly string[];
}
