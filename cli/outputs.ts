import { appendFileSync } from 'node:fs';
import type { Argv } from 'yargs';
import { describeError } from '../model/error.ts';
import type { Emit, JobControl } from '../model/event.ts';
import { chooseExitCode, EXIT_CODES, errorReport, type Report } from '../model/report.ts';
import {
  describeWriteError,
  prepareReportFiles,
  type ReportPaths,
  writeReportFiles,
} from '../report/files.ts';
import { renderJson } from '../report/json.ts';
import { createTerminalDisplay, printError } from '../report/terminal/display.ts';
import { switchFlag, valued } from './flag-kinds.ts';
import { withInterrupt } from './interrupt.ts';
import { flushStdout, guardStreams, print } from './streams.ts';

export interface OutputFlags extends ReportPaths {
  readonly json?: boolean;
}

export type Job = (control: JobControl) => Promise<Report>;

/** The displays and files of one run. */
export interface Outputs {
  readonly emit: Emit;
  /** Shows and writes the report, and resolves to the exit code. */
  publish(report: Report): Promise<number>;
  discard(): void;
}

export function withOutputFlags<Flags>(parser: Argv<Flags>): Argv<Flags & OutputFlags> {
  const group = 'Reports:';
  parser.options({
    json: switchFlag(group, 'Print only the JSON report'),
    'json-file': valued(group, 'Write the JSON report to this file'),
    junit: valued(group, 'Write JUnit XML to this file'),
    html: valued(group, 'Write a self-contained page to this file'),
    csv: valued(group, 'Write a row for each solution to this file'),
  });
  return parser as Argv<Flags & OutputFlags>;
}

async function tellGithub(report: Report, flags: OutputFlags): Promise<void> {
  const { renderAnnotations, renderJobSummary } = await import('../report/github.ts');
  // The runner reads both streams, and --json keeps stdout to itself.
  (flags.json ? process.stderr : process.stdout).write(renderAnnotations(report));
  const path = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (path) appendFileSync(path, renderJobSummary(report));
  } catch (error) {
    // Nobody asked for this file, and a container often cannot reach it: the verdict stands.
    printError(describeWriteError(`The job summary ${path}`, error));
  }
}

export function openOutputs(flags: OutputFlags): Outputs {
  prepareReportFiles(flags);
  guardStreams();
  const display = flags.json ? null : createTerminalDisplay(process.stdout);
  return {
    emit: display?.emit ?? ((): void => {}),
    discard: (): void => display?.finish(null),
    async publish(report: Report): Promise<number> {
      display?.finish(report);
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

/** A job does not throw, but reading its flags may. */
async function reportOf(job: Job, control: JobControl): Promise<Report> {
  try {
    return await job(control);
  } catch (error) {
    return errorReport(describeError(error));
  }
}

export function runWithOutputs(flags: OutputFlags, job: Job): Promise<number> {
  return withInterrupt(async (signal: AbortSignal): Promise<number> => {
    const outputs = openOutputs(flags);
    return outputs.publish(await reportOf(job, { emit: outputs.emit, signal }));
  });
}
