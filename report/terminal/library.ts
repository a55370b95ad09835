import type { SolutionResult } from '../../model/result.ts';
import { formatCount } from '../../model/units.ts';
import { describeSolution, formatSlowest, printableName, tallyCases } from '../summary.ts';
import { paint, paintVerdict } from './style.ts';

export function libraryStartLine(sourceCount: number, folder: string): string {
  return paint.dim(printableName(`${formatCount(sourceCount, 'source')} on problems found in ${folder}`));
}

/** The line that a source of a library gets when it ends. */
export function sourceLine(solution: SolutionResult): string {
  const { name, verdict, problem, cases } = solution;
  const tally = tallyCases(cases);
  const reusedCount = cases.filter(({ reused }) => reused).length;
  const facts = [
    problem !== undefined && printableName(problem),
    tally.slowestMs !== null && `slowest ${formatSlowest(tally)}`,
    reusedCount > 0 && `${reusedCount} reused`,
  ];

  const outcome = verdict === 'JE' && cases.length === 0 ? 'was not judged' : describeSolution(solution);
  const head = `${paintVerdict(verdict, verdict.padEnd(3))} ${printableName(name)} ${outcome}`;
  return `${head}  ${paint.dim(facts.filter(Boolean).join(' · '))}`.trimEnd();
}
