import type { Report } from '../../model/report.ts';
import { spellPoints } from './points.ts';

/** One solution's scores by name, for the columns of a CSV and the properties of JUnit. None without a scorer. */
export function listScoreFields(report: Report, solutionName: string): Map<string, string> {
  const fields = new Map<string, string>();
  if (report.job !== 'test' || report.optimization === undefined) return fields;

  const { exactScore, cases = [] } = report.solutions.find(({ name }) => name === solutionName) ?? {};
  if (exactScore !== undefined) fields.set('score', exactScore);

  for (const comparison of report.optimization.comparisons) {
    if (comparison.solution !== solutionName) continue;
    const { against, rank, relativeScore, better, equal, worse } = comparison;
    const figures = {
      ...(against === 'others' && { rank }),
      relative_score: relativeScore,
      better,
      equal,
      worse,
    };
    for (const [key, figure] of Object.entries(figures))
      fields.set(against === 'others' ? key : `${key}_vs_baseline`, String(figure));
  }

  for (const result of cases) fields.set(`points ${result.name}`, spellPoints(result) ?? '');
  return fields;
}
