import type { ScoreComparison } from '../../model/optimization.ts';
import type { Report } from '../../model/report.ts';
import type { SolutionResult } from '../../model/result.ts';
import { printableName } from '../summary.ts';
import { formatRelativeScore, spellPoints } from './points.ts';

/** Plain text, for each kind of report to lay out. */
export interface ScoreTable {
  readonly title: string;
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const COUNT_HEADINGS = ['Better', 'Equal', 'Worse'];

function listCounts({ better, equal, worse }: ScoreComparison): string[] {
  return [better, equal, worse].map(String);
}

/** A row for each case, and for each solution its points or its verdict, then how it did against the baseline. */
function tabulateCases(
  solutions: readonly SolutionResult[],
  comparisons: readonly ScoreComparison[],
): Omit<ScoreTable, 'title'> {
  const columns = solutions.flatMap(({ name, cases }): [string, Map<string, string>][] => {
    const own = new Map(cases.map((result) => [result.name, spellPoints(result) ?? result.verdict]));
    const heading = solutions.length === 1 ? 'Score' : printableName(name);
    const compared = comparisons.find(({ solution, against }) => solution === name && against === 'baseline');
    if (compared === undefined) return [[heading, own]];

    return [
      [heading, own],
      ['Baseline', new Map(compared.cases.map((one) => [one.name, one.rivalPoints ?? 'failed']))],
      ['Change', new Map(compared.cases.map((one) => [one.name, one.outcome]))],
      ['Relative', new Map(compared.cases.map((one) => [one.name, formatRelativeScore(one.relativeScore)]))],
    ];
  });

  const results = solutions.flatMap(({ cases }) => cases).sort((left, right) => left.index - right.index);
  return {
    headings: ['Case', ...columns.map(([heading]) => heading)],
    rows: [...new Set(results.map(({ name }) => name))].map((name) => [
      printableName(name),
      ...columns.map(([, cells]) => cells.get(name) ?? ''),
    ]),
  };
}

/** None for a run that had no scorer. */
export function tabulateScores(report: Report): ScoreTable[] {
  if (report.job !== 'test' || report.optimization === undefined) return [];

  const { goal, comparisons } = report.optimization;
  const tables: ScoreTable[] = [
    {
      title: `Scores (${goal === 'minimize' ? 'lower' : 'higher'} is better)`,
      ...tabulateCases(report.solutions, comparisons),
    },
    {
      title: 'Against the best of the others',
      headings: ['Rank', 'Solution', 'Relative', ...COUNT_HEADINGS],
      rows: comparisons
        .filter(({ against }) => against === 'others')
        .map((one) => [
          String(one.rank),
          printableName(one.solution),
          formatRelativeScore(one.relativeScore),
          ...listCounts(one),
        ]),
    },
    {
      title: 'Against the baseline',
      headings: ['Solution', 'Relative', 'Baseline', ...COUNT_HEADINGS],
      rows: comparisons
        .filter(({ against }) => against === 'baseline')
        .map((one) => [
          printableName(one.solution),
          ...[one.relativeScore, one.rivalRelativeScore].map(formatRelativeScore),
          ...listCounts(one),
        ]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}
