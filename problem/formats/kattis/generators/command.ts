import { hash } from 'node:crypto';
import { split } from 'shlex';

const SEED_PLACE = /\{seed(?::\d+)?\}/g;
const SEED_MODULUS = 2 ** 31;

/** What `{name}` stands for. It is the same for every case, so that no case depends on its number. */
export const FILE_STEM = 'testcase';

/** The seed that BAPCtools gives a command, in which constants and `{count}` are filled in and `{seed}` is not. */
export function deriveSeed(command: string, salt: string, countValue: bigint): number {
  const repeat = countValue === 1n ? '' : `:${countValue - 1n}`;
  return hash('sha512', salt + repeat + command.trim(), 'buffer').readUInt32BE(60) % SEED_MODULUS;
}

/** Null where a quote is left open. */
export function splitCommand(command: string): string[] | null {
  try {
    // The library gives `$'` and `$"` the meaning that they have in Bash. To BAPCtools, `$` is a letter.
    return split(command.replaceAll('$', '\0')).map((word) => word.replaceAll('\0', '$'));
  } catch {
    return null;
  }
}

export function countSeedPlaces(args: readonly string[]): number {
  return args.flatMap((arg) => arg.match(SEED_PLACE) ?? []).length;
}

/** Each try after a failed one takes the next seed. */
export function fillArguments(args: readonly string[], seed: number, tryIndex: number): string[] {
  const seedText = String((seed + tryIndex) % SEED_MODULUS);
  return args.map((arg) => arg.replaceAll('{name}', FILE_STEM).replace(SEED_PLACE, seedText));
}
