import type { CheckResult } from '../../model/comparison.ts';
import { type Content, readContentHead } from '../../model/content.ts';
import { decodeEscaping, printable } from '../../model/printable.ts';

export type CaseFile = 'input' | 'output' | 'answer';

/** Everything that a checker or an interactor produced, if it exited by itself. */
export interface Reply {
  readonly code: number;
  readonly stderr: string;
  /** Empty for an interactor, whose standard output went to the solution. */
  readonly stdout: Content;
  /** The feedback files, by their names within the feedback folder. */
  readonly files: Readonly<Record<string, Content>>;
  /** The points that the case is worth. */
  readonly worth: number;
}

/** How one judge calls a checker, and what the checker's reply means there. */
export interface ProtocolRules {
  /** `locate` makes a file readable by the program and returns its path. */
  readonly checkerArgs: (locate: (file: CaseFile) => string, worth: number) => string[];
  /** For an interactor, `output` is a file that it writes. Null if this judge has no interactors. */
  readonly interactorArgs: ((locate: (file: CaseFile) => string) => string[]) | null;
  /** Files that the checker opens by these names in its working folder. */
  readonly fixedNames?: Readonly<Record<string, CaseFile>>;
  /** All of its own arguments are paths, and they must hold even if the program changes its folder. */
  readonly takesAbsolutePaths?: true;
  readonly readsOutputOnStdin?: true;
  /** Death by SIGABRT, as after a failed `assert`, is a rejection. */
  readonly rejectsByAborting?: true;
  /** A program written for `oj` is called in the same way, so that protocol is suggested after a failed `assert`. */
  readonly offersOj?: true;
  /** A folder, with its final slash, whose files are all collected after the run. */
  readonly feedbackFolder?: string;
  /** For a protocol with no feedback folder, the files to collect from the working folder. */
  readonly feedbackNames?: readonly string[];
  /** If set, the only feedback file that reaches the next pass. The solution is given it too. */
  readonly stateName?: string;
  /** The feedback files in which it may give a score. */
  readonly scoreNames?: readonly string[];
  /** What messages call the program, if not a checker. */
  readonly role?: string;
  readonly read: (reply: Reply) => CheckResult;
}

export const NEXT_INPUT_NAME = 'nextpass.in';
/** What a case is worth where the problem does not say. */
export const DEFAULT_WORTH = 100;

const MAX_MESSAGE_CHARACTERS = 2000;

/** Reads the start of a feedback file as text. A missing file is empty. */
export function readText(content: Content | undefined): string {
  return content === undefined
    ? ''
    : decodeEscaping(readContentHead(content, 4 * MAX_MESSAGE_CHARACTERS)).trim();
}

/** Shortens a program's message and makes it safe to print. */
function cleanMessage(text: string): string {
  const trimmed = text.trim().replaceAll('\r\n', '\n');
  return printable(
    trimmed.length > MAX_MESSAGE_CHARACTERS ? `${trimmed.slice(0, MAX_MESSAGE_CHARACTERS)}…` : trimmed,
  );
}

/** Null unless the text is one finite decimal number. */
export function parseNumber(text: string): number | null {
  const isDecimal = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text);
  return isDecimal && Number.isFinite(Number(text)) ? Number(text) : null;
}

/** Builds the result of a checker that accepted or rejected the output. */
export function makeDecision(
  isAccepted: boolean,
  feedback: string,
  score: { readonly fraction?: number; readonly points?: number; readonly exactPoints?: string } = {},
): CheckResult {
  const message = cleanMessage(feedback);
  if (!isAccepted)
    return { kind: 'rejected', message: message || 'Rejected, with no reason given.', ...score };
  return { kind: 'accepted', ...(message !== '' && { message }), ...score };
}

/** Builds the result of a broken checker. `cause` completes "The checker …", as in "exited with code 5". */
export function makeFailure(cause: string, feedback: string): CheckResult {
  return { kind: 'checker-failed', message: `${cause}.\n${cleanMessage(feedback)}`.trimEnd() };
}
