import type { CaseResult } from '../model/result.ts';
import { listSubtasks, type Score, type Scoring, type SubtaskScore } from '../model/scoring.ts';

/** What a case or a subtask hands to the subtask that holds it. */
interface Outcome {
  readonly score: number;
  readonly passed: boolean;
  /** The place of its first case in the run. */
  readonly index: number;
}

interface Scorer {
  readonly casesByName: ReadonlyMap<string, CaseResult>;
  readonly casesByGroup: ReadonlyMap<string, readonly CaseResult[]>;
  readonly subtasksByName: ReadonlyMap<string, Scoring>;
  readonly outcomes: Map<Scoring, Outcome>;
}

/** A solution's score over all of a problem's cases. A judge error leaves it unknown. */
export function scoreCases(scoring: Scoring | null, cases: readonly CaseResult[]): Score {
  if (scoring === null || cases.some(({ verdict }) => verdict === 'JE')) return { score: null };
  const subtasks = listSubtasks(scoring);
  const scorer: Scorer = {
    casesByName: new Map(cases.map((result) => [result.name, result])),
    casesByGroup: groupCases(cases),
    subtasksByName: new Map(subtasks.map((subtask) => [subtask.name, subtask])),
    outcomes: new Map(),
  };
  const scoreOf = (subtask: Scoring): number => tidy(outcomeOf(scorer, subtask).score);
  return {
    score: scoreOf(scoring),
    maxScore: scoring.maxScore,
    subtasks: subtasks.map(
      (subtask): SubtaskScore => ({
        name: subtask.name,
        score: scoreOf(subtask),
        maxScore: subtask.maxScore,
      }),
    ),
  };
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

/** Thirds of 100 must add up to 100. */
function tidy(score: number): number {
  return Number.isInteger(score) ? score : Number(score.toPrecision(11));
}

function outcomeOf(scorer: Scorer, subtask: Scoring): Outcome {
  const known = scorer.outcomes.get(subtask);
  if (known !== undefined) return known;
  const own = combine(subtask, partsOf(scorer, subtask));
  // Recorded before the dependencies are followed, so that a loop among them ends.
  scorer.outcomes.set(subtask, own);
  const isUnlocked = subtask.dependsOn.every((name) => hasPassed(scorer, name));
  const outcome = isUnlocked ? own : { ...own, score: 0, passed: false };
  scorer.outcomes.set(subtask, outcome);
  return outcome;
}

/** A name that is no subtask's is a group's, such as the samples, which score nothing themselves. */
function hasPassed(scorer: Scorer, name: string): boolean {
  const subtask = scorer.subtasksByName.get(name);
  if (subtask !== undefined) return outcomeOf(scorer, subtask).passed;
  return (scorer.casesByGroup.get(name) ?? []).every(({ verdict }) => verdict === 'AC');
}

function partsOf(scorer: Scorer, subtask: Scoring): Outcome[] {
  const members = new Set([
    ...subtask.groups.flatMap((group) => scorer.casesByGroup.get(group) ?? []),
    ...subtask.caseNames.flatMap((name) => scorer.casesByName.get(name) ?? []),
  ]);
  const share = (subtask.maxScore ?? 0) / (subtask.aggregation === 'sum' ? members.size : 1);
  const worths = new Map(Object.entries(subtask.caseScores ?? {}));
  const parts = [
    ...[...members].map((result) =>
      caseOutcome(subtask, result, worths.get(result.name) ?? subtask.caseScore ?? share),
    ),
    ...subtask.subtasks.map((child) => outcomeOf(scorer, child)),
  ].sort((left, right) => left.index - right.index);
  const firstRejected = subtask.grader?.stopsAtRejection ? parts.findIndex(({ passed }) => !passed) : -1;
  return firstRejected === -1 ? parts : parts.slice(0, firstRejected + 1);
}

function caseOutcome(subtask: Scoring, result: CaseResult, worth: number): Outcome {
  const { verdict, points, fraction, index } = result;
  const passed = verdict === 'AC';
  // A solution that broke a limit or crashed earns nothing, whatever an interactor made of it.
  if (passed || verdict === 'WA') {
    if (points !== undefined)
      return { score: subtask.pointsArePercent ? (worth * points) / 100 : points, passed, index };
    if (fraction !== undefined) {
      return { score: subtask.roundsDown ? Math.floor(worth * fraction) : worth * fraction, passed, index };
    }
  }
  return { score: passed ? worth : (subtask.grader?.rejectScore ?? 0), passed, index };
}

function combine(subtask: Scoring, parts: readonly Outcome[]): Outcome {
  const [first] = parts;
  if (first === undefined) return { score: 0, passed: true, index: Number.MAX_SAFE_INTEGER };
  const { grader } = subtask;
  const passed =
    grader?.acceptsWhen === 'always' ||
    (grader?.acceptsWhen === 'any' ? parts.some((part) => part.passed) : parts.every((part) => part.passed));
  const scores = parts.map(({ score }) => score);
  const score = grader !== undefined && !passed ? grader.rejectScore : aggregate(subtask, scores, passed);
  return { score, passed, index: first.index };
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
