/** Every program is to print the sum of the numbers on the second line. The cases differ, so that left-over state shows. */
const LISTS = [[1, 2, 3], [2_000_000_000, 2_000_000_000, 5, -1], [0, -7], [42]];

export const CASES = LISTS.map((numbers) => ({
  input: `${numbers.length}\n${numbers.join(' ')}\n`,
  answer: String(numbers.reduce((sum, number) => sum + number)),
}));

/** A source, or a source and the files that lie beside it. */
export type Files = string | Uint8Array | Record<string, string>;

/** By file name. A sound program passes every case under its plain toolchain, and a broken one does not. */
export interface Programs {
  readonly sound: Record<string, Files>;
  readonly broken: Record<string, Files>;
  /** The sound programs that a fast start must decline. Where this is given, all others must have one. */
  readonly neverFast?: readonly string[];
}
