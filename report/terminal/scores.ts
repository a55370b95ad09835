import type { Report } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { tabulateScores } from '../scores/tables.ts';
import { paint, table } from './style.ts';

/** AtCoder's tools come with this many seeds. */
const LISTED_ROWS = 100;

export function scoreLines(report: Report): string[] {
  return tabulateScores(report).flatMap(({ title, headings, rows }) => {
    const rest = rows.length - LISTED_ROWS;
    return [
      '',
      paint.bold(title),
      ...table([headings, ...rows.slice(0, LISTED_ROWS)]),
      ...(rest > 0 ? [paint.dim(`… ${formatCount(rest, 'more row')}, which --csv and --json have`)] : []),
      '',
    ];
  });
}
