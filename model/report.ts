// These types are the one definition of the reports. After changing one, or a type that it uses, run
// `npm run schema` to renew the check of stored reports.

import type { Difference, Marks } from './comparison.ts';
import type { Diagnosis, Subtest } from './diagnosis.ts';
import type { Limits } from './limits.ts';
import type { Mutation } from './mutate-report.ts';
import type { Optimization } from './optimization.ts';
import type { Shard } from './options.ts';
import { isFailure, type SolutionResult, type Verdict } from './result.ts';
import type { Scoring } from './scoring.ts';
import type { Slowest } from './slowest.ts';
import type { VerifyCheck } from './verify-check.ts';

export const REPORT_SCHEMA = 1;

export interface JobReport {
  readonly schema: typeof REPORT_SCHEMA;
  /** True exactly when the exit code is 0. */
  readonly ok: boolean;
  readonly problem: string;
  readonly seed: string;
  readonly limits: Limits;
  readonly elapsedMs: number;
  /** What this host did not enforce, and what the problem asked for that was not done. */
  readonly notices: readonly string[];
  /** The job was cut short, and the report holds what it had by then. */
  readonly interrupted?: true;
  /** The job ended, but a report file could not be written. */
  readonly error?: string;
}

export interface ShardStamp extends Shard {
  /** Equal for the shards of one run: a hash of the problem's cases, the solutions and the settings. */
  readonly runHash: string;
  /** The Git commits that were checked out, where a shard opens only its own problems and so cannot hash the others. */
  readonly commits?: readonly string[];
  readonly failFast?: true;
  /** The hash of the baseline's file, by which `merge` knows not to write a failed run over it. */
  readonly baselineHash?: string;
}

export interface BaselineChange {
  readonly kind: 'broken' | 'missing' | 'new-failure' | 'slower' | 'worse-score' | 'fixed';
  readonly solution: string;
  /** Null where the whole solution is meant. */
  readonly case: string | null;
  readonly message: string;
}

export interface TestReport extends JobReport {
  readonly job: 'test';
  readonly solutions: readonly SolutionResult[];
  /** The number of cases in the whole run, over all shards. */
  readonly caseCount: number;
  readonly scoring?: Scoring;
  readonly shard?: ShardStamp;
  readonly changes?: readonly BaselineChange[];
  readonly optimization?: Optimization;
  /**
   * Set where each source was judged on the problem that it names. `limits` are then the widest of any source, and
   * `caseCount` is the sum over `solutions`.
   */
  readonly library?: {
    /** Over all shards, less the ignored ones. */
    readonly sourceCount: number;
    /** The sources that are marked `IGNORE`. */
    readonly ignored: readonly string[];
  };
}

export interface Counterexample {
  readonly verdict: Verdict;
  readonly input: string;
  /** Null where no answer is known. */
  readonly expected: string | null;
  readonly actual: string;
  readonly replay: string;
  readonly message: string;
  readonly difference?: Difference;
  readonly marks?: Marks;
  readonly stderr: string;
  readonly transcript: string | null;
  /** The attempt that first failed, from 1, whichever shard ran it. */
  readonly attempt: number;
  readonly originalBytes: number;
  readonly shrinkRuns: number;
  /** False where time or an interrupt ended the shrinking. */
  readonly isFullyShrunk: boolean;
  /** Set where the solution fails on this input only sometimes. */
  readonly flaky: { readonly failures: number; readonly runs: number } | null;
  readonly savedPath: string | null;
  /** It came from a guessed description, and no validator has seen it. */
  readonly mayBeInvalid?: true;
  readonly diagnosis?: Diagnosis;
  /** Why no cause could be looked for. */
  readonly undiagnosed?: string;
  readonly subtest?: Subtest;
}

export interface StressReport extends JobReport {
  readonly job: 'stress';
  readonly solution: string;
  readonly runs: number;
  readonly counterexample: Counterexample | null;
  /** There was no reference, so no output was compared with an answer. */
  readonly noAnswer?: true;
  /** The input description, where it is a guess. */
  readonly guessedDescription?: string;
  /** Set by `--find slow`, once an input has been timed. */
  readonly slowest?: Slowest;
  /** Set where the solution did not compile. */
  readonly compileError?: string;
  readonly shard?: ShardStamp;
}

export interface Finding {
  readonly check: VerifyCheck;
  readonly severity: 'error' | 'warning';
  /** What is wrong, then on a new line what to change. */
  readonly message: string;
  /** The file to change, where there is one. */
  readonly path?: string;
  /** The smallest input that shows it. */
  readonly input?: string;
}

export interface VerifiedSolution extends SolutionResult {
  /** It got the verdict that its folder, such as `wrong_answer/`, expects. */
  readonly asExpected: boolean;
  /** The groups in which a failure settled the result, so that the cases after it were not run. */
  readonly stoppedGroups?: readonly string[];
}

export interface VerifyReport extends JobReport {
  readonly job: 'verify';
  readonly findings: readonly Finding[];
  readonly solutions: readonly VerifiedSolution[];
  readonly suggestedTimeLimitMs: number | null;
  /** How many of the solutions' results came from the cache. */
  readonly reused?: number;
}

export interface MutateReport extends JobReport, Mutation {
  readonly job: 'mutate';
  readonly shard?: ShardStamp;
}

/** An error that stopped the run. */
export interface ErrorReport {
  readonly schema: typeof REPORT_SCHEMA;
  readonly ok: false;
  readonly job?: undefined;
  readonly error: string;
  readonly interrupted?: true;
}

/** One problem among several. It is an error where the problem could not be opened, or its checks could not end. */
export type ProblemRow = (VerifyReport | ErrorReport) & {
  /** What to give to `-p` for this problem alone. */
  readonly folder: string;
};

/** `verify` on several problems. Its `notices` are those that hold for the whole run. */
export interface RepositoryReport extends Omit<JobReport, 'problem' | 'limits'> {
  readonly job: 'verify';
  /** In the order in which they were found. After an interrupt, those that had not begun are absent. */
  readonly problems: readonly ProblemRow[];
  /** The number of problems in the whole run, over all shards. */
  readonly problemCount: number;
  /** The sum over the problems. */
  readonly reused: number;
  readonly shard?: ShardStamp;
}

/** The report of a job on one problem. */
export type ProblemReport = TestReport | StressReport | VerifyReport | MutateReport;

export type Report = ProblemReport | RepositoryReport | ErrorReport;

export function isRepositoryReport(report: Report): report is RepositoryReport {
  return report.job === 'verify' && 'problems' in report;
}

export function sumReused(problems: readonly ProblemRow[]): number {
  return problems.reduce((sum, row) => sum + (row.job === undefined ? 0 : (row.reused ?? 0)), 0);
}

export function errorReport(message: string): ErrorReport {
  return { schema: REPORT_SCHEMA, ok: false, error: message };
}

export function interruptedReport(): ErrorReport {
  return { ...errorReport('Interrupted.'), interrupted: true };
}

/**
 * With `changes` since a baseline, a failure counts only if it is new. A judge error always does, and so does a run
 * in which nothing compiled.
 */
export function passesTest(
  solutions: readonly SolutionResult[],
  changes: readonly BaselineChange[] | undefined,
): boolean {
  if (changes === undefined) return !solutions.some(isFailure);
  if (solutions.every(({ verdict }) => verdict === 'CE')) return false;
  return solutions.every(({ verdict }) => verdict !== 'JE') && changes.every(({ kind }) => kind === 'fixed');
}
