export interface Shard {
  /**
   * From 1.
   * @asType integer
   * @minimum 1
   */
  readonly index: number;
  /** @asType integer */
  readonly count: number;
}

/** The value of each kind of option. cli/, library/ and jobs/replay.ts each say how to read or write a kind. */
export interface ValueByKind {
  readonly text: string;
  readonly texts: readonly string[];
  /** A flag that is a list only where it was given several values. */
  readonly textOrTexts: string | readonly string[];
  readonly switch: boolean;
  /** A flag whose value may be left out, which makes it true. */
  readonly switchOrText: boolean | string;
  readonly count: number;
  readonly number: number;
  /** A number that is kept as it was written. */
  readonly decimal: string;
  readonly durationMs: number;
  readonly sizeBytes: number;
  readonly shard: Shard;
}

export type OptionKind = keyof ValueByKind;

/** Options by their names in the library and in the jobs. */
export interface OptionTable {
  readonly [name: string]: Option;
}

/** A kind of value, a list of the words to choose from, or a table of nested options. */
export type OptionType = OptionKind | readonly string[] | OptionTable;

export interface Option<Type extends OptionType = OptionType> {
  readonly type: Type;
  /**
   * Its spellings on the command line, such as `--jobs` and `-j`; a replay command uses the first.
   * An operand has one, such as `<folder>`, or `[solution]` where it may be left out.
   */
  readonly flags: readonly string[];
  /** The heading that `--help` lists it under. */
  readonly section: string;
  readonly help: string;
  /** What `--help` calls a text value, such as `FILE`. By default it is the flag's name in capitals. */
  readonly valueName?: string;
}

type Value<Type> = Type extends OptionKind
  ? ValueByKind[Type]
  : Type extends readonly (infer Choice)[]
    ? Choice
    : OptionValues<Type>;

/** The plain data that a table's options make. Each field keeps the comment of its row. */
export type OptionValues<Table> = {
  readonly [Name in keyof Table]?: Table[Name] extends Option<infer Type> ? Value<Type> : never;
};

/** Makes a row. `flags` are parted by spaces. The flag of a nested table sets every option in it. */
export function option<const Type extends OptionType>(
  type: Type,
  flags = '',
  section = 'Options',
  help = '',
  valueName?: string,
): Option<Type> {
  return { type, flags: flags === '' ? [] : flags.split(' '), section, help, valueName };
}

export function isTable(type: OptionType): type is OptionTable {
  return typeof type === 'object' && !Array.isArray(type);
}

export function isOperand({ flags: [flag] }: Option): boolean {
  return flag !== undefined && !flag.startsWith('-');
}

/** Every option that the command line can set, nested ones included. */
export function listOptions(table: OptionTable): Option[] {
  return Object.values(table).flatMap((row) => [
    ...(row.flags.length > 0 ? [row] : []),
    ...(isTable(row.type) ? listOptions(row.type) : []),
  ]);
}

/** Items are dealt to the shards in turn. A run that is no shard has them all. */
export function isInShard(position: number, shard: Shard | undefined): boolean {
  return shard === undefined || position % shard.count === shard.index - 1;
}
