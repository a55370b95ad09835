import type { Difference } from '../model/comparison.ts';
import { type Content, textContent } from '../model/content.ts';
import { throwAsUserError, UserError } from '../model/error.ts';
import type * as job from '../model/options.ts';
import { COMPARE_OPTIONS } from '../model/options.ts';
import type {
  MutateReport,
  RepositoryReport,
  StressReport,
  TestReport,
  VerifyReport,
} from '../model/report.ts';
import type { CompareOptions, WithRunOptions } from './options.ts';
import { runEngine } from './run-engine.ts';

export type { Difference } from '../model/comparison.ts';
export type { Diagnosis } from '../model/diagnosis.ts';
export type {
  Draw,
  GeneratorFunction,
  GraphShape,
  ReferenceFunction,
  Size,
  ValidatorFunction,
} from '../model/draw.ts';
export type { JudgeEvent } from '../model/event.ts';
export type { Limits } from '../model/limits.ts';
export type { Hole, MutantResult } from '../model/mutate-report.ts';
export type {
  BaselineChange,
  Counterexample,
  Finding,
  MutateReport,
  ProblemRow,
  RepositoryReport,
  StressReport,
  TestReport,
  VerifyReport,
} from '../model/report.ts';
export type { CaseResult, SolutionResult, Verdict } from '../model/result.ts';
export type { Slowest } from '../model/slowest.ts';
export { explain } from '../report/flagged.ts';
export type { CompareOptions, RunOptions } from './options.ts';
export { UserError };

export type TestOptions = WithRunOptions<job.TestOptions>;
export type StressOptions = WithRunOptions<job.StressOptions>;
export type VerifyOptions = WithRunOptions<job.VerifyOptions>;
/** With a list of problems or a shard, the report has a row for each problem, however many there are. */
export type RepositoryOptions = Omit<VerifyOptions, 'problem'> &
  Pick<job.RepositoryOptions, 'problem' | 'shard'> &
  ({ readonly problem: readonly string[] } | { readonly shard: job.Shard });
export type MutateOptions = WithRunOptions<job.MutateOptions>;

/** The text itself, its bytes, or a file, which is streamed. */
export type Comparable = string | Uint8Array | { readonly path: string };

export interface CompareResult {
  readonly ok: boolean;
  /** Empty where they match. */
  readonly message: string;
  readonly difference: Difference | null;
}

/** Judges solutions on a problem's cases. A failing solution is a report that is not `ok`, never a rejection. */
export function test(options: TestOptions): Promise<TestReport> {
  return runEngine('test', options) as Promise<TestReport>;
}

/** Hunts for an input that a solution fails on, and shrinks it. */
export function stress(options: StressOptions): Promise<StressReport> {
  return runEngine('stress', options) as Promise<StressReport>;
}

/** Audits the problems that are listed, and those below the folders that are. */
export function verify(options: RepositoryOptions): Promise<RepositoryReport>;
/** Audits a problem. A folder of problems gives a `RepositoryReport` here too; put it in a list to get that type. */
export function verify(options?: VerifyOptions): Promise<VerifyReport>;
export function verify(
  options: VerifyOptions | RepositoryOptions = {},
): Promise<VerifyReport | RepositoryReport> {
  return runEngine('verify', options) as Promise<VerifyReport | RepositoryReport>;
}

export interface DescribeOptions extends job.DescribeOptions {
  /** The folder that `problem` is relative to. Defaults to the current one. */
  readonly cwd?: string;
}

/** Infers an input description from a problem's stored inputs. */
export async function describe(options: DescribeOptions = {}): Promise<{ readonly description: string }> {
  return (await import('./host-jobs.ts')).describeProblem(options);
}

export interface GenOptions extends job.GenInputOptions {
  readonly input: string;
}

/** Draws the inputs that `gen --input` would write. */
export async function gen(
  options: GenOptions,
): Promise<{ readonly inputs: string[]; readonly notices: readonly string[] }> {
  return (await import('./host-jobs.ts')).drawInputs(options);
}

/** Measures a problem's tests against changed copies of its right solutions. A hole is a report that is not `ok`. */
export function mutate(options: MutateOptions = {}): Promise<MutateReport> {
  return runEngine('mutate', options) as Promise<MutateReport>;
}

function toContent(value: Comparable): Content {
  if (typeof value === 'string') return textContent(value);
  if (ArrayBuffer.isView(value)) return { kind: 'bytes', bytes: value };
  if (typeof value?.path === 'string') return { kind: 'file', path: value.path };
  throw new UserError('compare takes a string, a Uint8Array or { path }.');
}

/** Compares an output with an answer, as `test` does. */
export async function compare(
  expected: Comparable,
  actual: Comparable,
  options: CompareOptions = {},
): Promise<CompareResult> {
  const { readOptions } = await import('./read-options.ts');
  const comparison = { rules: 'judgekit', ...readOptions(COMPARE_OPTIONS, options) } as const;
  (await import('../checker/rules.ts')).validateComparison(comparison);

  const checker = await import('../checker/compare.ts');
  const check = await checker
    .compare(toContent(expected), toContent(actual), comparison)
    .catch(throwAsUserError);
  if (check.kind === 'checker-failed') throw new UserError(check.message);

  const difference = (check.kind === 'rejected' && check.difference) || null;
  return { ok: check.kind === 'accepted', message: check.message ?? '', difference };
}
