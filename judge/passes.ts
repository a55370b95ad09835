import type { ProgramCheck } from '../checker/call.ts';
import type { RunRequest, Slot } from '../execution/launcher.ts';
import { type Content, contentSizeBytes, readContent, textContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { Execution } from '../model/execution.ts';
import type { JudgeProgram, Judging } from '../model/problem.ts';
import { buildTool } from '../testdata/programs.ts';
import { checkOutput, finalCheck, type PassData } from './check-output.ts';
import { holdToWorth } from './checker-points.ts';
import type { JudgeContext } from './context.ts';
import { type Evidence, runFailure } from './verdict.ts';

const NOTHING = textContent('');

/** One way to run one program on one case. */
export interface Trial {
  readonly context: JudgeContext;
  readonly slot: Slot;
  readonly judging: Judging;
  /** For the solution, less its input. */
  readonly request: RunRequest;
  readonly transcribe: boolean;
}

export interface Observation extends Evidence {
  readonly transcript: string | null;
  /** Other programs were running at the same time. */
  readonly wasCrowded: boolean;
  /** Null without an interactor, or where it is not measured. */
  readonly interactorCpuMs: number | null;
}

interface Pass extends Omit<Observation, 'check' | 'limits'> {
  readonly checked: ProgramCheck | null;
}

async function runBatchPass({ context, slot, judging, request }: Trial, data: PassData): Promise<Pass> {
  const { inputFileName, outputFileName } = judging;
  const run = await slot.run({
    ...request,
    ...(inputFileName === null
      ? { input: data.input }
      : { files: { ...request.files, [inputFileName]: data.input } }),
    ...(outputFileName !== null && { collect: [outputFileName] }),
  });
  const output = outputFileName === null ? run.output : run.collected[outputFileName];
  const execution: Execution =
    output === run.output
      ? run
      : { ...run, output: output ?? NOTHING, outputBytes: contentSizeBytes(output ?? NOTHING) };
  let checked: ProgramCheck | null = null;
  if (runFailure(execution, request.limits) === null) {
    checked =
      output === undefined
        ? finalCheck({ kind: 'rejected', message: `It did not write the file ${outputFileName}.` })
        : await checkOutput(context, slot, judging, data, output);
  }
  return {
    execution,
    checked,
    checkCameFirst: false,
    transcript: null,
    interactorCpuMs: null,
    wasCrowded: context.pool.wasCrowded(run),
  };
}

async function runInteractivePass(
  trial: Trial,
  { source, protocol }: JudgeProgram,
  data: PassData,
): Promise<Pass> {
  const { context, slot, judging, request } = trial;
  const { interactorRequest, readInteractor } = await import('../checker/interactor.ts');
  const { program } = await buildTool(context, source);
  const joined = await slot.runInteractive({
    solution: request,
    interactor: interactorRequest({ ...data, program, protocol, args: judging.args, limits: request.limits }),
    transcribe: trial.transcribe,
    // On Kattis, a solution that closes its output and then crashes or hangs is judged on that.
    hidesClosedOutput: protocol === 'kattis',
    isDecisive: (execution): boolean => readInteractor(protocol, execution).check.kind !== 'accepted',
  });
  const { solution: execution, endedFirst, transcript } = joined;
  const pass = {
    execution,
    transcript,
    interactorCpuMs: joined.interactor.cpuMs,
    checkCameFirst: endedFirst === 'interactor',
    wasCrowded: context.pool.wasCrowded(joined),
  };
  // A solution that is stopped takes the interactor with it, which is no fault of the interactor.
  if (endedFirst === 'solution' && execution.ending.kind === 'stopped') return { ...pass, checked: null };
  const { written, ...checked } = readInteractor(protocol, joined.interactor);
  const needsChecker =
    checked.check.kind === 'accepted' &&
    judging.checkers.length > 0 &&
    runFailure(execution, request.limits) === null;
  if (needsChecker)
    return { ...pass, checked: await checkOutput(context, slot, judging, data, written ?? NOTHING) };
  return { ...pass, checked: holdToWorth(context.problem, protocol, data, checked) };
}

/** The checker's files are gone once it runs again. */
function kept(content: Content): Content {
  return { kind: 'bytes', bytes: readContent(content) };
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

/** Runs the program on a case and checks what it did, for as many passes as the checker asks. */
export async function runPasses(trial: Trial, first: PassData): Promise<Observation> {
  const { judging, request } = trial;
  const { program, limits } = request;
  if (
    program.workingFolder !== null &&
    (judging.inputFileName ?? judging.outputFileName ?? request.files) != null
  ) {
    throw new UserError(
      'This problem hands files to a solution, and a -c command does not run where they lie.',
      'Name the source file or the executable instead.',
    );
  }
  let data = first;
  let earlier: Execution | null = null;
  for (let passCount = 1; ; passCount++) {
    const { checked, ...pass } = await (judging.interactor === null
      ? runBatchPass(trial, data)
      : runInteractivePass(trial, judging.interactor, data));
    const execution = withLargestFigures(pass.execution, earlier);
    const observation = { ...pass, execution, limits, check: checked?.check ?? null };
    if (!checked?.nextInput || checked.check.kind !== 'accepted' || runFailure(execution, limits) !== null)
      return observation;
    if (passCount >= judging.maxPasses) {
      const message = `The checker asked for pass ${passCount + 1}, and the problem allows ${judging.maxPasses}.`;
      return { ...observation, check: { kind: 'checker-failed', message } };
    }
    const feedback = Object.fromEntries(
      Object.entries(checked.feedback).map(([name, content]) => [name, kept(content)]),
    );
    data = { input: kept(checked.nextInput), answer: first.answer, feedback };
    earlier = execution;
  }
}
