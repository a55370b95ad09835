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
import { weighCases } from './case-worth.ts';

/** The result of a case or a subtask, as the subtask that holds it sees it. */
interface PartScore {
  readonly score: number;
  readonly verdict: Verdict;
  /** The place of its first case in the run. */
  readonly index: number;
}

type Grades = readonly SubtaskGrade[];

/** What a problem's custom grader said, or why it said nothing. Empty where there is no such grader. */
export interface Grading {
  readonly grades?: Grades;
  readonly fault?: string;
}

interface Scorer {
  readonly grades: Grades;
  readonly casesByName: ReadonlyMap<string, CaseResult>;
  readonly casesByGroup: ReadonlyMap<string, readonly CaseResult[]>;
  readonly subtasksByName: ReadonlyMap<string, Scoring>;
  readonly partScores: Map<Scoring, PartScore>;
}

const NO_CASES: PartScore = { score: 0, verdict: 'AC', index: Number.MAX_SAFE_INTEGER };
const WORST_FIRST: readonly Verdict[] = ['JE', 'RE', 'MLE', 'TLE', 'OLE', 'WA'];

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

  const findScore = (subtask: Scoring): number => tidy(scoreSubtask(scorer, subtask).score);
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
    .map(({ verdict, score }) => ({ verdict, score: tidy(score) }));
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
    .map(([subtask, { score }]) => ({ subtask, score: tidy(score) }))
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

function createScorer(scoring: Scoring, cases: readonly CaseResult[], grades: Grades = []): Scorer {
  return {
    grades,
    casesByName: new Map(cases.map((result) => [result.name, result])),
    casesByGroup: groupCases(cases),
    subtasksByName: new Map(listSubtasks(scoring).map((subtask) => [subtask.name, subtask])),
    partScores: new Map(),
  };
}

function isPassed({ verdict }: PartScore): boolean {
  return verdict === 'AC';
}

function groupCases(cases: readonly CaseResult[]): Map<string, CaseResult[]> {
  const casesByGroup = new Map<string, CaseResult[]>();
  for (const result of cases) {
    const members = casesByGroup.get(result.group) ?? [];
    casesByGroup.set(result.group, members);
    members.push(result);
  }
  return casesByGroup;
}

/** Drops the rounding error of a sum, so that three thirds of 100 make 100. */
function tidy(score: number): number {
  return Number.isInteger(score) ? score : Number(score.toPrecision(11));
}

function scoreSubtask(scorer: Scorer, subtask: Scoring): PartScore {
  const known = scorer.partScores.get(subtask);
  if (known !== undefined) return known;
  const own = combine(scorer, subtask, scoreParts(scorer, subtask));
  // Recorded before the dependencies are followed, so that a loop among them ends.
  scorer.partScores.set(subtask, own);
  const isUnlocked = subtask.dependsOn.every((name) => hasPassed(scorer, name));
  const result: PartScore = isUnlocked ? own : { ...own, score: 0, verdict: 'WA' };
  scorer.partScores.set(subtask, result);
  return result;
}

/** A dependency names a subtask, or else a group that scores nothing itself, such as the samples. */
function hasPassed(scorer: Scorer, name: string): boolean {
  const subtask = scorer.subtasksByName.get(name);
  if (subtask !== undefined) return isPassed(scoreSubtask(scorer, subtask));
  return (scorer.casesByGroup.get(name) ?? []).every(({ verdict }) => verdict === 'AC');
}

function scoreParts(scorer: Scorer, subtask: Scoring): PartScore[] {
  const members = new Set([
    ...subtask.groups.flatMap((group) => scorer.casesByGroup.get(group) ?? []),
    ...subtask.caseNames.flatMap((name) => scorer.casesByName.get(name) ?? []),
  ]);
  const weigh = weighCases(subtask, members.size);
  const parts = [
    ...[...members].map((result) => scoreCase(subtask, result, weigh(result.name))),
    ...subtask.subtasks.map((child) => scoreSubtask(scorer, child)),
  ].sort((left, right) => left.index - right.index);
  const firstRejected = subtask.grader?.stopsAtRejection ? parts.findIndex((part) => !isPassed(part)) : -1;
  return firstRejected === -1 ? parts : parts.slice(0, firstRejected + 1);
}

function scoreCase(subtask: Scoring, result: CaseResult, worth: number): PartScore {
  const { verdict, points, fraction, index } = result;
  const passed = verdict === 'AC';
  // A solution that broke a limit or crashed earns nothing, whatever an interactor made of it.
  if (passed || verdict === 'WA') {
    if (points !== undefined)
      return { score: subtask.pointsArePercent ? (worth * points) / 100 : points, verdict, index };
    if (fraction !== undefined) {
      return { score: subtask.roundsDown ? Math.floor(worth * fraction) : worth * fraction, verdict, index };
    }
  }
  return { score: passed ? worth : (subtask.grader?.rejectScore ?? 0), verdict, index };
}

function combineVerdicts({ grader }: Scoring, parts: readonly PartScore[]): Verdict {
  const verdicts = parts.map(({ verdict }) => verdict);
  if (grader?.acceptsWhen === 'always' || (grader?.acceptsWhen === 'any' && verdicts.includes('AC')))
    return 'AC';

  const first = verdicts.find((verdict) => verdict !== 'AC') ?? 'AC';
  return grader?.takesFirstError
    ? first
    : (WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? first);
}

function combine({ grades }: Scorer, subtask: Scoring, parts: readonly PartScore[]): PartScore {
  const [first] = parts;
  if (first === undefined) return NO_CASES;

  const { grader } = subtask;
  if (grader?.programArgs !== undefined) {
    if (first.index === NO_CASES.index) return NO_CASES;
    const grade = grades.find(({ name }) => name === subtask.name);
    if (grade === undefined) throw new Error(`The custom grader was not asked about ${subtask.name}.`);
    const { verdict, score } = grade;
    return { score: verdict === 'AC' ? score : grader.rejectScore, verdict, index: first.index };
  }

  const verdict = combineVerdicts(subtask, parts);
  const passed = verdict === 'AC';
  const scores = parts.map(({ score }) => score);
  const score = grader !== undefined && !passed ? grader.rejectScore : aggregate(subtask, scores, passed);
  const most = subtask.isCapped ? (subtask.maxScore ?? score) : score;
  return { score: Math.min(score, most), verdict, index: first.index };
}

function aggregate({ aggregation, maxScore }: Scoring, scores: readonly number[], passed: boolean): number {
  const sum = scores.reduce((total, score) => total + score);
  switch (aggregation) {
    case 'sum':
      return sum;
    case 'average':
      return sum / scores.length;
    case 'min':
      return scores.reduce((least, score) => Math.min(least, score));
    case 'max':
      return scores.reduce((most, score) => Math.max(most, score));
    case 'all-or-nothing':
      return passed ? (maxScore ?? sum) : 0;
  }
}
