import type { Inquiry, Subtest } from './diagnosis.ts';
import type { Limits } from './limits.ts';
import type { Finding, ProblemRow, Report, StressReport, TestReport } from './report.ts';
import type { CaseResult, SolutionResult } from './result.ts';

/** What happens while one problem is judged. */
export type ProblemEvent =
  | {
      readonly type: 'started';
      readonly job: 'test' | 'stress' | 'verify' | 'mutate';
      readonly solutions: readonly string[];
      /** For each solution; null for a hunt. */
      readonly caseCount: number | null;
      /** For `test`, so that a display can line up the cases before it has seen them all. */
      readonly longestCaseName?: string;
      readonly seed: string;
      readonly limits: Limits;
    }
  /** In place of `started`, where each of these sources is judged on the problem that it names. */
  | { readonly type: 'library-started'; readonly solutions: readonly string[] }
  /** What is being waited for, such as "Compiling sol.cpp". Only a live display shows it. */
  | { readonly type: 'activity'; readonly text: string }
  /** For an activity whose end no other event shows at once. */
  | { readonly type: 'activity-ended'; readonly text: string }
  /** What the compiler said of a program that it built. A build that comes from the cache sends none. */
  | { readonly type: 'compiler-warned'; readonly program: string; readonly warnings: string }
  /** The files that a change to would change the result. */
  | { readonly type: 'files-used'; readonly paths: readonly string[] }
  /** A build looked for these, and would change if one appeared. */
  | { readonly type: 'files-missed'; readonly paths: readonly string[] }
  /** The job wrote this input as a new case. */
  | { readonly type: 'case-saved'; readonly path: string }
  /** In case order for each solution. */
  | { readonly type: 'case-judged'; readonly solution: string; readonly result: CaseResult }
  | { readonly type: 'solution-judged'; readonly result: SolutionResult }
  /** The report so far, where several solutions or a counterexample are about to be run again for their causes. */
  | { readonly type: 'verdicts-reached'; readonly report: TestReport | StressReport }
  /** After the verdict, which never waits for it. The case is null for a counterexample, and for `run`. */
  | {
      readonly type: 'diagnosed';
      readonly solution: string;
      readonly case: string | null;
      readonly inquiry: Inquiry;
    }
  /** After the cause, for a case that holds several tests. */
  | {
      readonly type: 'subtest-found';
      readonly solution: string;
      readonly case: string | null;
      readonly subtest: Subtest;
    }
  /** How many mutants have been run on the tests. */
  | { readonly type: 'mutating'; readonly done: number; readonly total: number }
  | { readonly type: 'hunting'; readonly runs: number }
  | { readonly type: 'shrinking'; readonly runs: number; readonly bestBytes: number }
  | { readonly type: 'finding'; readonly finding: Finding };

/** All that a job tells the outside. Events are plain data, so that they can cross between processes. */
export type JudgeEvent =
  | (ProblemEvent & { readonly problem: string })
  /** First in a `verify` of several problems, whose own events then mingle. `count` is this shard's. */
  | { readonly type: 'problems-found'; readonly problem: null; readonly count: number }
  /** One of those has ended. The problem is null where it ended in an error. */
  | { readonly type: 'problem-verified'; readonly problem: string | null; readonly row: ProblemRow }
  /** Always last, and always sent. The problem is null where the job ended in an error, or had several. */
  | { readonly type: 'finished'; readonly problem: string | null; readonly report: Report };

/** Sends an event of one problem, whose name it adds. */
export type EmitForProblem = (event: ProblemEvent) => void;

export type Emit = (event: JudgeEvent) => void;

/** How a caller follows and stops a job. */
export interface JobControl {
  readonly emit: Emit;
  readonly signal: AbortSignal;
}
