import type { Diagnosed, Diagnosis } from '../model/diagnosis.ts';
import type { MutantResult, NumberedMutant } from '../model/mutate-report.ts';
import type {
  BaselineChange,
  Finding,
  MutateReport,
  ProblemRow,
  Report,
  RepositoryReport,
  StressReport,
  TestReport,
  VerifyReport,
} from '../model/report.ts';
import { type ErrorReport, isRepositoryReport } from '../model/report.ts';
import type { CaseResult, SolutionResult, Verdict } from '../model/result.ts';
import { describeCause } from './cause.ts';
import { counterexampleNotes } from './counterexample.ts';
import { describeFailure, makeTextExcerpt, toFailureDetail } from './excerpt.ts';
import { makeHeadline } from './headline.ts';
import { describeEdit, describeHoles, groupHoles } from './mutants.ts';
import { listOwnNotices } from './problems.ts';
import { slowestNotes } from './slowest.ts';
import { describeSubtest } from './subtest.ts';
import { describeSolution, pickTimeMs } from './summary.ts';

/** One test, as a CI server sees it. A `tolerated` one did not pass, and does not fail the run. */
export interface CiTest {
  readonly name: string;
  readonly status: 'passed' | 'failed' | 'error' | 'tolerated';
  /** A verdict, a check or a kind of change. */
  readonly kind: string;
  readonly text: string;
  readonly timeMs?: number;
  /** The file at fault, where it is not the suite's. */
  readonly path?: string;
  readonly diagnosis?: Diagnosis;
}

/** A solution, or a problem under audit. */
export interface CiSuite {
  readonly name: string;
  readonly tests: readonly CiTest[];
  /** Its own, beside those of the report. */
  readonly notices?: readonly string[];
}

const CASE_STATUSES: Partial<Record<Verdict, CiTest['status']>> = {
  AC: 'passed',
  RAN: 'tolerated',
  JE: 'error',
};

/** The cause comes before the input and outputs, because a CI server cuts long messages. */
function addCause(failure: Diagnosed & { readonly message: string }): string {
  const { message, subtest } = failure;
  return [message, describeCause(failure), subtest && describeSubtest(subtest)].filter(Boolean).join('\n');
}

function convertCase(result: CaseResult): CiTest {
  const { name, verdict, detail, diagnosis } = result;
  const status = CASE_STATUSES[verdict] ?? 'failed';
  return {
    name,
    status,
    kind: verdict,
    text: describeFailure(addCause(result), detail),
    diagnosis,
    timeMs: pickTimeMs(result) ?? 0,
  };
}

function convertCompileError(message: string): CiTest {
  return { name: 'compile', status: 'failed', kind: 'CE', text: `It did not compile.\n${message}` };
}

function convertSolution({ verdict, message = '', cases }: SolutionResult): CiTest[] {
  if (verdict === 'CE') return [convertCompileError(message)];
  const tests = cases.map(convertCase);
  if (verdict !== 'JE' && message !== '')
    return [...tests, { name: 'grader', status: 'failed', kind: verdict, text: message }];

  const isUnexplained = verdict === 'JE' && tests.every(({ status }) => status !== 'error');
  return isUnexplained ? [...tests, { name: 'judge', status: 'error', kind: 'JE', text: message }] : tests;
}

/** Against a baseline, only what got worse fails. */
function applyBaseline(tests: readonly CiTest[], regressions: readonly BaselineChange[]): CiTest[] {
  const newlyFailed = new Set(
    regressions
      .filter(({ kind }) => kind === 'broken' || kind === 'new-failure')
      .flatMap((change) => change.case ?? ['compile', 'grader']),
  );
  const judged = tests.map(
    (test): CiTest =>
      test.status === 'failed' && !newlyFailed.has(test.name)
        ? { ...test, status: 'tolerated', text: `${test.kind}, and it failed in the baseline too.` }
        : test,
  );
  const others = regressions
    .filter(({ kind }) => kind === 'missing' || kind === 'slower' || kind === 'worse-score')
    .map((change): CiTest => {
      const name = change.case === null ? change.kind : `${change.case} (${change.kind})`;
      return { name, status: 'failed', kind: change.kind, text: change.message };
    });

  return [...judged, ...others];
}

function convertTestReport({ solutions, changes }: TestReport): CiSuite[] {
  const testsByName = new Map(solutions.map((solution) => [solution.name, convertSolution(solution)]));
  if (changes === undefined) return [...testsByName].map(([name, tests]) => ({ name, tests }));

  const regressions = changes.filter(({ kind }) => kind !== 'fixed');
  const names = new Set([...testsByName.keys(), ...regressions.map(({ solution }) => solution)]);
  return [...names].map((name) => ({
    name,
    tests: applyBaseline(
      testsByName.get(name) ?? [],
      regressions.filter(({ solution }) => solution === name),
    ),
  }));
}

function convertStressReport(report: StressReport): CiTest {
  const { counterexample, compileError, elapsedMs: timeMs } = report;
  if (compileError !== undefined) return convertCompileError(compileError);
  const slowness = slowestNotes(report);
  if (counterexample === null && (report.noAnswer || report.slowest !== undefined)) {
    const text = [makeHeadline(report).text, ...slowness].join('\n');
    return { name: 'stress', status: 'tolerated', kind: 'RAN', text, timeMs };
  }
  if (counterexample === null) return { name: 'stress', status: 'passed', kind: 'AC', text: '', timeMs };
  const failure = describeFailure(addCause(counterexample), toFailureDetail(counterexample));
  const text = [failure, ...counterexampleNotes(counterexample), ...slowness].join('\n\n');
  const { verdict: kind, diagnosis } = counterexample;
  return { name: 'stress', status: 'failed', kind, text, timeMs, diagnosis };
}

function convertFinding(
  { check, severity, message, path, input }: Finding,
  index: number,
  isStrict: boolean,
): CiTest {
  return {
    name: `${check} ${index + 1}`,
    status: severity === 'error' || isStrict ? 'failed' : 'tolerated',
    kind: check,
    text: input === undefined ? message : `${message}\n\nInput:\n${input}`,
    path,
  };
}

function convertVerifyReport({ findings, solutions, ok, interrupted }: VerifyReport): CiTest[] {
  // A solution whose verdict is not the expected one is already among the findings.
  const asExpected = solutions
    .filter((solution) => solution.asExpected)
    .map(
      (solution): CiTest => ({
        name: solution.name,
        status: 'passed',
        kind: solution.verdict,
        text: describeSolution(solution),
      }),
    );

  // Only --strict fails a run that has nothing but warnings.
  const isStrict = !ok && !interrupted && findings.every(({ severity }) => severity === 'warning');
  const tests = [
    ...asExpected,
    ...findings.map((finding, index) => convertFinding(finding, index, isStrict)),
  ];
  return tests.length > 0 ? tests : [{ name: 'verify', status: 'passed', kind: 'AC', text: '' }];
}

function convertMutant(mutant: NumberedMutant | MutantResult): CiTest {
  const name = `${mutant.line}:${mutant.column} ${describeEdit(mutant)}`;
  if (!('status' in mutant))
    return { name, status: 'tolerated', kind: 'unreached', text: 'It was not reached.' };
  if (mutant.status === 'killed') return { name, status: 'passed', kind: 'killed', text: '' };

  const texts = groupHoles(mutant).map(
    (holes) => `${describeHoles(mutant, holes)}\n\nInput:\n${makeTextExcerpt(holes[0].input).text}`,
  );
  return texts.length > 0
    ? { name, status: 'failed', kind: 'hole', text: texts.join('\n') }
    : { name, status: 'tolerated', kind: 'survived', text: 'It passes every test, and may be right.' };
}

function convertMutateReport({ sources, mutants, unreached }: MutateReport): CiSuite[] {
  return sources.map(({ file }) => ({
    name: file,
    tests: [...mutants, ...unreached].filter((mutant) => mutant.file === file).map(convertMutant),
  }));
}

function makeFaultSuite(name: string, text: string): CiSuite {
  return { name: 'judgekit', tests: [{ name, status: 'error', kind: name, text }] };
}

function convertProblemRow(row: ProblemRow, report: RepositoryReport): CiSuite {
  const name = row.folder;
  if (row.job === undefined) return { ...makeFaultSuite('error', row.error), name };

  const stop = row.interrupted ? makeFaultSuite('interrupted', makeHeadline(row).text).tests : [];
  return { name, tests: [...convertVerifyReport(row), ...stop], notices: listOwnNotices(row, report) };
}

function convertReport(report: Exclude<Report, ErrorReport>): CiSuite[] {
  switch (report.job) {
    case 'test':
      return convertTestReport(report);
    case 'stress':
      return [{ name: report.solution, tests: [convertStressReport(report)] }];
    case 'mutate':
      return convertMutateReport(report);
    case 'verify':
      return isRepositoryReport(report)
        ? report.problems.map((row) => convertProblemRow(row, report))
        : [{ name: report.problem, tests: convertVerifyReport(report) }];
  }
}

export function listCiSuites(report: Report): CiSuite[] {
  if (report.job === undefined) return [makeFaultSuite('error', report.error)];
  const suites = convertReport(report);
  if (report.interrupted) return [...suites, makeFaultSuite('interrupted', makeHeadline(report).text)];

  const isUnmeasured = report.job === 'mutate' && !report.ok && report.mutants.length === 0;
  return isUnmeasured ? [...suites, makeFaultSuite('nothing-checked', makeHeadline(report).text)] : suites;
}
