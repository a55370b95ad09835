import type { Execution } from '../model/execution.ts';
import { exitedCleanly } from '../model/execution.ts';
import type { BuildResult, Program } from '../model/program.ts';

// Builds a C or C++ program with sanitizers, and says what they found in a run.

export type CheckedBuild =
  | {
      readonly kind: 'built';
      /** Has the sanitizers. Where the compiler can do that, what it never sets holds a pattern. */
      readonly program: Program;
      /** The same source, with zero in each variable that it never sets. Null where the compiler cannot do that. */
      readonly zeroed: Program | null;
    }
  /** The toolchain has no sanitizers, or the program does not build with them. */
  | { readonly kind: 'unavailable'; readonly reason: string };

export interface UndefinedBehaviour {
  readonly kind: 'undefined-behaviour';
  /** The sanitizer's own words, such as "shift exponent 32 is too large for 32-bit type 'int'". */
  readonly message: string;
  /** The innermost line of the program's own sources, where the report names one. */
  readonly place: { readonly path: string; readonly line: number } | null;
}

export type CheckedRun =
  | { readonly kind: 'clean' }
  | UndefinedBehaviour
  /** It did not run to its end, and no check says why. It needs far more time, memory and stack than the plain build. */
  | { readonly kind: 'unfinished'; readonly execution: Execution };

const CHECK_FLAGS = [
  '-g',
  '-O1',
  '-fsanitize=address,undefined',
  '-fno-sanitize-recover=all',
  '-D_GLIBCXX_ASSERTIONS',
];
const PATTERN_FLAG = '-ftrivial-auto-var-init=pattern';
const ZEROED_FLAGS = ['-O1', '-ftrivial-auto-var-init=zero'];
/** A leak changes no answer. New memory is filled with a pattern, by default only in its first 4 KB. */
const CHECK_ENVIRONMENT = {
  ASAN_OPTIONS: `detect_leaks=0:max_malloc_fill_size=${2 ** 26}`,
  UBSAN_OPTIONS: 'print_stacktrace=1',
};
const REPORTS = [
  /: runtime error: (.*)/,
  /ERROR: AddressSanitizer: (?!stack-overflow|out of memory|allocator|requested|failed)([\w-]+)/,
  /include\/c\+\+\/.*: (Assertion '.*' failed)/,
];

/** `build` compiles the program as usual, with these flags added. */
export async function buildChecked(
  build: (flags: readonly string[]) => Promise<BuildResult>,
): Promise<CheckedBuild> {
  const [patterned, zeroed] = await Promise.all([build([...CHECK_FLAGS, PATTERN_FLAG]), build(ZEROED_FLAGS)]);
  // GCC has these flags from version 12.
  const built = patterned.kind === 'built' ? patterned : await build(CHECK_FLAGS);
  if (built.kind !== 'built')
    return { kind: 'unavailable', reason: built.message.trim().split('\n')[0] ?? '' };

  const environment = { ...built.program.environment, ...CHECK_ENVIRONMENT };
  return {
    kind: 'built',
    program: { ...built.program, environment },
    zeroed: zeroed.kind === 'built' ? zeroed.program : null,
  };
}

function findPlace(report: string, { sourcePaths }: Program): UndefinedBehaviour['place'] {
  for (const [, name, line] of report.matchAll(/([^\s/\\:]+):(\d+)/g)) {
    const path = sourcePaths.find((source) => source.split(/[\s/\\]/).at(-1) === name);
    if (path !== undefined) return { path, line: Number(line) };
  }
  return null;
}

/** `program` is one that `buildChecked` gave. */
export function readCheckedRun(program: Program, execution: Execution): CheckedRun {
  const { ending, stderr } = execution;
  if (exitedCleanly(ending)) return { kind: 'clean' };

  const message = REPORTS.map((report) => report.exec(stderr)?.[1]).find((words) => words !== undefined);
  if (message === undefined) return { kind: 'unfinished', execution };
  return { kind: 'undefined-behaviour', message, place: findPlace(stderr, program) };
}
