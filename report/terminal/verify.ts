import { displayPath } from '../../model/locations.ts';
import type { Finding, VerifiedSolution, VerifyReport } from '../../model/report.ts';
import { formatDuration } from '../../model/units.ts';
import { makeTextExcerpt } from '../excerpt.ts';
import {
  formatScore,
  formatSlowest,
  listGroups,
  printableName,
  tallyCases,
  tallyGroups,
} from '../summary.ts';
import { excerptBlock } from './failure.ts';
import { indented, measureWidth, paint, paintTone, paintVerdict, table } from './style.ts';

const INPUT_LINES = 20;

export function findingLines(
  { severity, check, path, message, input }: Finding,
  lineLimit: number,
): string[] {
  const place = path === undefined ? '' : `  ${printableName(displayPath(path))}`;
  return [
    '',
    `${paintTone(severity === 'error' ? 'bad' : 'unsure', severity)} ${paint.bold(check)}${place}`,
    ...indented(message),
    ...excerptBlock('Input', input === undefined ? null : makeTextExcerpt(input), lineLimit),
  ];
}

function matrix(solutions: readonly VerifiedSolution[], columnCount: number): string[] {
  const groups = listGroups(solutions);
  const rows = solutions.map((solution) => {
    const tallies = tallyGroups(solution.cases);
    return [
      solution.asExpected ? paint.green('✓') : paint.red('✗'),
      printableName(solution.name),
      paintVerdict(solution.verdict),
      ...groups.map((group) => {
        const verdict = tallies.get(group)?.verdict;
        return verdict === undefined ? ' ' : paintVerdict(verdict, verdict === 'AC' ? '·' : verdict);
      }),
      formatScore(solution),
      formatSlowest(tallyCases(solution.cases)),
    ];
  });
  const withHeadings = (headings: readonly string[]): string[] =>
    table([['', 'Solution', '', ...headings, 'Score', 'Slowest'], ...rows]);
  const legend = paint.dim('✓ does what is expected   · passes the group');
  const named = withHeadings(groups.map(printableName));
  if (measureWidth(named[0] ?? '') <= columnCount) return [...named, legend];

  const key = groups.map((group, index) => `${index + 1} ${printableName(group)}`).join(', ');
  return [...withHeadings(groups.map((_, index) => String(index + 1))), legend, paint.dim(`Groups: ${key}`)];
}

export function verifyLines(report: VerifyReport, columnCount: number): string[] {
  const { solutions, findings, suggestedTimeLimitMs } = report;
  const describe = (finding: Finding): string[] => findingLines(finding, INPUT_LINES);
  return [
    ...(solutions.length === 0 ? [] : ['', ...matrix(solutions, columnCount)]),
    // Errors come last, nearest the prompt.
    ...findings.filter(({ severity }) => severity === 'warning').flatMap(describe),
    ...findings.filter(({ severity }) => severity === 'error').flatMap(describe),
    '',
    ...(suggestedTimeLimitMs === null
      ? []
      : [`Suggested time limit: ${formatDuration(suggestedTimeLimitMs)}`]),
  ];
}
