import type { Verdict } from '../../../model/result.ts';
import type { PageData, PageSolution, RareFacts } from '../page-data.ts';
import { pickTone } from '../verdicts.ts';

export interface Case extends RareFacts {
  readonly position: number;
  readonly solution: PageSolution;
  /** Empty, as is the name, for a fault of the whole solution. */
  readonly group: string;
  readonly index: number;
  readonly name: string;
  readonly verdict: Verdict;
  readonly tone: string;
  readonly timeMs: number | null;
  readonly peakBytes: number | null;
  readonly inputBytes: number | null;
  readonly message: string;
}

/** A part of the page that follows the filters. */
export type View = (cases: readonly Case[], isFiltered: boolean) => void;

/** Opens the panel of a case that was not accepted, and goes there. */
export type Reveal = (row: Case) => void;

export function readCases({ cases, solutions, groups }: PageData): Case[] {
  return cases.map(
    ([position, group, index, name, verdict, timeMs, peakBytes, inputBytes, message, rare]) => {
      const solution = solutions[position] as PageSolution;
      const tone = pickTone(verdict, solution.asExpected);
      const figures = { timeMs, peakBytes, inputBytes };
      return {
        position,
        solution,
        group: groups[group] ?? '',
        index,
        name,
        verdict,
        tone,
        ...figures,
        message,
        ...rare,
      };
    },
  );
}
