import { errorCode, UserError } from '../model/error.ts';
import { describeWriteError } from '../report/files.ts';

let stdoutError: unknown = null;
let isGuarded = false;

/** Without a listener, a failed write ends the process with a stack trace and the exit code of a failed solution. */
export function guardStreams(): void {
  if (isGuarded) return;
  isGuarded = true;
  process.stdout.on('error', (error: unknown): void => {
    stdoutError ??= error;
  });
  process.stderr.on('error', (): void => {});
}

export function isStdoutClosed(): boolean {
  return stdoutError !== null;
}

export function print(text: string | Uint8Array): void {
  guardStreams();
  // Node ignores a short write to a file, so a full disk shows only in the write after it.
  process.stdout.write(text.slice(0, -1));
  process.stdout.write(text.slice(-1));
}

/** Resolves to the faults. A reader that has left is none: the run goes on, and its files are written. */
export async function flushStdout(): Promise<string[]> {
  await new Promise((resolve) => process.stdout.write('', resolve));
  const error = stdoutError ?? process.stdout.errored;
  const hasReaderLeft = ['EPIPE', 'EIO', 'ECONNRESET'].includes(errorCode(error) ?? '');
  return error === null || hasReaderLeft ? [] : [describeWriteError('Standard output', error)];
}

/** For a command that prints one text. Throws where it could not be written. */
export async function writeStdout(text: string | Uint8Array): Promise<void> {
  print(text);
  const [fault] = await flushStdout();
  if (fault !== undefined) throw new UserError(fault);
}

export function writeStderr(text: string): void {
  guardStreams();
  process.stderr.write(text);
}
