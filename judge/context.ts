import { availableParallelism } from 'node:os';
import { type Cache, openCache } from '../cache/store.ts';
import type { Launcher } from '../execution/launcher.ts';
import { openLauncher } from '../execution/open-launcher.ts';
import { Pool } from '../execution/pool.ts';
import { withWorkFolder } from '../execution/work-folder.ts';
import { applyOptions } from '../jobs/apply-options.ts';
import { type Builder, createBuilder } from '../languages/builder.ts';
import { describeError, UserError } from '../model/error.ts';
import type { EmitForProblem, JobControl } from '../model/event.ts';
import { DEFAULT_LIMITS, type Limits } from '../model/limits.ts';
import type { JudgeOptions, StressOptions, TestOptions } from '../model/options.ts';
import type { Problem } from '../model/problem.ts';
import { type ErrorReport, errorReport, type JobReport, type Report } from '../model/report.ts';
import { openProblem } from '../problem/open.ts';

const DEFAULT_SEED = '0';
const MOST_JOBS = 1024;

/** All that a job needs in order to build and run programs on one problem. */
export interface JudgeContext {
  /** With the options laid over it. */
  readonly problem: Problem;
  readonly options: JudgeOptions;
  readonly seed: string;
  readonly limits: Limits;
  readonly control: { readonly emit: EmitForProblem; readonly signal: AbortSignal };
  readonly workFolder: string;
  readonly launcher: Launcher;
  readonly builder: Builder;
  readonly cache: Cache;
  readonly pool: Pool;
  /** For the report; a job may add to them. */
  readonly notices: string[];
  /** Run when the job ends, before the work folder is removed. */
  readonly cleanups: (() => unknown)[];
}

function solutionPathsOf({ solutions = [], solution }: TestOptions & StressOptions): readonly string[] {
  return solution === undefined ? solutions : [solution];
}

function jobCountOf({ jobs = availableParallelism() }: JudgeOptions): number {
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_JOBS) return jobs;
  throw new UserError(`--jobs must be a whole number from 1 to ${MOST_JOBS}.`);
}

/**
 * Opens the problem and a launcher, and closes them however the work ends. An abort ends every program at
 * once, which rejects the runs under way. `adaptProblem` lets a job add to the problem before it is used.
 */
export function withContext<Result>(
  options: JudgeOptions,
  control: JobControl,
  work: (context: JudgeContext) => Promise<Result>,
  adaptProblem: (problem: Problem) => Problem | Promise<Problem> = (problem): Problem => problem,
): Promise<Result> {
  return withWorkFolder(async (workFolder): Promise<Result> => {
    const jobCount = jobCountOf(options);
    const problem = applyOptions(
      await adaptProblem(
        await openProblem(options.problem, workFolder, solutionPathsOf(options), options.allowRead),
      ),
      options,
    );
    const pool = new Pool(
      await openLauncher({ confine: options.confine ?? true, workFolder }),
      jobCount,
      options.jobs === undefined,
    );
    const { launcher } = pool;
    const closeLauncher = (): void => void launcher.close();
    const cleanups: (() => unknown)[] = [];
    control.signal.addEventListener('abort', closeLauncher);
    try {
      control.signal.throwIfAborted();
      const cache = openCache({ enabled: options.cache ?? true, workFolder });
      const context: JudgeContext = {
        problem,
        options,
        seed: options.seed ?? DEFAULT_SEED,
        limits: { ...DEFAULT_LIMITS, ...problem.limits },
        control: { ...control, emit: (event) => control.emit({ ...event, problem: problem.name }) },
        workFolder,
        launcher,
        builder: createBuilder({ launcher, cache, workFolder }),
        cache,
        pool,
        notices: [...problem.notices, ...launcher.unenforcedLimits],
        cleanups,
      };
      if (problem.timeLimitRule === null) return await work(context);
      const { withDerivedTimeLimit } = await import('./time-limit.ts');
      return await work(await withDerivedTimeLimit(context, problem.timeLimitRule));
    } finally {
      control.signal.removeEventListener('abort', closeLauncher);
      await launcher.close();
      for (const cleanup of cleanups) await cleanup();
    }
  });
}

/** For a job that judges no solution, and so need not wait for a time limit to be derived. */
export function withoutTimeLimitRule(problem: Problem): Problem {
  return { ...problem, timeLimitRule: null };
}

/** What every job's report says of its run. */
export function runFactsOf(
  { problem, seed, limits, notices, control }: JudgeContext,
  startMs: number,
): Omit<JobReport, 'schema' | 'ok'> {
  return {
    problem: problem.name,
    seed,
    limits,
    elapsedMs: Math.round(performance.now() - startMs),
    notices,
    ...(control.signal.aborted && { interrupted: true }),
  };
}

/** Turns a throw into a report, and sends the report as the last event. */
export async function runJob<Finished extends Report>(
  control: JobControl,
  work: () => Promise<Finished>,
): Promise<Finished | ErrorReport> {
  const report = await work().catch(
    (error: unknown): ErrorReport =>
      control.signal.aborted
        ? { ...errorReport('Interrupted.'), interrupted: true }
        : errorReport(describeError(error)),
  );
  control.emit({ type: 'finished', problem: report.job === undefined ? null : report.problem, report });
  return report;
}
