import { withInterrupt } from '../cli/interrupt.ts';
import { runJob } from '../jobs/job.ts';
import { UserError } from '../model/error.ts';
import type { JobControl, JudgeEvent } from '../model/event.ts';
import type { Report } from '../model/report.ts';
import { prepareReportFiles, type ReportPaths, writeReportFiles } from '../report/files.ts';
import type { JobName, Reply, RunRequest } from './messages.ts';
import { JOB_SCHEMAS, readOptions } from './read-options.ts';

const JOBS: Readonly<Record<JobName, (options: unknown, control: JobControl) => Promise<Report>>> = {
  test: async (options, control) =>
    (await import('../jobs/test/job.ts')).runTest(readOptions(JOB_SCHEMAS.test, options), control),
  stress: async (options, control) =>
    (await import('../jobs/stress/job.ts')).runStress(readOptions(JOB_SCHEMAS.stress, options), control),
  verify: async (options, control) =>
    (await import('../jobs/verify/job.ts')).runVerify(readOptions(JOB_SCHEMAS.verify, options), control),
};

const unsent: JudgeEvent[] = [];

function flush(): Promise<unknown> {
  const reply: Reply = unsent.splice(0);
  // With a callback, a host that has gone is not an uncaught error.
  return new Promise((resolve) => process.send?.(reply, resolve));
}

/** Runs the job, and resolves once the host has been sent its report. */
export function serve(
  { job, options, wantsEvents }: RunRequest,
  controller: AbortController,
): Promise<Report> {
  const { signal } = controller;
  const emit = (event: JudgeEvent): void => {
    if (wantsEvents && event.type !== 'finished' && unsent.push(event) === 1) setImmediate(flush);
  };
  const work = async (): Promise<Report> => {
    const paths: ReportPaths = readOptions(JOB_SCHEMAS[job], options);
    prepareReportFiles(paths);
    const report = await JOBS[job](options, { emit, signal });
    const faults = await writeReportFiles(paths, report);
    if (faults.length > 0) throw new UserError(faults.join('\n'));
    return report;
  };
  return withInterrupt(async (interrupt: AbortSignal): Promise<Report> => {
    interrupt.addEventListener('abort', (): void => controller.abort());
    const report = await runJob({ emit: (event): unknown => unsent.push(event), signal }, work);
    await flush();
    return report;
  });
}
