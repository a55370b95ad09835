import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BuildResult } from '../../model/program.ts';
import { isUnsignedAt } from './llvm-listing.ts';

/**
 * How Rust is built and run again. A plain build wraps around in silence, and a panic inside the standard library
 * names the user's line only in a backtrace. The flags follow the user's, and the variables join the program's.
 */
export const CHECKED_RUST: {
  readonly flags: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
} = {
  flags: [
    ...['-Coverflow-checks=on', '-Cdebuginfo=1', '-Cstrip=none'],
    // LLVM would merge all of a function's panics into one call, which has no line.
    ...['-Cllvm-args=-sink-common-insts=false', '-Cllvm-args=-enable-tail-merge=false'],
  ],
  environment: { RUST_BACKTRACE: '1' },
};

/** Unoptimised LLVM code still has each check where the source has its operator. */
const LISTING_FLAGS: readonly string[] = [...CHECKED_RUST.flags, '-Copt-level=0', '--emit=llvm-ir'];
const LISTING_NAME = 'main.ll';
/** The backtrace from the failed check to the first function of the user's. */
const LIBRARY_FRAMES = /panic_const_\w+_overflow\n.*?(?=^ +\d+: [^\n]*\bmain::)/ms;
const CHECK_PLACE = /panic_const_\w+_overflow\n(?: +at .*\n)? +\d+: .*\n +at (.*):(\d+):(\d+)$/m;
const INTEGER_TYPE = /\b([iu])(?:8|16|32|64|128|size)\b/;

/**
 * Whether a checked run panicked at an unsigned sum or product, as a hash does on purpose. The panic names no type,
 * so that is read from the library function that failed, or else from the compiler's listing.
 */
export async function isUnsignedWrap(
  stderr: string,
  build: (flags: readonly string[]) => Promise<BuildResult>,
): Promise<boolean> {
  const [panic, operation] =
    /panicked at [^\n]*\n?attempt to (add|mul)\w* with overflow.*/s.exec(stderr) ?? [];
  if (panic === undefined || operation === undefined) return false;

  const sign = INTEGER_TYPE.exec(LIBRARY_FRAMES.exec(panic)?.[0] ?? '')?.[1];
  if (sign !== undefined) return sign === 'u';

  const [, path, line, column] = CHECK_PLACE.exec(panic) ?? [];
  if (path === undefined) return false;

  const built = await build(LISTING_FLAGS);
  if (built.kind !== 'built') return false;
  const listing = readFileSync(join(dirname(built.program.words[0] ?? ''), LISTING_NAME), 'utf8');
  return isUnsignedAt(listing, operation, { path, line: Number(line), column: Number(column) });
}
