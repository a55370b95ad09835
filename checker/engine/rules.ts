import type { NumberMatcher } from './numbers.ts';

/** What must agree in the whitespace between two tokens. */
export type GapRule =
  | 'nothing'
  /**
   * Only whether there is any whitespace. This keeps `a,b` and `a , b` apart, though their tokens are the
   * same.
   */
  | 'presence'
  /** Only the number of newlines. */
  | 'line-count'
  /** Everything except blanks at the end of a line. */
  | 'trimmed'
  /** Like `trimmed`, but at the end of the text only lines with no blanks on them are dropped. */
  | 'trimmed-keeping-blank-lines'
  /** Everything except carriage returns. */
  | 'untrimmed'
  /** Everything except a CR at the end of a line, and the newline after the last line. */
  | 'any-line-ending'
  | 'everything';

export type AnswerShape = 'number' | 'integer' | 'int32' | 'int64' | 'yes-no';

/** What a stock checker demands of the answer file. */
export interface AnswerRules {
  readonly checkerName: string;
  readonly shape: AnswerShape;
  /** With `first`, whatever follows the first token is not read. */
  readonly tokens: 'all' | 'first' | 'only-one';
}

/** The settings of the engine. Every mode and every stock checker is one value of this. */
export interface Rules {
  /** The class of each byte value: space, punctuation or part of a word. */
  readonly classes: Uint8Array;
  readonly gaps: GapRule;
  /** Whether lines or tokens may come in any order. */
  readonly unordered: 'line' | 'token' | null;
  readonly skipsBomOf: 'both' | 'output' | 'neither';
  /** The texts are read as testlib reads lines. */
  readonly dropsLoneCr?: true;
  readonly ignoresCase: boolean;
  readonly ignoresSignOfZero: boolean;
  /** Null where numbers are compared as text. */
  readonly numbers: NumberMatcher | null;
  readonly answer: AnswerRules | null;
}

export const ALL_SPACES = ' \t\n\r\v\f';
