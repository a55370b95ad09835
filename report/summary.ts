import { groupBy } from '../model/group-by.ts';
import type { Limits } from '../model/limits.ts';
import { printable } from '../model/printable.ts';
import {
  type BaselineChange,
  type ErrorReport,
  isRepositoryReport,
  type Report,
  type RepositoryReport,
  type StressReport,
  type TestReport,
  type VerifyReport,
} from '../model/report.ts';
import {
  type CaseResult,
  overallVerdict,
  ranInResidentJvm,
  type SolutionResult,
  type Verdict,
} from '../model/result.ts';
import type { Score } from '../model/scoring.ts';
import { formatCount, formatDuration, formatSize } from '../model/units.ts';
import { describeMutation } from './mutants.ts';
import { describeRepository } from './problems.ts';

export interface Tally {
  readonly verdict: Verdict;
  readonly total: number;
  readonly passed: number;
  readonly failures: ReadonlyMap<Verdict, number>;
  /** Clean runs of cases that have no answer. */
  readonly unchecked: number;
  readonly slowestMs: number | null;
  /** The slowest time is an earlier run's. */
  readonly isSlowestReused: boolean;
  readonly peakBytes: number | null;
  /** Some case's memory was not measured. */
  readonly isPeakPartial: boolean;
}

export type Tone = 'good' | 'bad' | 'unsure';

/** The result of a whole run, in one word and one sentence. */
export interface Headline {
  readonly tone: Tone;
  readonly label: string;
  readonly text: string;
}

export const CHANGE_LABELS: Readonly<Record<BaselineChange['kind'], string>> = {
  broken: 'Broken',
  missing: 'Missing',
  'new-failure': 'New failure',
  slower: 'Slower',
  'worse-score': 'Worse score',
  fixed: 'Fixed',
};

/** A name, fit for one line or one cell. */
export function printableName(name: string): string {
  return printable(name).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}

export function firstLine(text: string): string {
  return text.trimStart().split('\n', 1)[0] ?? '';
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1)}…`;
}

export function listSubtaskNames(solutions: readonly SolutionResult[]): string[] {
  return [...new Set(solutions.flatMap(({ subtasks = [] }) => subtasks.map(({ name }) => name)))];
}

/** CPU time, or wall time on a host that cannot measure it. */
export function pickTimeMs(result: CaseResult): number | null {
  return result.cpuMs ?? result.wallMs;
}

function larger(left: number | null, right: number | null): number | null {
  return left === null || right === null ? (left ?? right) : Math.max(left, right);
}

export function tallyCases(cases: readonly CaseResult[]): Tally {
  const failures = new Map<Verdict, number>();
  let passed = 0;
  let unchecked = 0;
  let slowestMs: number | null = null;
  let peakBytes: number | null = null;
  for (const result of cases) {
    if (result.verdict === 'AC') passed += 1;
    else if (result.verdict === 'RAN') unchecked += 1;
    else failures.set(result.verdict, (failures.get(result.verdict) ?? 0) + 1);
    slowestMs = larger(slowestMs, pickTimeMs(result));
    peakBytes = larger(peakBytes, result.peakBytes);
  }

  return {
    verdict: overallVerdict(cases),
    total: cases.length,
    passed,
    failures,
    unchecked,
    slowestMs,
    isSlowestReused: cases.some((result) => result.reused && pickTimeMs(result) === slowestMs),
    peakBytes,
    isPeakPartial: cases.some(ranInResidentJvm),
  };
}

export function tallyGroups(cases: readonly CaseResult[]): Map<string, Tally> {
  const groups = groupBy(cases, ({ group }) => group);
  return new Map([...groups].map(([group, members]) => [group, tallyCases(members)]));
}

export function listGroups(solutions: readonly SolutionResult[]): string[] {
  const groups = new Set<string>();
  for (const { cases } of solutions) for (const { group } of cases) groups.add(group);
  return [...groups];
}

/** Such as `30/100`; empty where there is no score. */
export function formatScore({ score, exactScore, maxScore }: Score): string {
  if (score === null) return '';
  if (exactScore !== undefined) return exactScore;
  return [score, maxScore]
    .flatMap((points) => (typeof points === 'number' ? [Math.round(points * 1e4) / 1e4] : []))
    .join('/');
}

export function formatTime(timeMs: number | null, isReused = false): string {
  return timeMs === null ? '' : formatDuration(timeMs) + (isReused ? '*' : '');
}

export function formatSlowest({ slowestMs, isSlowestReused }: Tally): string {
  return formatTime(slowestMs, isSlowestReused);
}

export function countReused(solutions: readonly SolutionResult[]): number {
  return solutions.reduce((count, { cases }) => count + cases.filter(({ reused }) => reused).length, 0);
}

/** Words to end a headline with, which explain the mark on a reused time. Empty where nothing was reused. */
function describeReuse(count: number): string {
  return count === 0 ? '' : `; ${formatCount(count, 'result')} reused (*)`;
}

export function formatMemory(sizeBytes: number | null): string {
  return sizeBytes === null ? '' : formatSize(sizeBytes);
}

export function formatPeak({ peakBytes, isPeakPartial }: Tally): string {
  return (isPeakPartial && peakBytes !== null ? '≥ ' : '') + formatMemory(peakBytes);
}

export function describeLimits({ cpuMs, memoryBytes }: Limits): string {
  return `limits ${formatDuration(cpuMs)} and ${formatSize(memoryBytes)}`;
}

export function describeChange({ solution, case: name, message }: BaselineChange): string {
  return `${printableName(solution)}${name === null ? '' : ` on ${printableName(name)}`}: ${printable(message)}`;
}

/** Such as "passed 8 of 10 cases (2 WA)". */
export function describeSolution(solution: SolutionResult): string {
  if (solution.verdict === 'CE') return 'did not compile';
  const { passed, total, failures, unchecked } = tallyCases(solution.cases);
  const counts = [
    ...[...failures].map(([verdict, count]) => `${count} ${verdict}`),
    ...(unchecked > 0 ? [`${unchecked} not checked`] : []),
  ].join(', ');
  const cases = formatCount(total, 'case');
  if (total > 0 && solution.cases.every(({ noAnswer }) => noAnswer !== undefined))
    return `ran ${cases} with no answer${failures.size > 0 ? ` (${counts})` : ''}, so no output was checked`;

  const passes = passed === total ? `passed ${cases}` : `passed ${passed} of ${cases} (${counts})`;
  return solution.score === null ? passes : `${passes}, score ${formatScore(solution)}`;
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
