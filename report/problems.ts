import type { ProblemRow, RepositoryReport } from '../model/report.ts';
import { formatCount, formatDuration } from '../model/units.ts';

/** What every form of report says in a problem's row. */
export interface RowFacts {
  readonly tone: 'good' | 'bad' | 'unsure';
  readonly label: 'PASS' | 'FAIL' | 'ERROR' | 'STOPPED';
  readonly errorCount: number;
  readonly warningCount: number;
  readonly solutionCount: number;
  readonly caseCount: number;
  /** The error that stopped it, or else its gravest finding. Empty where there is neither. */
  readonly message: string;
}

export function gatherRowFacts(row: ProblemRow): RowFacts {
  if (row.job === undefined) {
    const counts = { errorCount: 1, warningCount: 0, solutionCount: 0, caseCount: 0 };
    return { tone: 'bad', label: 'ERROR', ...counts, message: row.error };
  }

  const { findings, solutions, ok, interrupted } = row;
  const errors = findings.filter(({ severity }) => severity === 'error');
  return {
    tone: interrupted ? 'unsure' : ok ? 'good' : 'bad',
    label: interrupted ? 'STOPPED' : ok ? 'PASS' : 'FAIL',
    errorCount: errors.length,
    warningCount: findings.length - errors.length,
    solutionCount: solutions.length,
    caseCount: Math.max(0, ...solutions.map(({ cases }) => cases.length)),
    message: (errors[0] ?? findings[0])?.message ?? '',
  };
}

/** Such as "1 error, 3 solutions, 20 cases, 1.2 s". */
export function describeRow(row: ProblemRow): string {
  if (row.job === undefined) return row.error.split('\n', 1)[0] ?? '';

  const { errorCount, warningCount, solutionCount, caseCount } = gatherRowFacts(row);
  return [
    errorCount > 0 && formatCount(errorCount, 'error'),
    warningCount > 0 && formatCount(warningCount, 'warning'),
    formatCount(solutionCount, 'solution'),
    caseCount > 0 && formatCount(caseCount, 'case'),
    formatDuration(row.elapsedMs),
  ]
    .filter(Boolean)
    .join(', ');
}

/** A problem's notices, less those that the whole run gives once. */
export function listOwnNotices(row: ProblemRow, { notices }: RepositoryReport): string[] {
  return row.job === undefined ? [] : row.notices.filter((notice) => !notices.includes(notice));
}

/** Otherwise they keep their order. */
export function putFailedFirst(rows: readonly ProblemRow[]): ProblemRow[] {
  return rows.toSorted((left, right) => Number(left.ok) - Number(right.ok));
}

export function describeRepository(report: RepositoryReport): { label: string; text: string } {
  const { problems, problemCount, shard, ok } = report;
  if (ok && problems.length === 0)
    return { label: 'EMPTY', text: 'this shard has no problem, so nothing was verified' };

  const facts = problems.map(gatherRowFacts);
  const count = (wanted: RowFacts['label']): number => facts.filter(({ label }) => label === wanted).length;
  const warningCount = facts.reduce((sum, row) => sum + row.warningCount, 0);
  const total = shard ? Math.ceil((problemCount - shard.index + 1) / shard.count) : problemCount;
  const parts = [
    `${count('PASS')} of ${formatCount(total, 'problem')} passed`,
    count('FAIL') > 0 && `${count('FAIL')} failed`,
    count('ERROR') > 0 && `${count('ERROR')} could not be verified`,
    warningCount > 0 && formatCount(warningCount, 'warning'),
  ];
  return { label: ok ? 'PASS' : 'FAIL', text: parts.filter(Boolean).join(', ') };
}
