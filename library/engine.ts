import { withInterrupt } from '../cli/interrupt.ts';
import { runJob } from '../jobs/job.ts';
import { UserError } from '../model/error.ts';
import type { JobControl, JudgeEvent } from '../model/event.ts';
import type { OptionTable, OptionValues } from '../model/option-table.ts';
import {
  MUTATE_OPTIONS,
  REPORT_FILE_OPTIONS,
  REPOSITORY_OPTIONS,
  type ReportPaths,
  STRESS_OPTIONS,
  TEST_OPTIONS,
} from '../model/options.ts';
import type { Report } from '../model/report.ts';
import { prepareReportFiles, writeReportFiles } from '../report/files.ts';
import type { JobName, Reply, RunRequest } from './messages.ts';
import { readOptions } from './read-options.ts';

type Job = (options: unknown, control: JobControl) => Promise<Report>;

/** A job that checks its options first, and writes the report files that they ask for. */
function defineJob<Table extends OptionTable>(
  table: Table,
  load: () => Promise<(options: OptionValues<Table>, control: JobControl) => Promise<Report>>,
): Job {
  return async (given, control): Promise<Report> => {
    const options = readOptions({ ...table, ...REPORT_FILE_OPTIONS }, given) as OptionValues<Table> &
      ReportPaths;
    prepareReportFiles(options);

    const report = await (await load())(options, control);

    const faults = await writeReportFiles(options, report);
    if (faults.length > 0) throw new UserError(faults.join('\n'));
    return report;
  };
}

const JOBS: Readonly<Record<JobName, Job>> = {
  test: defineJob(TEST_OPTIONS, async () => (await import('../jobs/test/job.ts')).runTest),
  stress: defineJob(STRESS_OPTIONS, async () => (await import('../jobs/stress/job.ts')).runStress),
  verify: defineJob(
    REPOSITORY_OPTIONS,
    async () => (await import('../jobs/verify/repository.ts')).runRepository,
  ),
  mutate: defineJob(MUTATE_OPTIONS, async () => (await import('../jobs/mutate/job.ts')).runMutate),
};

/** Runs the job, and resolves once the host has been sent its report. */
export function serve(
  { job, options, wantsEvents }: RunRequest,
  controller: AbortController,
): Promise<Report> {
  const { signal } = controller;
  const unsent: JudgeEvent[] = [];

  const flush = (): Promise<unknown> => {
    const reply: Reply = unsent.splice(0);
    // Without a callback, sending to a host that has ended would be an uncaught error.
    return new Promise((resolve) => process.send?.(reply, resolve));
  };
  const emit = (event: JudgeEvent): void => {
    if (wantsEvents && event.type !== 'finished' && unsent.push(event) === 1) setImmediate(flush);
  };
  const work = (): Promise<Report> => JOBS[job](options, { emit, signal });

  return withInterrupt(async (interrupt: AbortSignal): Promise<Report> => {
    interrupt.addEventListener('abort', (): void => controller.abort());
    const report = await runJob({ emit: (event): unknown => unsent.push(event), signal }, work);
    await flush();
    return report;
  });
}
