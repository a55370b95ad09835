import { StandardInput } from '../jobs/run/input.ts';
import { type RunConsole, runSolution } from '../jobs/run/job.ts';
import { chooseEffort } from '../judge/diagnosis/effort.ts';
import { describeError } from '../model/error.ts';
import type { JobControl, JudgeEvent } from '../model/event.ts';
import type { SingleRunOptions } from '../model/options.ts';
import { decodeEscaping, printable } from '../model/printable.ts';
import { errorReport, interruptedReport } from '../model/report.ts';
import type { RunReport } from '../model/run-report.ts';
import { renderJson } from '../report/json.ts';
import { causeLines } from '../report/terminal/cause.ts';
import { printWarnings } from '../report/terminal/display.ts';
import { subtestLines } from '../report/terminal/failure.ts';
import { type Progress, startProgress } from '../report/terminal/progress.ts';
import { runLines } from '../report/terminal/run.ts';
import { cutToScreen, measureScreen } from '../report/terminal/screen.ts';
import { isLiveTerminal, paint } from '../report/terminal/style.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { withInterrupt } from './interrupt.ts';
import { flushStdout, print, printError, writeStderr, writeStdout } from './streams.ts';

const NEWLINE = 0x0a;

interface RunFlags {
  readonly json: boolean;
  readonly watch: boolean;
}

type Invocation = RunFlags & { readonly options: SingleRunOptions; readonly input: StandardInput };

function chooseRunExitCode({ ok, verdict }: RunReport): number {
  return ok ? EXIT_CODES.passed : verdict === 'JE' ? EXIT_CODES.fault : EXIT_CODES.failed;
}

/** Standard output must hold only the JSON, so the program's own streams go into it. */
async function runToJson({ options, input }: Invocation, control: JobControl): Promise<number> {
  const chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  const remarks: string[] = [];
  const console: RunConsole = {
    input,
    isShownOnTerminal: false,
    write: (stream, chunk): void => void chunks[stream].push(chunk),
    announce: (lines): void => void remarks.push(...lines),
  };

  const emit = (event: JudgeEvent): void => {
    printWarnings(event);
    control.emit(event);
  };

  const report = await runSolution(options, console, { ...control, emit });
  const [stdout, stderr] = [chunks.stdout, chunks.stderr].map((list) => decodeEscaping(Buffer.concat(list)));
  const notices = [...remarks, ...report.notices];
  await writeStdout(renderJson({ ...report, notices, stdout, stderr }));
  return chooseRunExitCode(report);
}

async function runToStreams({ options, input, watch }: Invocation, control: JobControl): Promise<number> {
  const { stdout, stderr } = process;
  const showProgress = (): Progress | null => (isLiveTerminal(stderr) ? startProgress(stderr) : null);
  let progress = showProgress();
  const tell = (lines: readonly string[]): void => writeStderr(lines.map((line) => `${line}\n`).join(''));
  let isLineOpen = false;
  let faults: readonly string[] = [];

  function closeLine(): void {
    progress?.stop();
    if (isLineOpen) tell(['']);
    isLineOpen = false;
  }

  const console: RunConsole = {
    input,
    isShownOnTerminal: Boolean(stdout.isTTY && stderr.isTTY),
    write(stream, chunk): void {
      if (stream === 'stdout') print(chunk);
      else writeStderr(chunk);
      if (chunk.length > 0 && (stream === 'stderr' || stdout.isTTY)) isLineOpen = chunk.at(-1) !== NEWLINE;
    },
    announce(remarks): void {
      progress?.stop();
      const isRepeated = input.kind === 'keyboard' && input.kept.length > 0;
      const lines = isRepeated ? [...remarks, 'It gets the input that you typed before.'] : remarks;
      tell(lines.map((line) => paint.dim(printable(line))));
    },
    async conclude(report): Promise<void> {
      closeLine();
      faults = await flushStdout();
      const lines = runLines(report);
      const screen = watch ? measureScreen(stderr) : null;
      tell(screen === null ? lines : cutToScreen(lines, screen));
      if (!report.ok) progress = showProgress();
    },
  };
  const emit = (event: JudgeEvent): void => {
    progress?.note(event);
    if (event.type === 'compiler-warned') progress?.hide();
    printWarnings(event);
    control.emit(event);
  };

  const report = await runSolution(options, console, { ...control, emit }).finally(closeLine);
  tell([...causeLines(report), ...subtestLines(report)]);
  faults.forEach(printError);
  return faults.length > 0 ? EXIT_CODES.fault : chooseRunExitCode(report);
}

async function runOnce(invocation: Invocation, control: JobControl): Promise<number> {
  try {
    return await (invocation.json ? runToJson : runToStreams)(invocation, control);
  } catch (error) {
    const { aborted } = control.signal;
    if (aborted && invocation.watch) return EXIT_CODES.interrupted;

    const report = aborted ? interruptedReport() : errorReport(describeError(error));
    if (invocation.json) await writeStdout(renderJson(report));
    else if (aborted) writeStderr('\n');
    else printError(report.error);
    return aborted ? EXIT_CODES.interrupted : EXIT_CODES.fault;
  }
}

/** Runs a solution on this process's own streams, once or at every change, and resolves to the exit code. */
export async function runAttached(options: SingleRunOptions, flags: RunFlags): Promise<number> {
  const mayRerun = options.debug || chooseEffort(options) === 'rerun';
  const input = new StandardInput(flags.watch || options.save ? 'always' : mayRerun ? 'if-small' : 'never');
  const invocation = { ...flags, options, input };

  try {
    if (!flags.watch)
      return await withInterrupt((signal) => runOnce(invocation, { emit: (): void => {}, signal }));

    const { watchJob } = await import('./watch/loop.ts');
    const cases = options.case === undefined ? [] : [options.case];
    return await watchJob({
      subject: { job: 'run', options: { ...options, cases }, usesCases: cases.length > 0 },
      statusStream: flags.json ? null : process.stderr,
      run: (control) => runOnce(invocation, control),
    });
  } finally {
    input.close();
  }
}
