import type { Diagnosed } from '../../model/diagnosis.ts';
import type { ErrorReport, Report, StressReport, TestReport, VerifyReport } from '../../model/report.ts';
import { isRepositoryReport } from '../../model/report.ts';
import { type FailureDetail, findDecidingCase, isFailure } from '../../model/result.ts';
import { toFailureDetail } from '../excerpt.ts';
import { printableName } from '../summary.ts';
import { causeLines } from './cause.ts';
import { caseLine, detailLines, subtestLines } from './failure.ts';
import { countRows, cutToScreen, type Screen } from './screen.ts';
import { clipToWidth, indented, paint, paintVerdict } from './style.ts';
import { compileErrorLines } from './test.ts';
import { findingLines } from './verify.ts';

const MOST_EXCERPT_LINES = 8;
const MESSAGE_LINES = 3;
/** The fewest lines of each excerpt for which long lines are left to wrap. */
const LEAST_WRAPPED_LINES = 3;

/** Gives a failure's lines, with at most this many of each input, output or log. */
type Sketch = (lineLimit: number) => string[];

/** The one test that failed stands in for the whole case. */
function sketchDetail(failure: Diagnosed, detail: FailureDetail, lineLimit: number): string[] {
  const shown = failure.subtest ? { ...detail, input: null, expected: null, actual: null } : detail;
  return [...subtestLines(failure, lineLimit), ...detailLines(shown, lineLimit)];
}

function sketchTest({ solutions }: TestReport): Sketch | null {
  const solution =
    solutions.find(({ verdict, cases }) => verdict === 'CE' || cases.some(isFailure)) ??
    solutions.find(isFailure);
  if (solution === undefined) return null;

  const failure = findDecidingCase(solution.cases);
  if (failure === undefined)
    return () => [
      `${paintVerdict(solution.verdict)}  ${printableName(solution.name)}`,
      ...indented(solution.message ?? ''),
    ];

  const name = solutions.length === 1 ? failure.name : `${solution.name} on ${failure.name}`;
  return (lineLimit) => [
    caseLine(failure, name),
    ...indented(failure.message, failure.detail && MESSAGE_LINES),
    ...causeLines(failure),
    ...(failure.detail ? sketchDetail(failure, failure.detail, lineLimit) : []),
  ];
}

function sketchStress({ solution, counterexample, compileError }: StressReport): Sketch | null {
  if (compileError !== undefined) return () => compileErrorLines(solution, compileError);
  if (counterexample === null) return null;

  const { verdict, message } = counterexample;
  return (lineLimit) => [
    `${paintVerdict(verdict, verdict.padEnd(3))} Counterexample`,
    ...indented(message, MESSAGE_LINES),
    ...causeLines(counterexample),
    ...sketchDetail(counterexample, toFailureDetail(counterexample), lineLimit),
  ];
}

function sketchVerify({ findings }: VerifyReport): Sketch | null {
  const finding = findings.find(({ severity }) => severity === 'error') ?? findings[0];
  return finding === undefined ? null : (lineLimit) => findingLines(finding, lineLimit).slice(1);
}

/** The first failure and the verdict, shortened to fit the screen. Null where nothing failed. */
export function digestLines(
  report: Exclude<Report, ErrorReport>,
  verdictLine: string,
  screen: Screen,
): string[] | null {
  if (report.job === 'mutate' || isRepositoryReport(report)) return null;

  const sketch =
    report.job === 'test'
      ? sketchTest(report)
      : report.job === 'stress'
        ? sketchStress(report)
        : sketchVerify(report);
  if (sketch === null) return null;

  const draw = (lineLimit: number): string[] => [
    paint.dim('The first failure; scroll up for the whole report.'),
    ...sketch(lineLimit),
  ];
  const clip = (lines: readonly string[]): string[] =>
    lines.map((line) => clipToWidth(line, screen.columnCount));

  const limits = Array.from({ length: MOST_EXCERPT_LINES }, (_, index) => MOST_EXCERPT_LINES - index);
  const drafts = [
    ...limits.filter((limit) => limit >= LEAST_WRAPPED_LINES).map(draw),
    ...limits.map((limit) => clip(draw(limit))),
  ].map((lines) => [...lines, verdictLine]);

  return (
    drafts.find((lines) => countRows(lines, screen) <= screen.rowCount) ??
    cutToScreen(drafts.at(-1) ?? [], screen)
  );
}
