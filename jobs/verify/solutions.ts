import type { NumberedCase } from '../../judge/case-result.ts';
import { gradeOnce } from '../../judge/custom-grader.ts';
import { judgeCases } from '../../judge/judge-cases.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { scoreCases, scoreCompileError, scoreSolution } from '../../judge/score.ts';
import { Solution } from '../../judge/solution.ts';
import { keepUserError, UserError } from '../../model/error.ts';
import type { KnownSolution, TestCase } from '../../model/problem.ts';
import { isAccepted } from '../../model/problem.ts';
import type { CaseResult, SolutionResult } from '../../model/result.ts';
import type { Scoring } from '../../model/scoring.ts';
import { replayCase, replaySolution } from '../replay-case.ts';
import { isPermitted, mayTimeOut, settlesGroup } from './expectations.ts';
import { settlesScore } from './scores.ts';

export interface JudgedSolution {
  readonly known: KnownSolution;
  /** Null where it could not be built. */
  readonly solution: Solution | null;
  readonly result: SolutionResult;
  /** It was stopped at the time limit on some case, so how long it would take is unknown. */
  readonly wasCutOff: boolean;
  readonly stoppedGroups: readonly string[];
}

/** Below this, starting a second interpreter costs more than a second slot saves. */
const MOST_CASES_ON_ONE_SLOT = 500;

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

function listStoppedGroups(cases: readonly TestCase[], results: readonly CaseResult[]): string[] {
  const judged = new Set(results.map(({ index }) => index));
  return [...new Set(cases.filter((_, index) => !judged.has(index)).map(({ group }) => group))];
}

/**
 * Judges until each group's verdict and the score are settled. `scoring` is null where the cases are not the whole
 * problem.
 */
export async function judgeKnownSolution(
  judge: ProblemJudge,
  known: KnownSolution,
  cases: readonly TestCase[],
  scoring: Scoring | null,
): Promise<JudgedSolution> {
  const { name, source } = known;
  // A missing toolchain is this solution's JE, and does not stop the others.
  const solution = await judge.buildSolution(source).catch(keepUserError);
  if (!(solution instanceof Solution)) {
    const { message } = solution;
    const result: SolutionResult =
      solution instanceof UserError
        ? { name, verdict: 'JE', ...scoreCases(null, []), message, cases: [] }
        : scoreCompileError(name, scoring, message);
    return { known, solution: null, wasCutOff: false, stoppedGroups: [], result };
  }

  const isExpected = (result: CaseResult): boolean => isPermitted(known, result);
  const startsFast = cases.length >= (solution.program.fastStart?.leastCases ?? Number.POSITIVE_INFINITY);
  const failsQuickly = startsFast && !isAccepted(known) && !mayTimeOut(known);
  const { results, wasCutOff } = await judgeCases(judge, solution, interleaveGroups(cases), {
    isLast: (result) =>
      settlesGroup(known, result, scoring) &&
      (scoring === null || result.verdict === 'JE' || settlesScore(scoring, cases, result)),
    stopsEachGroup: true,
    reuses: true,
    usesOneSlot: failsQuickly && cases.length <= MOST_CASES_ON_ONE_SLOT,
    detail: {
      isWanted: (result) => !isExpected(result),
      count: cases.length,
      replay: (testCase) => replayCase(judge.options, source, testCase),
    },
  });
  judge.signal.throwIfAborted();

  results.sort((left, right) => left.index - right.index);
  const { grades, fault } = await gradeOnce(judge, scoring, results);
  const result: SolutionResult =
    fault === undefined
      ? scoreSolution(name, scoring, results, grades)
      : { name, verdict: 'JE', score: null, message: fault, cases: results };
  return {
    known,
    solution,
    wasCutOff,
    stoppedGroups: listStoppedGroups(cases, results),
    result: { ...result, ...(await replaySolution(judge.options, source, results)) },
  };
}
