import type { Verdict } from '../../model/result.ts';

/** A case as the page's script gets it: a tuple, because there may be 100,000. */
export type CaseRow = readonly [
  solution: number,
  group: number,
  index: number,
  name: string,
  verdict: Verdict,
  timeMs: number | null,
  peakBytes: number | null,
  inputBytes: number | null,
  message: string,
];

export interface PageData {
  readonly solutions: readonly string[];
  readonly groups: readonly string[];
  readonly timeLimitMs: number;
  readonly memoryLimitBytes: number;
  readonly cases: readonly CaseRow[];
}

export function failureId(solution: number, index: number): string {
  return `failure-${solution}-${index}`;
}
