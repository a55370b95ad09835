import { errorCode, UserError } from '../model/error.ts';
import { describeWriteError } from '../report/files.ts';
import { formatError } from '../report/terminal/display.ts';

/** A failed write is kept here, because Node resets `process.stdout.errored` so that the stream can be used again. */
const FAILURE = Symbol('failure');
type GuardedStream = NodeJS.WriteStream & { [FAILURE]?: unknown };

function keepFailure(this: GuardedStream, error: unknown): void {
  this[FAILURE] ??= error;
}

/** Without a listener, a failed write ends the process with a stack trace and the exit code of a failed solution. */
export function guardStreams(): void {
  for (const stream of [process.stdout, process.stderr])
    stream.off('error', keepFailure).on('error', keepFailure);
}

export function isStdoutClosed(): boolean {
  return FAILURE in process.stdout;
}

export function print(text: string | Uint8Array): void {
  guardStreams();
  // Node ignores a short write to a file, so a full disk shows only in the write after it.
  process.stdout.write(text.slice(0, -1));
  process.stdout.write(text.slice(-1));
}

/** Resolves to the faults. A closed pipe, as after `| head`, is not one: the run goes on and writes its files. */
export async function flushStdout(): Promise<string[]> {
  await new Promise((resolve) => process.stdout.write('', resolve));
  const error = (process.stdout as GuardedStream)[FAILURE] ?? process.stdout.errored;
  const hasReaderLeft = ['EPIPE', 'EIO', 'ECONNRESET'].includes(errorCode(error) ?? '');
  return error === null || hasReaderLeft ? [] : [describeWriteError('Standard output', error)];
}

/** For a command that prints one text. Throws where it could not be written. */
export async function writeStdout(text: string | Uint8Array): Promise<void> {
  print(text);
  const [fault] = await flushStdout();
  if (fault !== undefined) throw new UserError(fault);
}

export function writeStderr(text: string | Uint8Array): void {
  guardStreams();
  process.stderr.write(text);
}

export function printError(message: string): void {
  writeStderr(formatError(message));
}
