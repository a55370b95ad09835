import { DEFAULT_LIMITS, type Limits } from '../model/limits.ts';
import { passesTest, type TestReport } from '../model/report.ts';
import type { SolutionResult } from '../model/result.ts';

function compareNames(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}

function findWidestLimits(solutions: readonly SolutionResult[]): Limits {
  const all = solutions.flatMap(({ limits }) => limits ?? []);
  const findWidest = (key: keyof Limits): number =>
    all.length === 0 ? DEFAULT_LIMITS[key] : Math.max(...all.map((limits) => limits[key]));
  return {
    cpuMs: findWidest('cpuMs'),
    memoryBytes: findWidest('memoryBytes'),
    outputBytes: findWidest('outputBytes'),
  };
}

/** Completes the report on a library. It is the same in whatever order, and on whichever shards, the sources ended. */
export function concludeLibrary(report: Omit<TestReport, 'ok' | 'limits'>): TestReport {
  const solutions = report.solutions.toSorted((left, right) => compareNames(left.name, right.name));
  const changes = report.changes?.toSorted((left, right) => compareNames(left.solution, right.solution));

  // A shard may be left with no source.
  const ok = !report.interrupted && (solutions.length === 0 || passesTest(solutions, changes));
  return { ...report, ok, limits: findWidestLimits(solutions), solutions, ...(changes && { changes }) };
}
