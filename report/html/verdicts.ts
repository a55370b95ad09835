import type { VerifiedSolution } from '../../model/report.ts';
import type { SolutionResult, Verdict } from '../../model/result.ts';

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  AC: 'Accepted',
  WA: 'Wrong answer',
  TLE: 'Time limit exceeded',
  MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded',
  RE: 'Runtime error',
  CE: 'Compile error',
  JE: 'Judge error',
  RAN: 'Not checked',
};

/** Whether `verify` found that this solution does what the setter meant it to. */
export function isAsExpected(solution: SolutionResult | VerifiedSolution): boolean {
  return 'asExpected' in solution && solution.asExpected;
}

/** The class that gives a verdict its colour. A failure that the setter intended is no alarm, so it is grey. */
export function pickTone(verdict: Verdict, asExpected: boolean): string {
  return asExpected && verdict !== 'AC' && verdict !== 'JE' ? 'intended' : verdict;
}
