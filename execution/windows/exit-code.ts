import type { Ending } from '../../model/execution.ts';
import type { Outcome, Reading } from '../driver.ts';

// Windows has no signals: a program that crashes exits with the status of its exception.
const CRASH_NAMES: Readonly<Record<number, string>> = {
  1073741845: 'SIGABRT',
  2147483650: 'STATUS_DATATYPE_MISALIGNMENT',
  2147483651: 'STATUS_BREAKPOINT',
  3221225477: 'STATUS_ACCESS_VIOLATION',
  3221225478: 'STATUS_IN_PAGE_ERROR',
  3221225495: 'STATUS_NO_MEMORY',
  3221225501: 'STATUS_ILLEGAL_INSTRUCTION',
  3221225612: 'STATUS_ARRAY_BOUNDS_EXCEEDED',
  3221225614: 'STATUS_FLOAT_DIVIDE_BY_ZERO',
  3221225616: 'STATUS_FLOAT_INVALID_OPERATION',
  3221225617: 'STATUS_FLOAT_OVERFLOW',
  3221225620: 'STATUS_INTEGER_DIVIDE_BY_ZERO',
  3221225621: 'STATUS_INTEGER_OVERFLOW',
  3221225622: 'STATUS_PRIVILEGED_INSTRUCTION',
  3221225725: 'STATUS_STACK_OVERFLOW',
  3221225786: 'STATUS_CONTROL_C_EXIT',
  3221226356: 'STATUS_HEAP_CORRUPTION',
  // The Universal C Runtime's `abort` ends so, and other code tells a failed assertion by this name.
  3221226505: 'SIGABRT',
};

// With these, the loader gave up before the program's first instruction.
const LOADER_FAILURES: Readonly<Record<number, string>> = {
  3221225595: 'a DLL that it needs is damaged, or made for another processor.',
  3221225781: 'a DLL that it needs was not found.',
  3221225784: 'a DLL that it needs is of another version.',
  3221225785: 'a DLL that it needs is of another version.',
};
const DLL_HINT = 'Put the bin folder of the compiler that built it first in PATH, or link it with -static.';

/** What the exit code of a Windows process says. */
export function decodeExitCode(exitCode: number, reading: Reading | null): Outcome {
  const status = exitCode >>> 0;
  const startFailure = LOADER_FAILURES[status];
  if (startFailure !== undefined) return { startFailure, hint: DLL_HINT };

  const isException = status >>> 24 === 0xc0;
  const signal =
    CRASH_NAMES[status] ?? (isException ? `exception 0x${status.toString(16).toUpperCase()}` : null);
  // The code is signed, so that `return -1` reads as it was written.
  return {
    ending: signal === null ? { kind: 'exited', code: status | 0 } : { kind: 'signalled', signal },
    reading,
  };
}

const ABORT_EXIT_CODE = 3;
const ABORT_MESSAGE =
  /^(Assertion failed[:!]|terminate called |This application has requested the Runtime to terminate)/m;

/** In the C runtime that most MinGW builds use, `abort` is a plain exit. Only its message tells the two apart. */
export function recognizeAbort(ending: Ending, stderr: string): Ending {
  const hasAborted =
    ending.kind === 'exited' && ending.code === ABORT_EXIT_CODE && ABORT_MESSAGE.test(stderr);
  return hasAborted ? { kind: 'signalled', signal: 'SIGABRT' } : ending;
}
