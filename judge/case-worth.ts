import type { Scoring } from '../model/scoring.ts';

/** Tells what a case is worth in a subtask of `caseCount` cases. With no name, it tells what a usual case is worth. */
export function weighCases(subtask: Scoring, caseCount: number): (caseName?: string) => number {
  const ownWorths = new Map<string | undefined, number>(Object.entries(subtask.caseScores ?? {}));
  const share = (subtask.maxScore ?? 0) / (subtask.aggregation === 'sum' ? caseCount || 1 : 1);
  return (caseName): number => ownWorths.get(caseName) ?? subtask.caseScore ?? share;
}
