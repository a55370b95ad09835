import type { Drawn, DrawPlan } from '../../generator/run.ts';

/** One call of a module's function, as it crosses to the worker. */
export type ModuleCall =
  | { readonly kind: 'generate'; readonly plan: DrawPlan; readonly argsTemplate: string }
  | { readonly kind: 'solve'; readonly input: string }
  | { readonly kind: 'validate'; readonly input: string; readonly args: readonly string[] };

export interface ModuleRequest {
  readonly bundlePath: string;
  readonly call: ModuleCall;
}

export type ModuleReply =
  /** The text is an input or an answer; a validator's is empty. */
  | ({ readonly kind: 'returned' } & Drawn)
  /** It turned its input or its draws away on purpose. */
  | { readonly kind: 'refused'; readonly reason: string }
  /** `reason` goes on from the module's name: "threw TypeError: ...". */
  | { readonly kind: 'crashed' | 'timed-out'; readonly reason: string };

/** Where the worker leaves its reply when it runs as a program, with one request on its standard input. */
export const REPLY_FILE = 'reply';
