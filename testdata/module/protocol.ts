import type { Whitespace } from '../../generator/description/cursor.ts';
import type { Description } from '../../generator/description/syntax.ts';
import type { Drawn, DrawPlan } from '../../generator/run.ts';
import type { Content } from '../../model/content.ts';

/** One call of a module's function, as it crosses to the worker. */
export type ModuleCall =
  | { readonly kind: 'generate'; readonly plan: DrawPlan; readonly argsTemplate: string }
  | { readonly kind: 'solve'; readonly input: string }
  | { readonly kind: 'validate'; readonly input: string; readonly args: readonly string[] };

export interface ModuleRequest {
  readonly bundlePath: string;
  readonly call: ModuleCall;
}

/** `reason` goes on from the module's name: "threw TypeError: ...". */
export interface CallFailure {
  readonly kind: 'crashed' | 'timed-out';
  readonly reason: string;
}

export type ModuleReply =
  /** The text is an input or an answer; a validator's is empty. */
  | ({ readonly kind: 'returned' } & Drawn)
  /** It turned its input or its draws away on purpose. */
  | { readonly kind: 'refused'; readonly reason: string }
  | CallFailure;

/** Work on a large input that needs no module, only the input description. */
export type DescriptionRequest =
  | { readonly kind: 'generate'; readonly description: Description; readonly plan: DrawPlan }
  | {
      readonly kind: 'validate';
      readonly description: Description;
      readonly input: Content;
      readonly whitespace: Whitespace;
    };

/** The value is what the work gave: a `Drawn` or null, or a `Validation`. */
export interface DescriptionReply {
  readonly kind: 'done';
  readonly value: unknown;
}

/** Where the worker leaves its reply when it runs as a program, with one request on its standard input. */
export const REPLY_FILE = 'reply';
