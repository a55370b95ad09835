import type { Slot } from '../../execution/launcher.ts';
import { type Diagnosed, type Inquiry, toDiagnosed } from '../../model/diagnosis.ts';
import { describeError } from '../../model/error.ts';
import type { CaseData, Judging } from '../../model/problem.ts';
import { formatDuration } from '../../model/units.ts';
import type { ProblemJudge } from '../problem-judge.ts';
import type { Scene } from '../scene.ts';
import { createScene } from '../scene.ts';
import type { Effort } from './effort.ts';
import { INQUIRIES, NO_CAUSE, readTrace, type Symptom } from './inquiries.ts';

/** It has a cause already where `--debug` judged it. */
export interface FailedRun extends Symptom, Diagnosed {
  /** Null for a counterexample, and for `run`. */
  readonly caseName: string | null;
  /** As the report calls the solution. */
  readonly solutionName: string;
  /** Called only if the case is run again. */
  readonly loadData: (slot: Slot) => Promise<CaseData>;
  /** In place of the case's own. */
  readonly judging?: Judging;
}

/** For all builds and runs. Each run has a far lower limit of its own. */
const BUDGET_MS = 40_000;
const SUBTEST_BUDGET_MS = 10_000;

/** A proven cause is worth more than a suspected one, and that more than a reason for having none. */
function rank(inquiry: Inquiry): number {
  if (inquiry.kind === 'found') return inquiry.diagnosis.isPossible ? 2 : 3;
  return inquiry.kind === 'unavailable' ? 1 : 0;
}

function toUnavailable(error: unknown): Inquiry {
  return { kind: 'unavailable', reason: describeError(error).replaceAll('\n', ' ') };
}

async function loadScene(judge: ProblemJudge, failed: FailedRun, slot: Slot): Promise<Scene> {
  const scene = createScene(judge, slot, await failed.loadData(slot));
  return { ...scene, judging: failed.judging ?? scene.judging };
}

async function inquire(judge: ProblemJudge, failed: FailedRun, signal: AbortSignal): Promise<Inquiry> {
  const family = failed.solution.program.language?.family;
  const steps = (family && INQUIRIES[family][failed.verdict]) ?? [];
  if (steps.length === 0) return NO_CAUSE;

  return judge.machine.pool.use(async (slot): Promise<Inquiry> => {
    const scene = await loadScene(judge, failed, slot);

    let best = NO_CAUSE;
    for (const step of steps) {
      if (signal.aborted || (best.kind === 'found' && !best.diagnosis.isPossible)) break;
      const inquiry = await step(failed, scene).catch(toUnavailable);
      if (rank(inquiry) > rank(best)) best = inquiry;
    }
    return best;
  });
}

/** Null after an interrupt, or when time runs out. What is still under way then is ended with the machine. */
async function searchInTime<Result>(
  judge: ProblemJudge,
  text: string,
  budgetMs: number,
  search: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | null> {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, budgetMs);
  judge.signal.addEventListener('abort', stop);
  const late = new Promise<null>((resolve): void => {
    controller.signal.addEventListener('abort', (): void => resolve(null));
  });

  judge.emit({ type: 'activity', text });
  try {
    return await Promise.race([search(controller.signal), late]);
  } finally {
    clearTimeout(timer);
    judge.signal.removeEventListener('abort', stop);
    judge.emit({ type: 'activity-ended', text });
  }
}

async function inquireInTime(judge: ProblemJudge, failed: FailedRun): Promise<Inquiry> {
  const inquiry = await searchInTime(judge, 'Looking for the cause', BUDGET_MS, (signal) =>
    inquire(judge, failed, signal),
  );
  return (
    inquiry ?? {
      kind: 'unavailable',
      reason: `The search for the cause was stopped after ${formatDuration(BUDGET_MS)}.`,
    }
  );
}

async function findCause(judge: ProblemJudge, failed: FailedRun, effort: Effort): Promise<Diagnosed> {
  const search = async (): Promise<Inquiry> => {
    const found = effort === 'rerun' ? await inquireInTime(judge, failed) : readTrace(failed);
    failed.solution.refuseEdited();
    return found;
  };
  const inquiry = await search().catch(toUnavailable);
  if (judge.signal.aborted || (effort === 'read' && inquiry.kind !== 'found')) return {};

  judge.emit({ type: 'diagnosed', solution: failed.solutionName, case: failed.caseName, inquiry });
  return toDiagnosed(inquiry);
}

/** Most cases hold one test, so a search that fails is not worth a word. */
async function findFailedTest(judge: ProblemJudge, failed: FailedRun): Promise<Diagnosed> {
  const { verdict, solution, solutionName, caseName } = failed;
  if ((verdict !== 'WA' && verdict !== 'RE') || judge.signal.aborted) return {};

  const subtest = await searchInTime(judge, 'Looking for the failed test', SUBTEST_BUDGET_MS, (signal) =>
    judge.machine.pool.use(async (slot) => {
      const { findSubtest } = await import('./subtest/find-subtest.ts');
      const found = await findSubtest(failed, await loadScene(judge, failed, slot), signal);
      solution.refuseEdited();
      return found;
    }),
  ).catch(() => null);
  if (subtest === null) return {};

  judge.emit({ type: 'subtest-found', solution: solutionName, case: caseName, subtest });
  return { subtest };
}

/**
 * Looks for the cause of a failure and for the test that fails, sends each as an event, and gives the fields for the
 * report. It never throws, as a verdict must not depend on it, and finds no more after an interrupt. The caller must
 * hold no slot.
 */
export async function diagnose(judge: ProblemJudge, failed: FailedRun, effort: Effort): Promise<Diagnosed> {
  if (effort === 'none' || failed.verdict === 'JE' || judge.signal.aborted) return {};

  const cause = failed.diagnosis || failed.undiagnosed ? {} : await findCause(judge, failed, effort);
  return effort === 'rerun' ? { ...cause, ...(await findFailedTest(judge, failed)) } : cause;
}
