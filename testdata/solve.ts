import type { RunRequest, Slot } from '../execution/launcher.ts';
import { type Content, readContentText, textContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { type Execution, exitedCleanly } from '../model/execution.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { CaseSettings } from '../model/problem.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import { resolveJudging } from './case-judging.ts';
import { executionFault, type ToolFault, toolFault } from './fault.ts';
import { offerFiles } from './file-use.ts';
import type { Tool } from './programs.ts';
import { type InteractiveRun, runBatch, runWithInteractor } from './run-on-input.ts';
import { tryWithFiles } from './silent-reference.ts';
import type { Tools } from './tools.ts';

/** A large answer is a file, which is overwritten when the slot runs the reference again. */
export type Solved = { readonly kind: 'solved'; readonly answer: Content } | ToolFault;

export interface SolveOptions {
  /** For the reference; a tool's by default. */
  readonly limits?: Limits;
  readonly settings?: CaseSettings;
  /** In place of the problem's reference. */
  readonly solver?: ProgramSource;
}

export const NO_ANSWER: Content = textContent('');

/** A scored case needs no answer. Nor does an interactive one, unless a checker compares what the interactor wrote with one. */
export function needsReference({ problem, reference }: Tools, settings?: CaseSettings): boolean {
  if (problem.goal !== undefined) return false;

  const { interactor, checkers } = resolveJudging(problem, settings);
  return interactor === null || (checkers.length > 0 && reference !== null);
}

function readInteraction(reference: ProgramSource, { executions, checked }: InteractiveRun): Solved {
  const { check, written } = checked;
  const isReferenceBroken =
    !exitedCleanly(executions.solution.ending) && (check.kind === 'accepted' || executions.sawSolutionLeave);
  if (isReferenceBroken) return executionFault('reference', reference, executions.solution);
  if (check.kind === 'accepted') return { kind: 'solved', answer: written ?? NO_ANSWER };
  return toolFault('reference', reference, 'crashed', `was not accepted by the interactor: ${check.message}`);
}

/** The answer of the problem's reference, a module or a program. */
export async function solveInput(
  tools: Tools,
  slot: Slot,
  input: Content,
  options: SolveOptions = {},
): Promise<Solved> {
  if (!needsReference(tools, options.settings)) return { kind: 'solved', answer: NO_ANSWER };
  const { problem, programs } = tools;
  const reference = options.solver ?? tools.reference;
  if (reference === null)
    throw new UserError(
      `${problem.name} has no reference to give answers.`,
      'Add "reference: FILE" to its judgekit.yaml.',
    );
  return runReference(tools, slot, reference, await programs.loadTool(reference), input, options);
}

/** Runs one build of the reference. A program's result comes with its execution. */
export async function runReference(
  tools: Tools,
  slot: Slot,
  reference: ProgramSource,
  tool: Tool | { readonly kind: 'built'; readonly program: Program },
  input: Content,
  { limits = TOOL_LIMITS, settings }: SolveOptions,
): Promise<Solved & { readonly execution?: Execution }> {
  const { problem, programs, modules } = tools;
  if (tool.kind === 'module') {
    const call = { kind: 'solve', input: readContentText(input) } as const;
    const reply = await modules.call(slot, { bundlePath: tool.bundlePath, call }, limits.cpuMs);
    if (reply.kind === 'returned') return { kind: 'solved', answer: textContent(reply.text) };
    const deed = reply.kind === 'refused' ? `gave no answer: ${reply.reason}` : reply.reason;
    return toolFault('reference', reference, reply.kind, deed);
  }

  const judging = resolveJudging(problem, settings);
  const { interactor, args } = judging;
  const request: RunRequest = {
    program: tool.program,
    limits,
    args: settings?.solutionArgs,
    files: settings?.files,
  };
  if (interactor !== null) {
    const interaction = { interactor, args, data: { input, answer: NO_ANSWER }, transcribe: false };
    const run = await runWithInteractor(programs, slot, request, interaction);
    return { ...readInteraction(reference, run), execution: run.executions.solution };
  }

  const fileUse = await tools.guessReferenceFileUse();
  const needsFiles = await tryWithFiles(slot, request, fileUse, judging, input);

  // Where solutions use named files, a reference may use either those or its streams.
  const { execution, output } = await programs.findStarter(tool.program).run(
    slot,
    (runner) => runBatch(runner, { input, ...request }, judging, input),
    (run) => exitedCleanly(run.execution.ending),
  );
  if (needsFiles?.(execution)) {
    const deed = `calls freopen on files that this problem does not use, so it gave no answer.\n${offerFiles(fileUse)}`;
    return toolFault('reference', reference, 'crashed', deed);
  }
  if (!exitedCleanly(execution.ending)) {
    const fault = { ...executionFault('reference', reference, execution), execution };
    const mayLackFiles = fileUse.kind !== 'none' && judging.inputFileName === null;
    return mayLackFiles ? { ...fault, message: `${fault.message}\n${offerFiles(fileUse)}` } : fault;
  }
  return { kind: 'solved', answer: output ?? execution.output, execution };
}
