import { type Machine, withMachine } from '../judge/machine.ts';
import { ProblemJudge } from '../judge/problem-judge.ts';
import { describeError, InterruptedError, UserError } from '../model/error.ts';
import type { JobControl } from '../model/event.ts';
import type { JudgeOptions } from '../model/options.ts';
import type { Problem } from '../model/problem.ts';
import {
  type ErrorReport,
  errorReport,
  interruptedReport,
  type JobReport,
  type ProblemReport,
  type Report,
} from '../model/report.ts';
import type { LooseRequest } from '../problem/formats/loose/request.ts';
import { openProblem } from '../problem/open.ts';
import { applyOptions } from './apply-options.ts';

/** Which problem a job works on, and how. */
export interface ProblemRequest extends LooseRequest {
  readonly options: JudgeOptions;
  readonly control: JobControl;
  /** Lets a job add to the problem before it is used. */
  readonly adaptProblem?: (problem: Problem) => Promise<Problem>;
  /** For a job that needs no time limit, and so need not wait for one to be derived. */
  readonly skipsTimeLimit?: boolean;
}

type Work<Result> = (judge: ProblemJudge) => Promise<Result>;

function requireInteractor({ interactivePlace, judging }: Problem): void {
  if (interactivePlace === undefined || judging.interactor !== null) return;
  throw new UserError(
    `${interactivePlace}: this problem needs an interactor, as its samples cannot be compared as plain cases.`,
    'Name one with --interactor FILE, or add "interactor: FILE" to judgekit.yaml.\nTo type the replies yourself, use `judgekit run`.',
  );
}

/** Opens a problem on a machine that other problems may be using too, and closes it however the work ends. */
export async function withProblemOn<Result>(
  machine: Machine,
  { control, adaptProblem, skipsTimeLimit, ...request }: ProblemRequest,
  work: Work<Result>,
): Promise<Result> {
  const { options, skipsJudging } = request;
  const opened = await openProblem(options.problem, machine.workFolder, request);
  const problem = applyOptions((await adaptProblem?.(opened)) ?? opened, options);
  if (!skipsJudging) requireInteractor(problem);
  control.signal.throwIfAborted();

  const judge = new ProblemJudge(machine, problem, options, control);
  try {
    if (problem.timeLimitRule !== null && !skipsTimeLimit)
      await (await import('../judge/time-limit.ts')).deriveTimeLimit(judge, problem.timeLimitRule);
    return await work(judge);
  } finally {
    await judge.close();
  }
}

/** The same, on a machine of its own. */
export function withProblem<Result>(request: ProblemRequest, work: Work<Result>): Promise<Result> {
  return withMachine(request.options, request.control.signal, (machine) =>
    withProblemOn(machine, request, work),
  );
}

/** What every job's report says of its run. */
export function describeRun(
  { problem, seed, limits, notices, signal }: ProblemJudge,
  startMs: number,
): Omit<JobReport, 'schema' | 'ok'> {
  return {
    problem: problem.name,
    seed,
    limits,
    elapsedMs: Math.round(performance.now() - startMs),
    notices,
    ...(signal.aborted && { interrupted: true }),
  };
}

/** Turns a throw into a report, and sends the report as the last event. */
export async function runJob<Finished extends Report>(
  control: JobControl,
  work: () => Promise<Finished>,
): Promise<Finished | ErrorReport> {
  const report: Finished | ErrorReport = await work().catch(
    (error: unknown): ErrorReport =>
      control.signal.aborted || error instanceof InterruptedError
        ? interruptedReport()
        : errorReport(describeError(error)),
  );
  control.emit({
    type: 'finished',
    problem: 'problem' in report ? (report as ProblemReport).problem : null,
    report,
  });
  return report;
}
