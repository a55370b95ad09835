import { withInterrupt } from '../cli/interrupt.ts';
import { runJob } from '../judge/context.ts';
import { UserError } from '../model/error.ts';
import type { JobControl, JudgeEvent } from '../model/event.ts';
import type { Report } from '../model/report.ts';
import { prepareReportFiles, type ReportPaths, writeReportFiles } from '../report/files.ts';
import type { JobName, Reply, Request } from './messages.ts';
import { JOB_SCHEMAS, readOptions } from './read-options.ts';

const JOBS: Readonly<Record<JobName, (options: unknown, control: JobControl) => Promise<Report>>> = {
  test: async (options, control) =>
    (await import('../judge/test/job.ts')).runTest(readOptions(JOB_SCHEMAS.test, options), control),
};

const controller = new AbortController();
const unsent: JudgeEvent[] = [];

function flush(): Promise<unknown> {
  const reply: Reply = unsent.splice(0);
  // With a callback, a host that has gone is not an uncaught error.
  return new Promise((resolve) => process.send?.(reply, resolve));
}

async function serve({ job, options, wantsEvents }: Extract<Request, { kind: 'run' }>): Promise<void> {
  const { signal } = controller;
  const emit = (event: JudgeEvent): void => {
    if (wantsEvents && event.type !== 'finished' && unsent.push(event) === 1) setImmediate(flush);
  };
  await runJob({ emit: (event): unknown => unsent.push(event), signal }, async (): Promise<Report> => {
    const paths: ReportPaths = readOptions(JOB_SCHEMAS[job], options);
    prepareReportFiles(paths);
    const report = await JOBS[job](options, { emit, signal });
    const faults = await writeReportFiles(paths, report);
    if (faults.length > 0) throw new UserError(faults.join('\n'));
    return report;
  });
  await flush();
}

process.on('disconnect', (): void => controller.abort());
process.on('message', async (request: Request): Promise<void> => {
  if (request.kind === 'abort') return controller.abort();
  await withInterrupt((interrupt: AbortSignal): Promise<void> => {
    interrupt.addEventListener('abort', (): void => controller.abort());
    return serve(request);
  });
  process.exit();
});
