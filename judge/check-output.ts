import type { ProgramCheck } from '../checker/call.ts';
import { compare } from '../checker/compare.ts';
import type { Slot } from '../execution/launcher.ts';
import type { CheckResult } from '../model/comparison.ts';
import type { Content } from '../model/content.ts';
import type { CaseData, Judging } from '../model/problem.ts';
import { encodingFault } from '../testdata/load-case.ts';
import { buildTool } from '../testdata/programs.ts';
import { holdToWorth } from './checker-points.ts';
import type { JudgeContext } from './context.ts';

/** One pass's input and answer, and what the checker kept from the pass before. */
export interface PassData extends Omit<CaseData, 'settings'> {
  readonly feedback?: Readonly<Record<string, Content>>;
}

export function finalCheck(check: CheckResult): ProgramCheck {
  return { check, nextInput: null, feedback: {} };
}

/** Decides an output by the checker programs, which must all accept, or else by the comparison. */
export async function checkOutput(
  context: JudgeContext,
  slot: Slot,
  judging: Judging,
  data: PassData,
  output: Content,
): Promise<ProgramCheck> {
  let result: ProgramCheck | null = null;
  for (const { source, protocol } of judging.checkers) {
    const { runChecker } = await import('../checker/program.ts');
    const { program } = await buildTool(context, source);
    result = await runChecker(slot, {
      input: data.input,
      answer: data.answer,
      feedback: data.feedback,
      program,
      protocol,
      args: judging.args,
      output,
    });
    result = holdToWorth(context.problem, protocol, data, result);
    if (result.check.kind !== 'accepted') break;
  }
  if (result !== null) return result;
  const check = await compare(data.answer, output, judging.comparison);
  // Looked for only now, so that a case that passes does not pay for it.
  const fault = check.kind === 'rejected' ? encodingFault(context, data.answer) : null;
  return finalCheck(fault === null ? check : { kind: 'checker-failed', message: fault });
}
