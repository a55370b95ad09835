import type { Expectation, KnownSolution } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/result.ts';

/** Kattis's judges call too much output either WA or RTE. */
const KATTIS_VERDICTS: Readonly<Partial<Record<Verdict, readonly string[]>>> = {
  WA: ['WA'],
  TLE: ['TLE'],
  RE: ['RTE'],
  MLE: ['RTE'],
  OLE: ['WA', 'RTE'],
};

function translateVerdicts(verdicts: readonly Verdict[]): string[] {
  return [...new Set(verdicts.flatMap((verdict) => KATTIS_VERDICTS[verdict] ?? []))];
}

/** A stated verdict is that of the group's first failed case, so it says nothing of what later cases may get. */
function writeGroupRule({ permitted, required }: Expectation): object | null {
  if (required.length > 0) return { required: translateVerdicts(required) };
  return permitted.join() === 'AC' ? { permitted: ['AC'] } : null;
}

/** What the setter states of a solution's score and groups, as its entry in submissions.yaml. */
export function writeClaims(
  { expectations }: KnownSolution,
  groupPaths: ReadonlyMap<string, string>,
): Record<string, unknown> {
  return Object.fromEntries(
    expectations.flatMap((expectation): [string, unknown][] => {
      const { cases, score, isSubtaskClaim } = expectation;
      if (cases === null) {
        if (score === undefined || score.max === Number.MAX_VALUE) return [];
        return [['score', score.min === score.max ? score.min : [score.min, score.max]]];
      }

      const [path, rule] = [groupPaths.get(cases), isSubtaskClaim ? writeGroupRule(expectation) : null];
      return path === undefined || rule === null ? [] : [[path, rule]];
    }),
  );
}
