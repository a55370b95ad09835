import type { ComparisonSettings, Tolerance } from '../model/comparison.ts';
import type { JudgeEvent } from '../model/event.ts';
import type { JudgeOptions, ReportPaths } from '../model/options.ts';

export interface CompareOptions extends Omit<ComparisonSettings, 'tolerance'> {
  /** A single bound, such as `1e-6`, is both absolute and relative. */
  readonly tolerance?: number | string | Tolerance;
}

/** What `test`, `stress`, `verify` and `mutate` all take beside their own options. */
export interface RunOptions extends ReportPaths {
  readonly compare?: CompareOptions;
  /** The folder that paths are relative to. Defaults to the current one. */
  readonly cwd?: string;
  /** Ends the run and every program in it; the call then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** If it throws or rejects, the run ends and the call rejects with that error. */
  readonly onEvent?: (event: JudgeEvent) => void;
}

export type WithRunOptions<Options extends JudgeOptions> = Omit<
  Options,
  'compare' | 'firstCases' | 'isAttended' | 'skipsGroupDetails'
> &
  RunOptions;
