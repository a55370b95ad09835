import type {
  BaselineChange,
  Finding,
  Report,
  StressReport,
  TestReport,
  VerifyReport,
} from '../model/report.ts';
import type { CaseResult, SolutionResult } from '../model/result.ts';
import { counterexampleNotes } from './counterexample.ts';
import { describeFailure, detailOfCounterexample } from './excerpt.ts';
import { describeSolution, headlineOf, timeMsOf } from './summary.ts';

/** One test, as a CI server sees it. A `tolerated` one went wrong without failing the run. */
export interface Outcome {
  readonly name: string;
  readonly status: 'passed' | 'failed' | 'error' | 'tolerated';
  /** A verdict, a check or a kind of change. */
  readonly kind: string;
  readonly text: string;
  readonly timeMs?: number;
  /** The file at fault, where it is not the suite's. */
  readonly path?: string;
}

/** A solution, or a problem under audit. */
export interface OutcomeSuite {
  readonly name: string;
  readonly outcomes: readonly Outcome[];
}

function caseOutcome(result: CaseResult): Outcome {
  const { name, verdict, message, detail } = result;
  const status = verdict === 'AC' ? 'passed' : verdict === 'JE' ? 'error' : 'failed';
  return {
    name,
    status,
    kind: verdict,
    text: describeFailure(message, detail),
    timeMs: timeMsOf(result) ?? 0,
  };
}

function compileOutcome(message: string): Outcome {
  return { name: 'compile', status: 'failed', kind: 'CE', text: `It did not compile.\n${message}` };
}

function solutionOutcomes({ verdict, message = '', cases }: SolutionResult): Outcome[] {
  if (verdict === 'CE') return [compileOutcome(message)];
  const outcomes = cases.map(caseOutcome);
  const isUnexplained = verdict === 'JE' && outcomes.every(({ status }) => status !== 'error');
  return isUnexplained
    ? [...outcomes, { name: 'judge', status: 'error', kind: 'JE', text: message }]
    : outcomes;
}

/** Against a baseline, only what got worse fails. */
function againstBaseline(outcomes: readonly Outcome[], regressions: readonly BaselineChange[]): Outcome[] {
  const newlyFailed = new Set(
    regressions
      .filter(({ kind }) => kind === 'broken' || kind === 'new-failure')
      .map((change) => change.case ?? 'compile'),
  );
  const judged = outcomes.map(
    (outcome): Outcome =>
      outcome.status === 'failed' && !newlyFailed.has(outcome.name)
        ? { ...outcome, status: 'tolerated', text: `${outcome.kind}, and it failed in the baseline too.` }
        : outcome,
  );
  const others = regressions
    .filter(({ kind }) => kind === 'missing' || kind === 'slower')
    .map((change): Outcome => {
      const name = change.case === null ? change.kind : `${change.case} (${change.kind})`;
      return { name, status: 'failed', kind: change.kind, text: change.message };
    });
  return [...judged, ...others];
}

function testSuites({ solutions, changes }: TestReport): OutcomeSuite[] {
  const outcomesByName = new Map(solutions.map((solution) => [solution.name, solutionOutcomes(solution)]));
  if (changes === undefined) return [...outcomesByName].map(([name, outcomes]) => ({ name, outcomes }));
  const regressions = changes.filter(({ kind }) => kind !== 'fixed');
  const names = new Set([...outcomesByName.keys(), ...regressions.map(({ solution }) => solution)]);
  return [...names].map((name) => ({
    name,
    outcomes: againstBaseline(
      outcomesByName.get(name) ?? [],
      regressions.filter(({ solution }) => solution === name),
    ),
  }));
}

function stressOutcome(report: StressReport): Outcome {
  const { counterexample, compileError, elapsedMs: timeMs } = report;
  if (compileError !== undefined) return compileOutcome(compileError);
  if (counterexample === null) return { name: 'stress', status: 'passed', kind: 'AC', text: '', timeMs };
  const failure = describeFailure(counterexample.message, detailOfCounterexample(counterexample));
  const text = [failure, ...counterexampleNotes(counterexample)].join('\n\n');
  return { name: 'stress', status: 'failed', kind: counterexample.verdict, text, timeMs };
}

function findingOutcome({ check, severity, message, path, input }: Finding, index: number): Outcome {
  return {
    name: `${check} ${index + 1}`,
    status: severity === 'error' ? 'failed' : 'tolerated',
    kind: check,
    text: input === undefined ? message : `${message}\n\nInput:\n${input}`,
    path,
  };
}

function verifyOutcomes({ findings, solutions }: VerifyReport): Outcome[] {
  // A solution that departs from its folder is among the findings already.
  const asExpected = solutions
    .filter((solution) => solution.asExpected)
    .map(
      (solution): Outcome => ({
        name: solution.name,
        status: 'passed',
        kind: solution.verdict,
        text: describeSolution(solution),
      }),
    );
  const outcomes = [...asExpected, ...findings.map(findingOutcome)];
  return outcomes.length > 0 ? outcomes : [{ name: 'verify', status: 'passed', kind: 'AC', text: '' }];
}

function runFault(name: string, text: string): OutcomeSuite {
  return { name: 'judgekit', outcomes: [{ name, status: 'error', kind: name, text }] };
}

export function suitesOf(report: Report): OutcomeSuite[] {
  if (report.job === undefined) return [runFault('error', report.error)];
  const suites =
    report.job === 'test'
      ? testSuites(report)
      : report.job === 'stress'
        ? [{ name: report.solution, outcomes: [stressOutcome(report)] }]
        : [{ name: report.problem, outcomes: verifyOutcomes(report) }];
  return report.interrupted ? [...suites, runFault('interrupted', headlineOf(report).text)] : suites;
}
