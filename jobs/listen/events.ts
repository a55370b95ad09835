import type { Limits } from '../../model/limits.ts';
import type { ReceivedProblem } from './received.ts';

export interface ReceivedEvent {
  readonly type: 'problem';
  readonly name: string;
  readonly url: string;
  /** It and `solution` start from the folder that is listened in. */
  readonly folder: string;
  /** The copy of the template, if one was made now. */
  readonly solution: string | null;
  readonly new: boolean;
  readonly interactive: boolean;
  readonly samples: number;
  readonly limits: Partial<Limits>;
  readonly files: ReceivedProblem['files'];
  readonly notices: readonly string[];
}

/** Each is a line of `listen --json`. */
export type ListenEvent =
  | {
      readonly type: 'listening';
      readonly port: number;
      readonly takenPorts: readonly number[];
      readonly folder: string;
      readonly template: string | null;
      readonly notices: readonly string[];
    }
  | ReceivedEvent
  | { readonly type: 'refused'; readonly status: number; readonly message: string }
  /** Every problem of one click has come. */
  | { readonly type: 'batch'; readonly folders: readonly string[]; readonly refused: number };
