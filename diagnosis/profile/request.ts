import type { Cache } from '../../cache/store.ts';
import type { RunRequest } from '../../execution/launcher.ts';
import type { Execution } from '../../model/execution.ts';
import type { Language } from '../../model/language.ts';
import type { Limits } from '../../model/limits.ts';
import type { BuildResult, Program } from '../../model/program.ts';

export interface ProfileRequest {
  readonly language: Language;
  /** The plain build, which got the verdict. */
  readonly program: Program;
  readonly verdict: 'TLE' | 'MLE' | 'RE';
  /** The CPU time of the failed run. It tells a program that waits from one that is slow. */
  readonly cpuMs: number | null;
  readonly limits: Limits;
  /** Holds the compiled samplers. */
  readonly cache: Cache;
  /** Builds the same source again, with these flags after the plain ones. */
  readonly build: (moreFlags: readonly string[]) => Promise<BuildResult>;
  /** Runs a program on the failing case, with a plain start. The samples come back through `collect`. */
  readonly run: (request: Pick<RunRequest, 'program' | 'limits' | 'collect'>) => Promise<Execution>;
  /** Checked between the steps. Ending a build or a run that is under way is up to the two callbacks. */
  readonly signal: AbortSignal;
}
