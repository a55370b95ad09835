import type { Diagnosis } from '../../model/diagnosis.ts';
import type { BuildResult, Program } from '../../model/program.ts';

/** The library's full checks walk whole ranges, which makes `lower_bound` linear. */
export type CheckDepth = 'full' | 'constant-time';

/** Compiles the program as usual, with these flags added. */
export type BuildWithFlags = (flags: readonly string[]) => Promise<BuildResult>;

export interface CheckedProgram {
  readonly kind: 'built';
  readonly program: Program;
  /** What the compiler's warnings point to. It is worth showing where a run shows nothing. */
  readonly possibleCause: Diagnosis | null;
}

/** The reason is a sentence for the user. */
export type CheckedBuild = CheckedProgram | { readonly kind: 'unavailable'; readonly reason: string };

const LARGEST_FULLY_CHECKED_INPUT_BYTES = 16 * 1024;

export const CHECK_FLAGS = ['-g', '-O1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
export const LIBRARY_FLAGS: Readonly<Record<CheckDepth, string>> = {
  full: '-D_GLIBCXX_DEBUG',
  'constant-time': '-D_GLIBCXX_ASSERTIONS',
};
export const PATTERN_FLAG = '-ftrivial-auto-var-init=pattern';
/** A leak changes no answer. New memory is filled with a pattern, by default only in its first 4 KB. */
const CHECK_ENVIRONMENT = {
  ASAN_OPTIONS: `detect_leaks=0:max_malloc_fill_size=${2 ** 26}`,
  UBSAN_OPTIONS: 'print_stacktrace=1',
};

export function chooseCheckDepth(inputBytes: number): CheckDepth {
  return inputBytes <= LARGEST_FULLY_CHECKED_INPUT_BYTES ? 'full' : 'constant-time';
}

/** Builds a C or C++ program with sanitizers and the standard library's checks. */
export async function buildChecked(build: BuildWithFlags, depth: CheckDepth): Promise<CheckedBuild> {
  const flags = [...CHECK_FLAGS, LIBRARY_FLAGS[depth]];
  const patterned = await build([...flags, PATTERN_FLAG]);
  // GCC has that flag from version 12.
  const built = patterned.kind === 'built' ? patterned : await build(flags);
  if (built.kind !== 'built') {
    const said = built.message.trim().split('\n')[0];
    return {
      kind: 'unavailable',
      reason: `This toolchain cannot build it with sanitizers (${said}). Install libasan and libubsan.`,
    };
  }

  const environment = { ...built.program.environment, ...CHECK_ENVIRONMENT };
  return { kind: 'built', program: { ...built.program, environment }, possibleCause: null };
}
