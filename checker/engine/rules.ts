import type { NumberMatcher } from './numbers.ts';

/** What must agree in the whitespace between two tokens. */
export type GapRule =
  | 'nothing'
  /** Whether there is any. It joins punctuation to its word again. */
  | 'presence'
  | 'line-count'
  /** All but the blanks that end a line. */
  | 'trimmed'
  /** All but CR. */
  | 'untrimmed'
  /** All but the CR that ends a line, and the newline that ends the last. */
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
  readonly classes: Uint8Array;
  readonly gaps: GapRule;
  /** What may come in any order. */
  readonly unordered: 'line' | 'token' | null;
  readonly skipsBomOf: 'both' | 'output' | 'neither';
  readonly ignoresCase: boolean;
  readonly ignoresSignOfZero: boolean;
  /** Null where numbers are compared as text. */
  readonly numbers: NumberMatcher | null;
  readonly answer: AnswerRules | null;
}

export const ALL_SPACES = ' \t\n\r\v\f';
