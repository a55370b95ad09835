import type { Verdict } from '../../model/result.ts';

/** The group and the index of a row that stands for a fault of a whole solution, such as a compile error. */
export const WHOLE_SOLUTION = -1;

export interface RareFacts {
  readonly isWallTime?: true;
  /** The words that choose the case in a command, where `--case NAME` would not do for a shell. */
  readonly caseFlag?: string;
}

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
  rare?: RareFacts,
];

export interface PageSolution {
  /** Less the shared folder. */
  readonly name: string;
  readonly asExpected: boolean;
  readonly replay?: string;
}

export interface PageData {
  readonly sharedFolder: string;
  readonly solutions: readonly PageSolution[];
  readonly groups: readonly string[];
  /** Null where the solutions have different limits. */
  readonly timeLimitMs: number | null;
  readonly memoryLimitBytes: number | null;
  readonly cases: readonly CaseRow[];
}

export function failureId(solution: number, index: number): string {
  return `failure-${solution}-${index}`;
}
