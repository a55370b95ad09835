import type { JudgeEvent } from '../model/event.ts';

export type JobName = 'test' | 'stress' | 'verify' | 'mutate';

export interface RunRequest {
  readonly kind: 'run';
  readonly job: JobName;
  readonly options: unknown;
  readonly wantsEvents: boolean;
}

/** From the host to the engine: one job, then perhaps an abort. */
export type Request = RunRequest | { readonly kind: 'abort' };

/** From the engine to the host. The last event of the last batch is `finished`. */
export type Reply = readonly JudgeEvent[];
