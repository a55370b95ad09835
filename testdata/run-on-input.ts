import type { ProgramCheck } from '../checker/call.ts';
import type { InteractiveExecution, InteractiveRequest, RunRequest, Slot } from '../execution/launcher.ts';
import type { Content } from '../model/content.ts';
import { type Execution, exitedCleanly } from '../model/execution.ts';
import type { CaseData, JudgeProgram, Judging } from '../model/problem.ts';
import type { ProblemPrograms } from './programs.ts';

// The two ways in which a solution, or a reference, is given its input.

/** One pass's input and answer, and the files that the checker kept from the pass before. */
export interface PassData extends Omit<CaseData, 'settings'> {
  readonly feedback?: Readonly<Record<string, Content>>;
}

export interface BatchRun {
  readonly execution: Execution;
  /** From the problem's output file, if it has one. Undefined where the program did not write that file. */
  readonly output: Content | undefined;
}

export interface InteractiveRun {
  readonly executions: InteractiveExecution;
  /** What the interactor decided. `written` is what it left for a checker to judge. */
  readonly checked: ProgramCheck & { readonly written: Content | null };
}

export interface Interaction {
  readonly interactor: JudgeProgram;
  readonly args: readonly string[];
  readonly data: PassData;
  readonly transcribe: boolean;
  /** By default, a program has failed unless it exits with 0. */
  readonly hasFailed?: (execution: Execution) => boolean;
}

/** Gives a program its input on stdin, or in the file that the problem names. */
export async function runBatch(
  slot: Slot,
  request: RunRequest,
  { inputFileName, outputFileName }: Judging,
  input: Content,
): Promise<BatchRun> {
  // The spread comes last: on Node 20, adding keys after one gives every object a new shape, which slows its readers.
  const execution = await slot.run({
    input: inputFileName === null ? input : undefined,
    collect: outputFileName === null ? undefined : [outputFileName],
    ...(inputFileName === null
      ? request
      : { ...request, files: { ...request.files, [inputFileName]: input } }),
  });
  return {
    execution,
    output: outputFileName === null ? execution.output : execution.collected[outputFileName],
  };
}

/** Has a program talk to the interactor, which gets the input. */
export async function runWithInteractor(
  programs: ProblemPrograms,
  slot: Slot,
  request: RunRequest,
  { interactor: { source, protocol, files }, args, data, transcribe, hasFailed }: Interaction,
): Promise<InteractiveRun> {
  const { buildInteractorRequest, readInteractor } = await import('../checker/interactor.ts');
  const { program } = await programs.buildSetterProgram(source);

  const interaction: InteractiveRequest = {
    solution: request,
    interactor: buildInteractorRequest({ ...data, program, protocol, files, args, limits: request.limits }),
    transcribe,
    hasFailed: hasFailed ?? (({ ending }): boolean => !exitedCleanly(ending)),
    // On Kattis, the interactor's input ends only when the solution does.
    hidesClosedOutput: protocol === 'kattis',
    isDecisive: (execution): boolean => readInteractor(protocol, execution).check.kind !== 'accepted',
  };
  async function interact(runner: Slot): Promise<InteractiveRun> {
    const executions = await runner.runInteractive(interaction);
    return { executions, checked: readInteractor(protocol, executions.interactor) };
  }
  return programs
    .findStarter(program)
    .run(slot, interact, ({ checked }) => checked.check.kind === 'accepted');
}
