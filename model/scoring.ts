/** A tree of subtasks. It is plain data, so that a report can carry it and shards can be scored together. */
export interface Scoring {
  readonly name: string;
  readonly maxScore: number | null;
  readonly aggregation: 'sum' | 'min' | 'max' | 'average' | 'all-or-nothing';
  /** Subtasks that must pass in full before this one scores. */
  readonly dependsOn: readonly string[];
  /** A case belongs here if its group or its name is listed. */
  readonly groups: readonly string[];
  readonly caseNames: readonly string[];
  readonly subtasks: readonly Scoring[];
  /** What single cases are worth, by name. */
  readonly caseScores?: Readonly<Record<string, number>>;
  /** What any other case is worth. Defaults to an equal share of `maxScore` in a sum, else to all of it. */
  readonly caseScore?: number;
  /** A checker's share of a case's worth is rounded down to whole points. */
  readonly roundsDown?: boolean;
  /** The subtask earns at most `maxScore`, even if its cases earn more. */
  readonly isCapped?: boolean;
  /** A checker's points are a percentage of the case's worth. */
  readonly pointsArePercent?: boolean;
  readonly grader?: SubtaskVerdictRules;
}

/** The default grader of legacy Kattis packages, which gives each subtask a verdict as well. */
export interface SubtaskVerdictRules {
  /** Whatever follows a rejected case or subtask does not count. */
  readonly stopsAtRejection: boolean;
  readonly acceptsWhen: 'all' | 'any' | 'always';
  /** The score of a rejected case, and of the subtask when it is rejected. */
  readonly rejectScore: number;
  /** A rejected subtask gets the verdict of its first rejection, and not of its worst. */
  readonly takesFirstError?: boolean;
  /** The least score that the package declares possible. */
  readonly minScore?: number;
  /** The problem's own grader, run with these arguments, decides in place of `aggregation` and `acceptsWhen`. */
  readonly programArgs?: readonly string[];
}

export interface SubtaskScore {
  readonly name: string;
  readonly score: number;
  readonly maxScore: number | null;
}

export interface Score {
  /** Null where the problem has no scores, or not all of its cases ran. */
  readonly score: number | null;
  /** The total of a scorer's points, with every digit. */
  readonly exactScore?: string;
  readonly maxScore?: number | null;
  readonly subtasks?: readonly SubtaskScore[];
}

/** A subtask with nothing in it, for a reader to fill. */
export function emptyScoring(
  name: string,
  maxScore: number | null,
  aggregation: Scoring['aggregation'],
): Scoring {
  return { name, maxScore, aggregation, dependsOn: [], groups: [], caseNames: [], subtasks: [] };
}

/** Every subtask below this one, parents first. */
export function listSubtasks({ subtasks }: Scoring): Scoring[] {
  return subtasks.flatMap((subtask) => [subtask, ...listSubtasks(subtask)]);
}

export function usesCustomGrader(scoring: Scoring | null): boolean {
  return (
    scoring !== null && (scoring.grader?.programArgs !== undefined || scoring.subtasks.some(usesCustomGrader))
  );
}

interface CaseNames {
  readonly name: string;
  readonly group: string;
}

/** Whether the subtask lists this case itself, by its group or its name. */
export function holdsCase({ groups, caseNames }: Scoring, { name, group }: CaseNames): boolean {
  return groups.includes(group) || caseNames.includes(name);
}

/** Whether a score depends on this case: it is in a subtask, or in a group that one depends on. */
export function affectsScore(scoring: Scoring, testCase: CaseNames): boolean {
  return [scoring, ...listSubtasks(scoring)].some(
    (subtask) => holdsCase(subtask, testCase) || subtask.dependsOn.includes(testCase.group),
  );
}
