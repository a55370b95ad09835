import type { Diagnosed } from './diagnosis.ts';
import type { JobReport } from './report.ts';
import type { Verdict } from './result.ts';

/** How one run of a solution went. What was not measured is null. */
export interface RunOutcome extends Diagnosed {
  /** `RAN` after a clean run. */
  readonly verdict: Verdict;
  readonly message: string;
  readonly exitCode: number | null;
  readonly signal: string | null;
  readonly cpuMs: number | null;
  readonly wallMs: number | null;
  readonly peakBytes: number | null;
}

/** What `run` tells. It is no stored report: nothing merges it, or takes it as a baseline. */
export interface RunReport extends JobReport, RunOutcome {
  readonly job: 'run';
  readonly solution: string;
  readonly case: string | null;
  readonly savedPath: string | null;
}
