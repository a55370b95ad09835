/** Which way a score is better. */
export type Goal = 'maximize' | 'minimize';

/** One case of a comparison. Points are text, which keeps every digit, and are null for a failure. */
export interface ComparedCase {
  readonly name: string;
  readonly points: string | null;
  /** @pattern ^[-+]?(\d+\.?\d*|\.\d+)(e[-+]\d{1,3})?$ */
  readonly rivalPoints: string | null;
  /** From 0 to 1: how near it came to the better of the two. */
  readonly relativeScore: number;
  readonly outcome: 'better' | 'equal' | 'worse';
}

/** A solution against its rival: itself in the baseline, or on each case the best of the other solutions. */
export interface ScoreComparison {
  readonly solution: string;
  readonly against: 'baseline' | 'others';
  /** By relative score, from 1: among the solutions, or of the two runs. */
  readonly rank: number;
  /** The mean over the cases. */
  readonly relativeScore: number;
  readonly rivalRelativeScore: number;
  readonly better: number;
  readonly equal: number;
  readonly worse: number;
  readonly cases: readonly ComparedCase[];
}

/** What a run with a scorer adds to its report. */
export interface Optimization {
  readonly goal: Goal;
  readonly comparisons: readonly ScoreComparison[];
}
