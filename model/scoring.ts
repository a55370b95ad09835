/** A tree of subtasks. It is plain data, so that a report can carry it and shards can be scored together. */
export interface Scoring {
  readonly name: string;
  readonly maxScore: number | null;
  readonly aggregation: 'sum' | 'min' | 'all-or-nothing';
  /** Subtasks that must pass in full before this one scores. */
  readonly dependsOn: readonly string[];
  /** A case belongs here if its group or its name is listed. */
  readonly groups: readonly string[];
  readonly caseNames: readonly string[];
  readonly subtasks: readonly Scoring[];
}

export interface SubtaskScore {
  readonly name: string;
  readonly score: number;
  readonly maxScore: number | null;
}

export interface Score {
  /** Null where the problem has no scores, or not all of its cases ran. */
  readonly score: number | null;
  readonly maxScore?: number | null;
  readonly subtasks?: readonly SubtaskScore[];
}
