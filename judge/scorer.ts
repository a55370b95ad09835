import type { CaseResult, SubtaskGrade, Verdict } from '../model/result.ts';
import { listSubtasks, type Scoring } from '../model/scoring.ts';
import { weighCases } from './case-worth.ts';

/** The result of a case or a subtask, as the subtask that holds it sees it. */
interface PartScore {
  readonly score: number;
  readonly verdict: Verdict;
  /** The place of its first case in the run. */
  readonly index: number;
}

export type Grades = readonly SubtaskGrade[];

/** One solution's results, and the scores of the subtasks that have been worked out from them. */
interface Scorer {
  readonly grades: Grades;
  readonly casesByName: ReadonlyMap<string, CaseResult>;
  readonly casesByGroup: ReadonlyMap<string, readonly CaseResult[]>;
  readonly subtasksByName: ReadonlyMap<string, Scoring>;
  readonly partScores: Map<Scoring, PartScore>;
}

export const NO_CASES: PartScore = { score: 0, verdict: 'AC', index: Number.MAX_SAFE_INTEGER };
const WORST_FIRST: readonly Verdict[] = ['JE', 'RE', 'MLE', 'TLE', 'OLE', 'WA'];

export function createScorer(scoring: Scoring, cases: readonly CaseResult[], grades: Grades = []): Scorer {
  return {
    grades,
    casesByName: new Map(cases.map((result) => [result.name, result])),
    casesByGroup: groupCases(cases),
    subtasksByName: new Map(listSubtasks(scoring).map((subtask) => [subtask.name, subtask])),
    partScores: new Map(),
  };
}

export function isPassed({ verdict }: PartScore): boolean {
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
export function roundScore(score: number): number {
  return Number.isInteger(score) ? score : Number(score.toPrecision(11));
}

export function scoreSubtask(scorer: Scorer, subtask: Scoring): PartScore {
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

export function scoreParts(scorer: Scorer, subtask: Scoring): PartScore[] {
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
