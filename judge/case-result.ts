import type { Slot } from '../execution/launcher.ts';
import { contentSizeBytes } from '../model/content.ts';
import type { CaseData, TestCase } from '../model/problem.ts';
import type { CaseResult, FailureDetail } from '../model/result.ts';
import { resolveJudging } from '../testdata/case-judging.ts';
import { type Attempt, attempt } from './attempt.ts';
import type { ProblemJudge } from './problem-judge.ts';
import type { Solution } from './solution.ts';

export interface NumberedCase {
  readonly testCase: TestCase;
  /** Its place among all the chosen cases. */
  readonly index: number;
}

export function numberCases(cases: readonly TestCase[]): NumberedCase[] {
  return cases.map((testCase, index) => ({ testCase, index }));
}

/** The longest time that any of these cases took. */
export function findSlowestMs(results: readonly CaseResult[]): number {
  return results.reduce((most, { cpuMs, wallMs }) => Math.max(most, cpuMs ?? wallMs ?? 0), 0);
}

function toMicroseconds(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}

export function toCaseResult(
  { testCase, index }: NumberedCase,
  data: CaseData,
  { verdict, message, execution, check, diagnosis, undiagnosed }: Attempt,
): CaseResult {
  // A checker's points count only where the checker decided the verdict, and not a limit or a crash.
  const decided = check?.kind !== 'checker-failed' && (verdict === 'AC' || verdict === 'WA') ? check : null;
  return {
    name: testCase.name,
    group: testCase.group,
    index,
    verdict,
    cpuMs: execution.cpuMs && toMicroseconds(execution.cpuMs),
    wallMs: toMicroseconds(execution.wallMs),
    peakBytes: execution.peakBytes,
    inputBytes: contentSizeBytes(data.input),
    ...(execution.warm && { warm: true }),
    message,
    ...(data.noAnswer && { noAnswer: data.noAnswer }),
    ...(decided?.kind === 'rejected' &&
      decided.difference !== undefined && { difference: decided.difference }),
    ...(decided?.fraction !== undefined && { fraction: decided.fraction }),
    ...(decided?.points !== undefined && { points: decided.points }),
    ...(decided?.kind === 'accepted' &&
      decided.exactPoints !== undefined && { exactPoints: decided.exactPoints }),
    ...(diagnosis && { diagnosis }),
    ...(undiagnosed && { undiagnosed }),
  };
}

export function toFaultResult({ testCase, index }: NumberedCase, message: string): CaseResult {
  return {
    name: testCase.name,
    group: testCase.group,
    index,
    verdict: 'JE',
    cpuMs: null,
    wallMs: null,
    peakBytes: null,
    inputBytes: null,
    message,
  };
}

/** Recording an interaction slows it down and could change its verdict, so the transcript is of a second run. */
export async function transcribe(
  judge: ProblemJudge,
  slot: Slot,
  solution: Solution,
  data: CaseData,
): Promise<string | null> {
  if (resolveJudging(judge.problem, data.settings).interactor === null) return null;
  return (await attempt(judge, slot, solution, data, { transcribe: true, unconfirmed: true })).transcript;
}

/** Call it before the slot runs the solution again, while the output still stands. */
export async function describeFailure(
  judge: ProblemJudge,
  slot: Slot,
  solution: Solution,
  data: CaseData,
  { execution, check }: Attempt,
): Promise<Omit<FailureDetail, 'replay'>> {
  const { makeExcerpt } = await import('../model/excerpt.ts');
  const { difference, marks } = check?.kind === 'rejected' ? check : {};
  const isInteractive = resolveJudging(judge.problem, data.settings).interactor !== null;
  return {
    input: makeExcerpt(data.input),
    expected:
      isInteractive || data.noAnswer || judge.problem.goal !== undefined
        ? null
        : makeExcerpt(data.answer, difference?.offsets.expected, marks?.expected),
    actual: isInteractive ? null : makeExcerpt(execution.output, difference?.offsets.actual, marks?.actual),
    stderr: execution.stderr,
    transcript: await transcribe(judge, slot, solution, data),
  };
}
