import { groupBy } from '../model/group-by.ts';
import type { Limits } from '../model/limits.ts';
import { printable } from '../model/printable.ts';
import type { BaselineChange } from '../model/report.ts';
import {
  type CaseResult,
  overallVerdict,
  ranInResidentJvm,
  type SolutionResult,
  type Verdict,
} from '../model/result.ts';
import type { Score } from '../model/scoring.ts';
import { formatCount, formatDuration, formatSize } from '../model/units.ts';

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
