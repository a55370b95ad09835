import type { ProgramCheck } from '../checker/call.ts';
import type { RunRequest, Slot } from '../execution/launcher.ts';
import { type Content, contentSizeBytes, keepInMemory, textContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Execution } from '../model/execution.ts';
import type { JudgeProgram, Judging } from '../model/problem.ts';
import { type PassData, runBatch, runWithInteractor } from '../testdata/run-on-input.ts';
import { finalCheck } from './output-checker.ts';
import type { ProblemJudge } from './problem-judge.ts';
import { type Evidence, findRunFailure } from './verdict.ts';

const NO_OUTPUT = textContent('');

/** One way to run one solution on one case. */
export interface Trial {
  readonly judge: ProblemJudge;
  readonly slot: Slot;
  readonly judging: Judging;
  /** For the solution, less its input. */
  readonly request: RunRequest;
  readonly transcribe: boolean;
  /** The case has no answer to check the output by. */
  readonly skipsCheck?: boolean;
}

export interface Observation extends Evidence {
  readonly transcript: string | null;
  /** Other programs were running at the same time. */
  readonly wasCrowded: boolean;
}

interface Pass extends Omit<Observation, 'check' | 'limits'> {
  readonly checked: ProgramCheck | null;
}

/** The run with all that the problem's output limit counts as its `outputBytes`. */
function chargeStderr({ problem }: ProblemJudge, run: Execution): Execution {
  return problem.policies.limitsStderr ? { ...run, outputBytes: run.outputBytes + run.stderrBytes } : run;
}

async function runBatchPass(
  { judge, slot, judging, request, skipsCheck }: Trial,
  data: PassData,
): Promise<Pass> {
  const { execution: run, output } = await runBatch(slot, request, judging, data.input);
  const execution = chargeStderr(
    judge,
    output === run.output
      ? run
      : { ...run, output: output ?? NO_OUTPUT, outputBytes: contentSizeBytes(output ?? NO_OUTPUT) },
  );

  let checked: ProgramCheck | null = null;
  if (!skipsCheck && findRunFailure(execution, request.limits) === null) {
    checked =
      output === undefined
        ? finalCheck({ kind: 'rejected', message: `It did not write the file ${judging.outputFileName}.` })
        : await judge.outputChecker.check(slot, judging, data, output);
  }
  const wasCrowded = judge.machine.pool.wasCrowded(run);
  const rejectionIsCrash = output === undefined && judge.problem.policies.missingFileIsCrash;
  return { execution, checked, wasCrowded, rejectionIsCrash, checkCameFirst: false, transcript: null };
}

async function runInteractivePass(
  { judge, slot, judging, request, transcribe }: Trial,
  interactor: JudgeProgram,
  data: PassData,
): Promise<Pass> {
  const hasFailed = (run: Execution): boolean =>
    findRunFailure(chargeStderr(judge, run), request.limits) !== null;
  const interaction = { interactor, args: judging.args, data, transcribe, hasFailed };
  const { executions, checked } = await runWithInteractor(judge.programs, slot, request, interaction);
  const { solution, sawSolutionLeave, transcript } = executions;
  const execution = chargeStderr(judge, solution);
  const pass = {
    execution,
    transcript,
    checkCameFirst: !sawSolutionLeave,
    wasCrowded: judge.machine.pool.wasCrowded(executions),
  };
  // When a solution is stopped, so is an interactor that waits for more, whose ending then says nothing.
  if (sawSolutionLeave && execution.ending.kind === 'stopped') return { ...pass, checked: null };

  const { outputChecker } = judge;
  const needsChecker =
    checked.check.kind === 'accepted' && judging.checkers.length > 0 && !hasFailed(solution);
  return {
    ...pass,
    checked: needsChecker
      ? await outputChecker.check(slot, judging, data, checked.written ?? NO_OUTPUT)
      : outputChecker.points.check(interactor.protocol, data, checked),
  };
}

/** The checker's files are gone once it runs again. */
function keepAllInMemory(files: Readonly<Record<string, Content>>): Record<string, Content> {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, keepInMemory(content)]));
}

/** Each pass has the limits to itself, so the figures are the largest of any. */
function withLargestFigures(execution: Execution, earlier: Execution | null): Execution {
  if (earlier === null) return execution;
  const larger = (name: 'cpuMs' | 'peakBytes'): number | null =>
    execution[name] && Math.max(execution[name], earlier[name] ?? 0);
  return {
    ...execution,
    cpuMs: larger('cpuMs'),
    peakBytes: larger('peakBytes'),
    wallMs: Math.max(execution.wallMs, earlier.wallMs),
  };
}

export function refuseFilesForCommand(
  { program, files }: Pick<RunRequest, 'program' | 'files'>,
  judging: Judging,
): void {
  if (program.workingFolder !== null && (judging.inputFileName ?? judging.outputFileName ?? files) != null) {
    throw new UserError(
      'This problem hands files to a solution, and a -c command does not run where they lie.',
      'Name the source file or the executable instead.',
    );
  }
}

/** Runs the program on a case and checks what it did, for as many passes as the checker asks. */
export async function runPasses(trial: Trial, first: PassData): Promise<Observation> {
  const { judging, request } = trial;
  const { limits } = request;
  refuseFilesForCommand(request, judging);

  let data = first;
  let passTrial = trial;
  let earlier: Execution | null = null;
  for (let passCount = 1; ; passCount++) {
    const pass = await (judging.interactor === null
      ? runBatchPass(passTrial, data)
      : runInteractivePass(passTrial, judging.interactor, data));
    const { checked, checkCameFirst, rejectionIsCrash, wasCrowded, transcript } = pass;
    const execution = withLargestFigures(pass.execution, earlier);
    const observation = {
      execution,
      limits,
      check: checked?.check ?? null,
      checkCameFirst,
      rejectionIsCrash,
      wasCrowded,
      transcript,
    };
    if (
      !checked?.nextInput ||
      checked.check.kind !== 'accepted' ||
      findRunFailure(execution, limits) !== null
    )
      return observation;

    if (passCount >= judging.maxPasses) {
      const message = `The checker asked for pass ${passCount + 1}, and the problem allows ${judging.maxPasses}.`;
      return { ...observation, check: { kind: 'checker-failed', message } };
    }
    const feedback = keepAllInMemory(checked.feedback);
    const files = checked.solutionFiles && { ...request.files, ...keepAllInMemory(checked.solutionFiles) };
    passTrial = files === undefined ? trial : { ...trial, request: { ...request, files } };
    data = { ...first, input: keepInMemory(checked.nextInput), feedback };
    earlier = execution;
  }
}
