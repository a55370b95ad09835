import type { JobControl, JudgeEvent } from '../../model/event.ts';
import type { TestOptions } from '../../model/options.ts';
import type { Report } from '../../model/report.ts';
import { isFailure } from '../../model/result.ts';
import { createFitter } from '../../report/terminal/fitter.ts';
import { type OutputFlags, openOutputs } from '../outputs.ts';
import { watchJob } from './loop.ts';
import type { WatchSubject } from './survey.ts';

/** Watches a job that ends in a report. The report of a run that is out of date is dropped. */
export function watchReports(
  flags: OutputFlags,
  subject: WatchSubject,
  makeReport: (control: JobControl) => Promise<Report>,
): Promise<number> {
  async function run({ emit: follow, signal }: JobControl): Promise<void> {
    const outputs = openOutputs(flags, createFitter(process.stdout));
    const emit = (event: JudgeEvent): void => {
      if (!signal.aborted) outputs.emit(event);
      follow(event);
    };

    const report = await makeReport({ emit, signal });
    if (signal.aborted) outputs.discard();
    else await outputs.publish(report);
  }

  return watchJob({ subject, statusStream: flags.json ? null : process.stdout, run });
}

/** The cases that failed in one run go first in the next. */
export async function watchTest(flags: OutputFlags, options: TestOptions): Promise<number> {
  const { runTest } = await import('../../jobs/test/job.ts');
  const failedCases = new Set<string>();

  return watchReports(flags, { job: 'test', options, usesCases: true }, (control) => {
    const failedNow = new Set<string>();
    const emit = (event: JudgeEvent): void => {
      control.emit(event);
      if (event.type !== 'case-judged' || control.signal.aborted) return;

      const { name } = event.result;
      if (isFailure(event.result)) failedNow.add(name);
      failedCases[failedNow.has(name) ? 'add' : 'delete'](name);
    };
    return runTest({ ...options, firstCases: [...failedCases] }, { ...control, emit });
  });
}
