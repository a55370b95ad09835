import { printable } from '../../model/printable.ts';
import { type ProblemRow, type RepositoryReport, sumReused } from '../../model/report.ts';
import { formatDuration } from '../../model/units.ts';
import { describeRow, gatherRowFacts, listOwnNotices, putFailedFirst } from '../problems.ts';
import { printableName } from '../summary.ts';
import { indented, noticeLine, paint, paintTone, table } from './style.ts';
import { verifyLines } from './verify.ts';

function paintResult(row: ProblemRow): string {
  const { tone, label } = gatherRowFacts(row);
  return paintTone(tone, label.padEnd(5));
}

/** For a log, as each problem ends. */
export function problemLine(row: ProblemRow, doneCount: number, total: number): string {
  const place = `[${String(doneCount).padStart(String(total).length)}/${total}]`;
  return `${paint.dim(place)} ${paintResult(row)} ${printableName(row.folder)}  ${paint.dim(printable(describeRow(row)))}`;
}

/** A problem that passed shows only its warnings and notices. */
function detailLines(row: ProblemRow, report: RepositoryReport, columnCount: number): string[] {
  const body =
    row.job === undefined
      ? indented(row.error)
      : verifyLines(row.ok ? { ...row, solutions: [], suggestedTimeLimitMs: null } : row, columnCount);
  const notices = listOwnNotices(row, report).map(noticeLine);
  if (notices.length === 0 && body.every((line) => line === '')) return [];

  return ['', `${paint.dim('──')} ${paint.bold(printableName(row.folder))}`, ...body, ...notices];
}

function problemTable(problems: readonly ProblemRow[]): string[] {
  const spell = (count: number): string => (count === 0 ? '' : String(count));
  const rows = problems.map((row) => {
    const { errorCount, warningCount, solutionCount, caseCount } = gatherRowFacts(row);
    return [
      paintResult(row),
      printableName(row.folder),
      ...[errorCount, warningCount, solutionCount, caseCount, sumReused([row])].map(spell),
      row.job === undefined ? '' : formatDuration(row.elapsedMs),
    ];
  });
  return table([['', 'Problem', 'Errors', 'Warnings', 'Solutions', 'Cases', 'Reused', 'Took'], ...rows]);
}

/** What failed comes last, nearest the prompt, both among the findings and in the table. */
export function repositoryLines(report: RepositoryReport, columnCount: number): string[] {
  if (report.problems.length === 0) return [];

  const failedLast = putFailedFirst(report.problems.toReversed()).reverse();
  return [
    ...failedLast.flatMap((row) => detailLines(row, report, columnCount)),
    '',
    ...problemTable(failedLast),
    '',
  ];
}
