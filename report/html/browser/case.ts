import type { Verdict } from '../../../model/result.ts';
import { failureId, type PageData } from '../page-data.ts';

export interface Case {
  readonly solution: number;
  readonly solutionName: string;
  readonly group: number;
  readonly index: number;
  readonly name: string;
  readonly verdict: Verdict;
  readonly timeMs: number | null;
  readonly peakBytes: number | null;
  readonly inputBytes: number | null;
  readonly message: string;
  /** Its input and outputs, where the report kept them. */
  readonly panel: HTMLDetailsElement | null;
}

/** A part of the page that follows the filters. */
export type View = (cases: readonly Case[]) => void;

export function readCases({ cases, solutions }: PageData): Case[] {
  return cases.map(([solution, group, index, name, verdict, timeMs, peakBytes, inputBytes, message]) => {
    const panel =
      verdict === 'AC' ? null : (document.getElementById(failureId(solution, index)) as Case['panel']);
    const solutionName = solutions[solution] ?? '';
    return {
      solution,
      solutionName,
      group,
      index,
      name,
      verdict,
      timeMs,
      peakBytes,
      inputBytes,
      message,
      panel,
    };
  });
}
