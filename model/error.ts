/** A fault that the user can mend. It is shown without a stack trace, and gives exit code 2. */
export class UserError extends Error {
  override readonly name: string = 'UserError';

  /** `cause` names the file and what is wrong with it; `nextStep` says what to do. */
  constructor(cause: string, nextStep?: string) {
    super(nextStep === undefined ? cause : `${cause}\n${nextStep}`);
  }
}

/** A file or folder that cannot be built or run, through no fault of this host. */
export class NotAProgramError extends UserError {}

/** Ctrl-C ended a program of ours. That can be seen before the same Ctrl-C reaches this process. */
export class InterruptedError extends Error {}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const SYSTEM_ADVICE: Readonly<Record<string, readonly [cause: string, nextStep: string]>> = {
  ENOENT: ['no such file or folder', 'Check the path.'],
  ENOTDIR: ['a part of this path is not a folder', 'Check the path.'],
  EISDIR: ['this is a folder', 'Name a file.'],
  EEXIST: ['a file of this name is in the way', 'Choose another path, or move the file.'],
  ELOOP: ['its links form a loop', 'Mend or remove the link.'],
  ENAMETOOLONG: ['the name is too long', 'Choose a shorter path.'],
  EACCES: ['permission denied', 'Change its permissions, or choose another path.'],
  EPERM: ['permission denied', 'Change its permissions, or choose another path.'],
  EROFS: ['the file system is read-only', 'Choose a path that can be written.'],
  ENOSPC: ['the disk is full', 'Free some space and run the command again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space and run the command again.'],
  EMFILE: ['too many files are open', 'Lower --jobs, or raise the limit with ulimit -n.'],
};

/** What to tell the user about anything thrown. Only a bug of ours keeps its stack trace. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof UserError) return error.message;

  const advice = SYSTEM_ADVICE[errorCode(error) ?? ''];
  if (advice === undefined) return `This is a bug in judgekit; please report it.\n${error.stack}`;

  const isOutOfSpace = errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT';
  // A copy fails for lack of space at its destination, and a write names no file at all.
  const { path, dest } = error as { path?: string; dest?: string };
  const place = (isOutOfSpace && dest) || path;
  if (place === undefined && isOutOfSpace)
    return `A file could not be written, to the output or the temporary folder (TMPDIR): ${advice[0]}.\n${advice[1]}`;
  return `${place ?? 'A file could not be read or written'}: ${advice[0]}.\n${advice[1]}`;
}

/** For a caller of the library, who can tell a missing file from a bug only by the error's class. */
export function throwAsUserError(error: unknown): never {
  throw errorCode(error) === undefined ? error : new UserError(describeError(error));
}

/** Runs `work`, and leads the message of a UserError that it throws with `place`. */
export function withPlace<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${place}: ${error.message}`) : error;
  }
}

/** For `.catch`: hands back a UserError as a value, and throws anything else on. */
export function keepUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  throw error;
}
