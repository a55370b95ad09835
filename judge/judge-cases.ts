import type { Slot } from '../execution/launcher.ts';
import { UserError } from '../model/error.ts';
import type { CaseResult } from '../model/result.ts';
import { loadCase } from '../testdata/load-case.ts';
import { attempt, caseJudging } from './attempt.ts';
import {
  attemptResult,
  type Contestant,
  failureDetail,
  judgeFaultResult,
  type NumberedCase,
} from './case-result.ts';
import type { JudgeContext } from './context.ts';

/** How many failures of a solution keep their detail. A transcript takes a second run. */
export function detailedFailureCount(isInteractive: boolean): number {
  return isInteractive ? 3 : 50;
}

export interface JudgeCasesOptions {
  /** The first result, in order, for which this holds is the last. */
  readonly isLast?: (result: CaseResult) => boolean;
  /** Called in order. */
  readonly onResult?: (result: CaseResult) => void;
  /** How many failures get their detail. */
  readonly detailCount?: number;
}

async function judgeCase(
  context: JudgeContext,
  slot: Slot,
  contestant: Contestant,
  numbered: NumberedCase,
  wantsDetail: () => boolean,
): Promise<CaseResult> {
  const data = await loadCase(context, slot, numbered.testCase).catch((error: unknown): UserError => {
    if (error instanceof UserError) return error;
    throw error;
  });
  if (data instanceof UserError) return judgeFaultResult(numbered, data.message);
  const outcome = await attempt(context, slot, contestant.program, data);
  const result = attemptResult(numbered, data, outcome);
  if (result.verdict === 'AC' || !wantsDetail()) return result;
  return {
    ...result,
    detail: await failureDetail(context, slot, contestant, numbered.testCase, data, outcome),
  };
}

/** Judges the cases on all slots. The results are the same, and in the same order, at any number of slots. After an abort they are those so far. */
export async function judgeCases(
  context: JudgeContext,
  contestant: Contestant,
  cases: readonly NumberedCase[],
  { isLast, onResult, detailCount }: JudgeCasesOptions = {},
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  const early = new Map<number, CaseResult>();
  let detailsLeft = detailCount ?? detailedFailureCount(caseJudging(context, {}).interactor !== null);
  let lastPosition = cases.length - 1;
  let startedCount = 0;

  const accept = (position: number, result: CaseResult): void => {
    if (isLast?.(result)) lastPosition = Math.min(lastPosition, position);
    early.set(position, result);
    for (
      let next = early.get(results.length);
      next !== undefined && results.length <= lastPosition;
      next = early.get(results.length)
    ) {
      early.delete(results.length);
      if (next.detail !== undefined && detailsLeft-- <= 0) next = { ...next, detail: undefined };
      results.push(next);
      onResult?.(next);
    }
  };
  try {
    await context.pool.each(
      cases.entries(),
      async ([position, numbered], slot): Promise<void> => {
        startedCount++;
        accept(position, await judgeCase(context, slot, contestant, numbered, () => detailsLeft > 0));
      },
      (): boolean => startedCount > lastPosition || context.control.signal.aborted,
    );
  } catch (error) {
    if (!context.control.signal.aborted) throw error;
  }
  return results;
}
