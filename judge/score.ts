import { NO_ANSWER_ENDING } from '../model/problem.ts';
import {
  type CaseResult,
  overallVerdict,
  type SolutionResult,
  type SubtaskGrade,
  type Verdict,
} from '../model/result.ts';
import { affectsScore, listSubtasks, type Score, type Scoring, type SubtaskScore } from '../model/scoring.ts';
import { formatCount } from '../model/units.ts';
import {
  createScorer,
  type Grades,
  isPassed,
  NO_CASES,
  roundScore,
  scoreParts,
  scoreSubtask,
} from './scorer.ts';

/** What a problem's custom grader said, or why it said nothing. Empty where there is no such grader. */
export interface Grading {
  readonly grades?: Grades;
  readonly fault?: string;
}

/** A judge error leaves the score unknown, as does an unchecked case that counts. */
export function isScorable(scoring: Scoring, cases: readonly CaseResult[]): boolean {
  return !cases.some(
    (result) => result.verdict === 'JE' || (result.verdict === 'RAN' && affectsScore(scoring, result)),
  );
}

/** A solution's score over all of a problem's cases. `grades` are those of the problem's custom grader. */
export function scoreCases(scoring: Scoring | null, cases: readonly CaseResult[], grades?: Grades): Score {
  if (scoring === null || !isScorable(scoring, cases)) return { score: null };
  const subtasks = listSubtasks(scoring);
  const scorer = createScorer(scoring, cases, grades);

  const findScore = (subtask: Scoring): number => roundScore(scoreSubtask(scorer, subtask).score);
  return {
    score: findScore(scoring),
    maxScore: scoring.maxScore,
    subtasks: subtasks.map(
      (subtask): SubtaskScore => ({
        name: subtask.name,
        score: findScore(subtask),
        maxScore: subtask.maxScore,
      }),
    ),
  };
}

/** The results that a custom grader reads for a subtask. `grades` must hold those of the subtasks inside it. */
export function listParts(
  scoring: Scoring,
  subtask: Scoring,
  cases: readonly CaseResult[],
  grades: Grades,
): Omit<SubtaskGrade, 'name'>[] {
  return scoreParts(createScorer(scoring, cases, grades), subtask)
    .filter(({ index }) => index !== NO_CASES.index)
    .map(({ verdict, score }) => ({ verdict, score: roundScore(score) }));
}

/** What the grader of a legacy Kattis package makes of a solution. */
export interface Grade {
  readonly verdict: Verdict;
  /** Says which accepted subtask, the first from the inside out, scores outside the range that it declares. */
  readonly outOfRange: string | null;
}

export function gradeCases(scoring: Scoring, cases: readonly CaseResult[], grades?: Grades): Grade {
  const scorer = createScorer(scoring, cases, grades);
  const { verdict } = scoreSubtask(scorer, scoring);

  const stray = [...scorer.partScores]
    .filter(([, part]) => isPassed(part) && part.index !== NO_CASES.index)
    .map(([subtask, { score }]) => ({ subtask, score: roundScore(score) }))
    .find(
      ({ subtask: { maxScore, grader }, score }) =>
        score > (maxScore ?? score) || score < (grader?.minScore ?? score),
    );
  if (stray === undefined) return { verdict, outOfRange: null };

  const { name, maxScore, grader } = stray.subtask;
  const range = `${grader?.minScore ?? '-inf'} to ${maxScore ?? 'inf'}`;
  return { verdict, outOfRange: `scores ${stray.score} on ${name}, outside its range of ${range}.` };
}

function describeMissingAnswers(cases: readonly CaseResult[]): string | null {
  const [first, ...rest] = cases.filter(({ noAnswer }) => noAnswer === 'missing');
  if (first === undefined) return null;

  const others = rest.length > 0 ? ` (nor for ${formatCount(rest.length, 'other case')})` : '';
  return (
    `There is no answer for the case ${first.name}${others}, and no reference to give one.\n` +
    `Put the answer beside it, such as NAME.out for NAME.in. To check only for crashes and limits, add an empty NAME${NO_ANSWER_ENDING}.`
  );
}

/** A solution's verdict and score. A missing answer, a failed grader, or a score outside its range, is the problem's fault. */
export function concludeSolution(
  name: string,
  scoring: Scoring | null,
  cases: readonly CaseResult[],
  { grades, fault }: Grading = {},
): SolutionResult {
  const blameProblem = (message: string): SolutionResult => ({
    name,
    verdict: 'JE',
    score: null,
    message,
    cases,
  });
  const obstacle = describeMissingAnswers(cases) ?? fault;
  if (obstacle !== undefined) return blameProblem(obstacle);

  const result = scoreSolution(name, scoring, cases, grades);
  const isGraded = scoring?.grader !== undefined && result.score !== null;
  const outOfRange = isGraded ? gradeCases(scoring, cases, grades).outOfRange : null;
  return outOfRange === null
    ? result
    : blameProblem(`It ${outOfRange}\nMend that range, or the scores, in the package.`);
}

/** The verdict is that of the first failed case. Where every case passes, a custom grader may still reject the whole. */
export function scoreSolution(
  name: string,
  scoring: Scoring | null,
  cases: readonly CaseResult[],
  grades?: Grades,
): SolutionResult {
  const result = { name, verdict: overallVerdict(cases), ...scoreCases(scoring, cases, grades), cases };
  if (scoring === null || grades === undefined) return result;

  const { verdict } = result.verdict === 'AC' ? gradeCases(scoring, cases, grades) : result;
  if (verdict === result.verdict) return { ...result, grades };
  return {
    ...result,
    grades,
    verdict,
    message: `Every case passes, but the problem's grader gives ${verdict}.`,
  };
}

/** The result of a solution that did not compile. */
export function scoreCompileError(
  name: string,
  scoring: Scoring | null,
  message: string | undefined,
): SolutionResult {
  return { name, verdict: 'CE', ...scoreCases(scoring, []), message, cases: [] };
}
