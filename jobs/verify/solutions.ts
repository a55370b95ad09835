import type { Slot } from '../../execution/launcher.ts';
import { attempt } from '../../judge/attempt.ts';
import { attemptResult, failureDetail, type NumberedCase } from '../../judge/case-result.ts';
import type { JudgeContext } from '../../judge/context.ts';
import { scoreCases } from '../../judge/score.ts';
import { UserError } from '../../model/error.ts';
import type { KnownSolution, TestCase } from '../../model/problem.ts';
import type { BuildResult, Program } from '../../model/program.ts';
import { type CaseResult, overallVerdict, type SolutionResult } from '../../model/result.ts';
import type { Score, Scoring } from '../../model/scoring.ts';
import { loadCase } from '../../testdata/load-case.ts';
import { buildSolution } from '../../testdata/programs.ts';
import { isAccepted, isPermitted, mayTimeOut, settlesGroup } from './expectations.ts';

export interface JudgedSolution {
  readonly solution: KnownSolution;
  /** Null where it could not be built. */
  readonly program: Program | null;
  readonly result: SolutionResult;
  /** It was stopped at the time limit on some case, so how long it would take is unknown. */
  readonly wasCutOff: boolean;
}

interface JudgedCase {
  readonly result: CaseResult;
  readonly wasCutOff: boolean;
}

/** Below this, starting a second interpreter costs more than a second slot saves. */
const MOST_CASES_ON_ONE_SLOT = 500;

function failsQuicklyWarm(solution: KnownSolution, { fastStart }: Program): boolean {
  return fastStart !== null && !isAccepted(solution) && !mayTimeOut(solution);
}

async function judgeCase(
  context: JudgeContext,
  slot: Slot,
  solution: KnownSolution,
  program: Program,
  numbered: NumberedCase,
): Promise<JudgedCase> {
  const data = await loadCase(context, slot, numbered.testCase);
  // A wrong answer that is expected is not worth a cold run to confirm it.
  const unconfirmed = failsQuicklyWarm(solution, program);
  let outcome = await attempt(context, slot, program, data, { unconfirmed });
  if (unconfirmed && !isPermitted(solution, attemptResult(numbered, data, outcome)))
    outcome = await attempt(context, slot, program, data);
  const result = attemptResult(numbered, data, outcome);
  const wasCutOff = result.verdict === 'TLE' && outcome.execution.ending.kind === 'stopped';
  if (isPermitted(solution, result)) return { result, wasCutOff };
  const detail = await failureDetail(
    context,
    slot,
    { source: solution.source, program },
    numbered.testCase,
    data,
    outcome,
  );
  return { result: { ...result, detail }, wasCutOff };
}

/** The results are the same at any number of slots: those past a group's deciding case are dropped. */
async function judgeUntilSettled(
  context: JudgeContext,
  solution: KnownSolution,
  program: Program,
  cases: readonly NumberedCase[],
): Promise<JudgedCase[]> {
  const lastIndexes = new Map<string, number>();
  const isNeeded = (group: string, index: number): boolean => index <= (lastIndexes.get(group) ?? index);
  const judged: JudgedCase[] = [];
  const judgeIfNeeded = async (numbered: NumberedCase, slot: Slot): Promise<void> => {
    context.control.signal.throwIfAborted();
    const { testCase, index } = numbered;
    if (!isNeeded(testCase.group, index)) return;
    const one = await judgeCase(context, slot, solution, program, numbered);
    judged.push(one);
    if (settlesGroup(solution, one.result) && isNeeded(testCase.group, index))
      lastIndexes.set(testCase.group, index);
  };
  if (failsQuicklyWarm(solution, program) && cases.length <= MOST_CASES_ON_ONE_SLOT) {
    await context.pool.use(async (slot): Promise<void> => {
      for (const numbered of cases) await judgeIfNeeded(numbered, slot);
    });
  } else await context.pool.each(cases, judgeIfNeeded);
  return judged
    .filter(({ result }) => isNeeded(result.group, result.index))
    .sort((left, right) => left.result.index - right.result.index);
}

/** Slots that run side by side get different groups, so that few runs are wasted past a failure. */
function interleaveGroups(cases: readonly TestCase[]): NumberedCase[] {
  const counts = new Map<string, number>();
  return cases
    .map((testCase, index) => {
      const place = counts.get(testCase.group) ?? 0;
      counts.set(testCase.group, place + 1);
      return { testCase, index, place };
    })
    .sort((left, right) => left.place - right.place);
}

/** Whether one failed case leaves its whole group worth nothing. */
function failsByGroup({ aggregation, groups, caseNames, subtasks }: Scoring): boolean {
  const isStrict = groups.length === 0 || aggregation === 'min' || aggregation === 'all-or-nothing';
  return caseNames.length === 0 && isStrict && subtasks.every(failsByGroup);
}

function scoreOf(scoring: Scoring | null, results: readonly CaseResult[], caseCount: number): Score {
  const hasPartialCredit = results.some(
    ({ verdict, fraction, points }) => verdict !== 'AC' && Boolean(fraction || points),
  );
  const isKnown =
    results.length === caseCount || (scoring !== null && failsByGroup(scoring) && !hasPartialCredit);
  return scoreCases(isKnown ? scoring : null, results);
}

/** A missing toolchain is this solution's `JE`, and does not stop the others. */
async function build(context: JudgeContext, { source }: KnownSolution): Promise<BuildResult | UserError> {
  try {
    return await buildSolution(context, source);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** `scoring` is null where the cases are not the whole problem. */
export async function judgeKnownSolution(
  context: JudgeContext,
  solution: KnownSolution,
  cases: readonly TestCase[],
  scoring: Scoring | null,
): Promise<JudgedSolution> {
  const { name } = solution;
  const built = await build(context, solution);
  if (built instanceof UserError || built.kind === 'compile-error') {
    const verdict = built instanceof UserError ? 'JE' : 'CE';
    return {
      solution,
      program: null,
      wasCutOff: false,
      result: { name, verdict, score: null, message: built.message, cases: [] },
    };
  }
  const { program } = built;
  const judged = await judgeUntilSettled(context, solution, program, interleaveGroups(cases));
  const results = judged.map(({ result }) => result);
  return {
    solution,
    program,
    wasCutOff: judged.some(({ wasCutOff }) => wasCutOff),
    result: {
      name,
      verdict: overallVerdict(results),
      ...scoreOf(scoring, results, cases.length),
      cases: results,
    },
  };
}
