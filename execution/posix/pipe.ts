import { UserError } from '../../model/error.ts';
import { bind, lastErrorName, type Pointer } from '../unix/ffi.ts';

const F_SETFD = 2;
const FD_CLOEXEC = 1;

const pipe = bind<[Pointer]>('int pipe(void *)');
// Apple's arm64 passes variadic arguments on the stack, so the prototype must show them.
const fcntl = bind<[number, number, 'int', number]>('int fcntl(int, int, ...)');

/** macOS has no `pipe2`, so the ends are marked afterwards to close at an exec. */
export function createPipe(): { readonly readEnd: number; readonly writeEnd: number } {
  const ends = new Int32Array(2);
  if (pipe(ends) !== 0)
    throw new UserError(
      `A pipe could not be made (${lastErrorName()}).`,
      'Lower --jobs, or raise `ulimit -n`.',
    );

  for (const end of ends) fcntl(end, F_SETFD, 'int', FD_CLOEXEC);
  return { readEnd: Number(ends[0]), writeEnd: Number(ends[1]) };
}
