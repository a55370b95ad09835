import { totalmem } from 'node:os';
import { CHECKS_HEADER_PATH, readKeptWarnings } from '../../languages/native/checks-header.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import type { BuildResult, Program } from '../../model/program.ts';
import { extendProgram } from '../../model/program.ts';
import { STACK_FORMAT } from './report.ts';
import { findPossibleCause, WARNING_FLAGS } from './warnings.ts';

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

const CHECK_FLAGS = [
  // The least optimisation at which GCC sees that a variable may not be set, and just the line numbers.
  ...['-Og', '-g1', '-fno-omit-frame-pointer'],
  '-fsanitize=address,undefined,float-cast-overflow',
  // These object to what does no harm in a contest, such as `int a[n]` with no elements, or repeat another check.
  '-fno-sanitize=vptr,alignment,nonnull-attribute,pointer-overflow,vla-bound,object-size',
  // checks.h ends the run at these two itself, so that it can let `&a[n]` and `1 << 31` pass.
  ...['-fno-sanitize-recover=all', '-fsanitize-recover=bounds,shift-base'],
  ...['-D_GLIBCXX_ASSERTIONS', '-include', CHECKS_HEADER_PATH],
  ...WARNING_FLAGS,
];
/** GCC has it from version 12. */
const PATTERN_FLAG = '-ftrivial-auto-var-init=pattern';
const LIBRARY_FLAGS = ['-D__JUDGEKIT_LIBRARY_CHECKS', '-D_GLIBCXX_SANITIZE_VECTOR'];
const FULL_FLAGS = [...LIBRARY_FLAGS, '-D_GLIBCXX_DEBUG'];
/** What a build with full checks tries first. */
export const ALL_CHECK_FLAGS: readonly string[] = [...CHECK_FLAGS, ...FULL_FLAGS, PATTERN_FLAG];

const ASAN_OPTIONS = [
  // None of these changes an answer.
  ...['detect_leaks=0', 'alloc_dealloc_mismatch=0', 'new_delete_type_mismatch=0', 'detect_odr_violation=0'],
  // New memory is filled with a pattern, by default only in its first 4 KB.
  `max_malloc_fill_size=${64 * MEBIBYTE}`,
  // The system would refuse the plain build this much too.
  `max_allocation_size_mb=${Math.ceil(totalmem() / MEBIBYTE)}`,
  // Watching dead frames makes a deep recursion crawl.
  'detect_stack_use_after_return=0',
  ...['handle_abort=1', 'handle_sigill=1', 'malloc_context_size=16', 'color=never'],
  `stack_trace_format='${STACK_FORMAT}'`,
].join(':');

const LACKS_SANITIZERS = /asan|ubsan|sanitize|clang_rt/;
const INSTALL_ADVICE =
  process.platform === 'win32'
    ? 'MinGW has none: use WSL.'
    : 'Install its sanitizer libraries (libasan and libubsan for GCC, compiler-rt for Clang).';

export function chooseCheckDepth(inputBytes: number): CheckDepth {
  return inputBytes <= LARGEST_FULLY_CHECKED_INPUT_BYTES ? 'full' : 'constant-time';
}

function explainFailure(message: string): string {
  const lines = message.trim().split('\n');
  const said = lines.find((line): boolean => /error|cannot find/.test(line)) ?? lines[0] ?? '';
  return LACKS_SANITIZERS.test(said)
    ? `The compiler cannot build it with sanitizers (${said}). ${INSTALL_ADVICE}`
    : `It does not compile with the checks (${said}).`;
}

/**
 * Builds a C or C++ program with sanitizers and the standard library's checks. A program that does not compile with
 * all of them, or a compiler that lacks some, gets the next fewer.
 */
export async function buildChecked(build: BuildWithFlags, depth: CheckDepth): Promise<CheckedBuild> {
  const choices = [...(depth === 'full' ? [FULL_FLAGS] : []), LIBRARY_FLAGS, []];
  let patternFlags = [PATTERN_FLAG];
  let message = '';

  for (const libraryFlags of choices) {
    let built = await build([...CHECK_FLAGS, ...libraryFlags, ...patternFlags]);
    if (built.kind !== 'built' && built.message.includes(PATTERN_FLAG)) {
      patternFlags = [];
      built = await build([...CHECK_FLAGS, ...libraryFlags]);
    }
    if (built.kind === 'built') {
      const program = extendProgram(built.program, { environment: { ASAN_OPTIONS } });
      return { kind: 'built', program, possibleCause: findPossibleCause(readKeptWarnings(program), program) };
    }

    message = built.message;
    if (/cannot find .*san|unrecognized .*-fsanitize/.test(message)) break;
  }
  return { kind: 'unavailable', reason: explainFailure(message) };
}
