import type { CheckResult } from '../../model/comparison.ts';
import { type Content, readContentHead } from '../../model/content.ts';
import { decodeEscaping, printable } from '../../model/printable.ts';

export type CaseFile = 'input' | 'output' | 'answer';

/** What a checker or an interactor that exited by itself has left. */
export interface Reply {
  readonly code: number;
  readonly stderr: string;
  /** Empty for an interactor, whose standard output went to the solution. */
  readonly stdout: Content;
  /** By name within the feedback folder. */
  readonly files: Readonly<Record<string, Content>>;
}

/** How one judge calls a checker, and what the checker's reply means there. */
export interface ProtocolRules {
  /** `pathOf` makes a file readable and gives its path. */
  readonly checkerArgs: (pathOf: (file: CaseFile) => string) => string[];
  /** An interactor writes `output` itself. Null where the judge has no interactors of its own. */
  readonly interactorArgs: ((pathOf: (file: CaseFile) => string) => string[]) | null;
  /** Files that the checker opens by these names in its working folder. */
  readonly fixedNames?: Readonly<Record<string, CaseFile>>;
  readonly readsOutputOnStdin?: true;
  /** With its final slash. All of it is fetched; without one, only `feedbackNames` in the working folder are. */
  readonly feedbackFolder?: string;
  readonly feedbackNames?: readonly string[];
  readonly read: (reply: Reply) => CheckResult;
}

export const NEXT_INPUT_NAME = 'nextpass.in';

const MESSAGE_LENGTH = 2000;

export function textOf(content: Content | undefined): string {
  return content === undefined ? '' : decodeEscaping(readContentHead(content, 4 * MESSAGE_LENGTH)).trim();
}

/** A program's own words, bounded and safe to show. */
function messageOf(text: string): string {
  const trimmed = text.trim().replaceAll('\r\n', '\n');
  return printable(trimmed.length > MESSAGE_LENGTH ? `${trimmed.slice(0, MESSAGE_LENGTH)}…` : trimmed);
}

/** Null unless the text is one finite decimal number. */
export function numberOf(text: string): number | null {
  const isDecimal = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text);
  return isDecimal && Number.isFinite(Number(text)) ? Number(text) : null;
}

export function decided(
  isAccepted: boolean,
  words: string,
  score: { readonly fraction?: number; readonly points?: number } = {},
): CheckResult {
  const message = messageOf(words);
  if (!isAccepted)
    return { kind: 'rejected', message: message || 'Rejected, with no reason given.', ...score };
  return { kind: 'accepted', ...(message !== '' && { message }), ...score };
}

/** `deed` follows the program's name in a sentence: "exited with code 5". */
export function failed(deed: string, words: string): CheckResult {
  return { kind: 'checker-failed', message: `${deed}.\n${messageOf(words)}`.trimEnd() };
}
