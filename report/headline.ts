import { printable } from '../model/printable.ts';
import {
  type ErrorReport,
  isRepositoryReport,
  type Report,
  type RepositoryReport,
  type StressReport,
  type TestReport,
  type VerifyReport,
} from '../model/report.ts';
import type { SolutionResult } from '../model/result.ts';
import { formatCount, formatDuration, formatSize } from '../model/units.ts';
import { describeMutation } from './mutants.ts';
import { describeRepository } from './problems.ts';
import { countReused, describeSolution, firstLine, printableName } from './summary.ts';

export type Tone = 'good' | 'bad' | 'unsure';

/** The result of a whole run, in one word and one sentence. */
export interface Headline {
  readonly tone: Tone;
  readonly label: string;
  readonly text: string;
}

/** Words to end a headline with, which explain the mark on a reused time. Empty where nothing was reused. */
function describeReuse(count: number): string {
  return count === 0 ? '' : `; ${formatCount(count, 'result')} reused (*)`;
}

function describeLibrary(solutions: readonly SolutionResult[], ignoredCount: number): string {
  const cases = solutions.flatMap((solution) => solution.cases);
  const acceptedCount = solutions.filter(({ verdict }) => verdict === 'AC').length;
  const ignored = ignoredCount > 0 ? `, ${ignoredCount} ignored` : '';
  const reuse = `${cases.filter(({ reused }) => reused).length} of ${formatCount(cases.length, 'result')} reused`;
  return `${acceptedCount} of ${formatCount(solutions.length, 'source')} accepted${ignored}; ${reuse}`;
}

function testHeadline({ solutions, changes, ok, library }: TestReport): Omit<Headline, 'tone'> {
  // Only a shard can be left with no case. It does not fail, so that a fixed number of shards suits any problem.
  if (ok && solutions.every(({ cases }) => cases.length === 0))
    return { label: 'EMPTY', text: 'this shard has no case, so nothing was judged' };

  const [only] = solutions.length === 1 && !library ? solutions : [];
  const acceptedCount = solutions.filter(({ verdict }) => verdict === 'AC').length;
  const isUnchecked =
    solutions.some(({ cases }) => cases.length > 0) &&
    solutions.every(({ cases }) => cases.every(({ noAnswer }) => noAnswer !== undefined));
  const ofOne = only && `${printableName(only.name)} ${describeSolution(only)}`;
  const text = library
    ? describeLibrary(solutions, library.ignored.length)
    : (ofOne ??
      `${acceptedCount} of ${formatCount(solutions.length, 'solution')} accepted${isUnchecked ? ', as no output was checked' : ''}`);
  const passOrFail = ok ? (isUnchecked ? 'RAN' : 'PASS') : 'FAIL';
  if (changes === undefined) return { label: only?.verdict ?? passOrFail, text };

  const worseCount = changes.filter(({ kind }) => kind !== 'fixed').length;
  const fixed = changes.length > worseCount ? `, ${changes.length - worseCount} fixed` : '';
  return {
    label: passOrFail,
    text: `${formatCount(worseCount, 'regression')} since the baseline${fixed}; ${text}`,
  };
}

function stressHeadline({
  solution,
  runs,
  counterexample,
  compileError,
  slowest,
  noAnswer,
}: StressReport): Omit<Headline, 'tone'> {
  const name = printableName(solution);
  if (compileError !== undefined) return { label: 'CE', text: `${name} did not compile` };
  if (counterexample === null && slowest !== undefined)
    return {
      label: 'RAN',
      text: `${name} took ${formatDuration(slowest.cpuMs)} on the slowest of ${formatCount(runs, 'input')}; no output was checked`,
    };
  if (counterexample === null && noAnswer)
    return {
      label: 'RAN',
      text: `${name} ran on ${formatCount(runs, 'input')} with no answer, so its outputs may be wrong`,
    };
  if (counterexample === null) return { label: 'AC', text: `${name} passed ${formatCount(runs, 'run')}` };
  const { verdict, input, attempt } = counterexample;
  const size = formatSize(Buffer.byteLength(input));
  return { label: verdict, text: `${name} fails on an input of ${size}, found on run ${attempt}` };
}

function verifyHeadline({ problem, findings, solutions, ok }: VerifyReport): Omit<Headline, 'tone'> {
  const errorCount = findings.filter(({ severity }) => severity === 'error').length;
  const found = `${formatCount(errorCount, 'error')} and ${formatCount(findings.length - errorCount, 'warning')}`;
  const tried =
    ok && solutions.length === 0 ? 'only the reference' : formatCount(solutions.length, 'solution');
  const text = `${printableName(problem)} has ${found}, with ${tried} tried${describeReuse(countReused(solutions))}`;
  return { label: ok ? 'PASS' : 'FAIL', text };
}

function repositoryHeadline(report: RepositoryReport): Omit<Headline, 'tone'> {
  const { label, text } = describeRepository(report);
  return { label, text: text + describeReuse(report.reused) };
}

function describeJob(report: Exclude<Report, ErrorReport>): Omit<Headline, 'tone'> {
  switch (report.job) {
    case 'test':
      return testHeadline(report);
    case 'stress':
      return stressHeadline(report);
    case 'mutate':
      return describeMutation(report);
    case 'verify':
      return isRepositoryReport(report) ? repositoryHeadline(report) : verifyHeadline(report);
  }
}

export function makeHeadline(report: Report): Headline {
  if (report.job === undefined)
    return { tone: 'unsure', label: 'ERROR', text: printable(firstLine(report.error)) };

  const { label, text } = describeJob(report);
  if (report.interrupted) return { tone: 'unsure', label: 'STOPPED', text: `Interrupted; so far, ${text}` };
  if (label === 'RAN') return { tone: 'unsure', label, text };
  return { tone: report.ok ? 'good' : label === 'JE' ? 'unsure' : 'bad', label, text };
}
