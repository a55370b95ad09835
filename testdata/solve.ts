import type { RunRequest, Slot } from '../execution/launcher.ts';
import { caseJudging } from '../judge/attempt.ts';
import type { JudgeContext } from '../judge/context.ts';
import { type Content, readContentText, textContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { exitedCleanly } from '../model/execution.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { CaseSettings, JudgeProgram } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { executionFault, type ToolFault, toolFault } from './fault.ts';
import { buildTool } from './programs.ts';
import { callModule, toolOf } from './tools.ts';

/** A large answer lasts until the slot runs the reference again. */
export type Solved = { readonly kind: 'solved'; readonly answer: Content } | ToolFault;

export interface SolveOptions {
  /** For the reference; a tool's by default. */
  readonly limits?: Limits;
  readonly settings?: CaseSettings;
}

const NO_ANSWER: Content = textContent('');

/** An interactor needs no answer, unless a checker holds what it wrote against the reference's. */
export function needsReference(context: JudgeContext, settings: CaseSettings | undefined): boolean {
  const { interactor, checkers } = caseJudging(context, { settings });
  return interactor === null || (checkers.length > 0 && context.problem.reference !== null);
}

async function solveWithInteractor(
  context: JudgeContext,
  slot: Slot,
  solution: RunRequest,
  input: Content,
  { source, protocol }: JudgeProgram,
  reference: ProgramSource,
): Promise<Solved> {
  const { interactorRequest, readInteractor } = await import('../checker/interactor.ts');
  const { program } = await buildTool(context, source);
  const { args } = context.problem.judging;
  const interactor = interactorRequest({
    program,
    protocol,
    args,
    input,
    answer: NO_ANSWER,
    limits: solution.limits,
  });
  const joined = await slot.runInteractive({
    solution,
    interactor,
    transcribe: false,
    isDecisive: ({ ending }) => !exitedCleanly(ending),
  });
  const { check, written } = readInteractor(protocol, joined.interactor);
  const isReferenceBroken =
    !exitedCleanly(joined.solution.ending) && (check.kind === 'accepted' || joined.endedFirst === 'solution');
  if (isReferenceBroken) return executionFault('reference', reference, joined.solution);
  if (check.kind === 'accepted') return { kind: 'solved', answer: written ?? NO_ANSWER };
  return toolFault('reference', reference, 'crashed', `was not accepted by the interactor: ${check.message}`);
}

/** The answer of the problem's reference, a module or a program. */
export async function solveInput(
  context: JudgeContext,
  slot: Slot,
  input: Content,
  { limits = TOOL_LIMITS, settings }: SolveOptions = {},
): Promise<Solved> {
  if (!needsReference(context, settings)) return { kind: 'solved', answer: NO_ANSWER };
  const { reference, name } = context.problem;
  if (reference === null)
    throw new UserError(
      `${name} has no reference to give answers.`,
      'Add "reference: FILE" to its judgekit.yaml.',
    );
  const tool = await toolOf(context, reference);
  if (tool.kind === 'module') {
    const reply = await callModule(
      context,
      slot,
      tool.bundlePath,
      { kind: 'solve', input: readContentText(input) },
      limits.cpuMs,
    );
    if (reply.kind === 'returned') return { kind: 'solved', answer: textContent(reply.text) };
    return toolFault(
      'reference',
      reference,
      reply.kind,
      reply.kind === 'refused' ? `gave no answer: ${reply.reason}` : reply.reason,
    );
  }
  const { interactor, inputFileName, outputFileName } = caseJudging(context, { settings });
  const request: RunRequest = {
    program: tool.program,
    limits,
    args: settings?.solutionArgs,
    files: settings?.files,
  };
  if (interactor !== null) return solveWithInteractor(context, slot, request, input, interactor, reference);
  // Where solutions use named files, a reference may use either those or its streams.
  const execution = await slot.run({
    ...request,
    input,
    ...(inputFileName !== null && { files: { ...request.files, [inputFileName]: input } }),
    ...(outputFileName !== null && { collect: [outputFileName] }),
  });
  if (!exitedCleanly(execution.ending)) return executionFault('reference', reference, execution);
  return { kind: 'solved', answer: execution.collected[outputFileName ?? ''] ?? execution.output };
}
