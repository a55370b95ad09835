import { appendFileSync } from 'node:fs';
import { describeError } from '../model/error.ts';
import type { Emit, JobControl } from '../model/event.ts';
import { type OptionValues, option } from '../model/option-table.ts';
import { REPORT_FILE_OPTIONS } from '../model/options.ts';
import { errorReport, interruptedReport, type Report } from '../model/report.ts';
import { describeWriteError, prepareReportFiles, writeReportFiles } from '../report/files.ts';
import { renderJson } from '../report/json.ts';
import { createTerminalDisplay, type Fitter, printWarnings } from '../report/terminal/display.ts';
import { chooseExitCode, EXIT_CODES } from './exit-codes.ts';
import { wasInterrupted, withInterrupt } from './interrupt.ts';
import { flushStdout, guardStreams, print, printError } from './streams.ts';

export const OUTPUT_OPTIONS = {
  json: option('switch', '--json', 'Reports', 'Print only the JSON report'),
  ...REPORT_FILE_OPTIONS,
};

/** The baseline is here because a failed run must not write its report over it. */
export type OutputFlags = OptionValues<typeof OUTPUT_OPTIONS> & {
  readonly baseline?: string;
  readonly verbose?: boolean;
};

type Job = (control: JobControl) => Promise<Report>;

/** The displays and files of one run. */
export interface Outputs {
  readonly emit: Emit;
  /** Shows and writes the report, and resolves to the exit code. */
  publish(report: Report): Promise<number>;
  discard(): void;
}

async function tellGithub(report: Report, flags: OutputFlags): Promise<void> {
  const { renderAnnotations, renderJobSummary } = await import('../report/github.ts');
  // GitHub reads annotations from either stream, and with --json stdout must hold only the JSON.
  (flags.json ? process.stderr : process.stdout).write(renderAnnotations(report));
  const path = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (path) appendFileSync(path, renderJobSummary(report));
  } catch (error) {
    // The user did not ask for this file, and a container often cannot reach it, so the run does not fail.
    printError(describeWriteError(`The job summary ${path}`, error));
  }
}

/** Whether a person reads the result as it comes. */
export function isAttended({ json }: OutputFlags): boolean {
  return !json && process.stdout.isTTY === true;
}

export function openOutputs(flags: OutputFlags, fitter?: Fitter): Outputs {
  prepareReportFiles(flags);
  guardStreams();
  const display = flags.json ? null : createTerminalDisplay(process.stdout, flags.verbose, fitter);

  return {
    emit: display?.emit ?? printWarnings,
    discard: (): void => display?.finish(null),
    async publish(report: Report): Promise<number> {
      const isScored = 'optimization' in report;
      display?.finish(
        report,
        isScored ? (await import('../report/terminal/scores.ts')).scoreLines(report) : [],
      );
      const faults = await writeReportFiles(flags, report);
      if (process.env.GITHUB_ACTIONS === 'true') await tellGithub(report, flags);
      if (flags.json)
        print(renderJson(faults.length === 0 ? report : { ...report, ok: false, error: faults.join('\n') }));
      faults.push(...(await flushStdout()));
      faults.forEach(printError);
      return faults.length === 0 ? chooseExitCode(report) : EXIT_CODES.fault;
    },
  };
}

/** A bad flag's error becomes a report, so that it reaches the report files like any other error. */
async function runToReport(job: Job, control: JobControl): Promise<Report> {
  let report: Report;
  try {
    report = await job(control);
  } catch (error) {
    report = errorReport(describeError(error));
  }
  return report.job === undefined && (await wasInterrupted(control.signal)) ? interruptedReport() : report;
}

export function runWithOutputs(flags: OutputFlags, job: Job): Promise<number> {
  return withInterrupt(async (signal: AbortSignal): Promise<number> => {
    const outputs = openOutputs(flags);
    return outputs.publish(await runToReport(job, { emit: outputs.emit, signal }));
  });
}
