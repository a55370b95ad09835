import type { Report } from '../model/report.ts';

export const EXIT_CODES = { passed: 0, failed: 1, fault: 2, interrupted: 130 } as const;

export function chooseExitCode(report: Report): number {
  if (report.interrupted) return EXIT_CODES.interrupted;
  if (report.job === undefined) return EXIT_CODES.fault;
  if (report.ok) return EXIT_CODES.passed;
  const hasJudgeFault = report.job === 'test' && report.solutions.some(({ verdict }) => verdict === 'JE');
  return hasJudgeFault ? EXIT_CODES.fault : EXIT_CODES.failed;
}
