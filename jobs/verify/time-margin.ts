import { findSlowestMs } from '../../judge/case-result.ts';
import type { TimeMargins } from '../../model/problem.ts';
import { isAccepted } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { formatDuration } from '../../model/units.ts';
import { finding, findSourceFile } from './audit.ts';
import { isPermitted } from './expectations.ts';
import type { JudgedSolution } from './solutions.ts';

export interface TimeAdvice {
  readonly findings: readonly Finding[];
  readonly suggestedMs: number | null;
}

interface Timed {
  readonly judged: JudgedSolution;
  readonly slowestMs: number;
}

const USUAL_MARGINS: TimeMargins = { acceptedFactor: 2, tooSlowFactor: 1.5, severity: 'warning' };
const USUAL_LEAST_MS = 1000;

function timed(solutions: readonly JudgedSolution[]): Timed[] {
  return solutions
    .filter(({ result }) => result.cases.length > 0)
    .map((judged) => ({
      judged,
      slowestMs: findSlowestMs(judged.result.cases),
    }))
    .sort((left, right) => left.slowestMs - right.slowestMs);
}

function withoutUntimedRules(judged: JudgedSolution): JudgedSolution {
  const expectations = judged.known.expectations.filter(({ isUntimed }) => !isUntimed);
  return { ...judged, known: { ...judged.known, expectations } };
}

/** The slowest passed case among those that a rule for some of its cases keeps within the time limit. */
function findSlowestBoundMs({ known, result }: JudgedSolution): number {
  const expectations = known.expectations.filter(({ cases }) => cases !== null);
  const bound = result.cases.filter(
    (one) => one.verdict === 'AC' && !isPermitted({ ...known, expectations }, { ...one, verdict: 'TLE' }),
  );
  return bound.length === 0 ? 0 : findSlowestMs(bound);
}

function failsOnlyOnTime({ result }: JudgedSolution): boolean {
  return result.cases.every(({ verdict }) => verdict === 'AC' || verdict === 'TLE');
}

function idealLimitMs(
  acceptedMs: number,
  tooSlowMs: number | null,
  usualMs: number,
  margins: TimeMargins,
): number {
  const leastMs = acceptedMs * margins.acceptedFactor;
  if (tooSlowMs === null || tooSlowMs <= acceptedMs) return Math.max(leastMs, usualMs);
  const mostMs = tooSlowMs / margins.tooSlowFactor;
  // Where both margins cannot be kept, the limit is equally far from both times.
  if (leastMs > mostMs) return Math.sqrt(acceptedMs * tooSlowMs);
  return Math.max(leastMs, Math.min(usualMs, Math.sqrt(leastMs * mostMs)));
}

/** It goes below `usualMs` only to catch a solution that is too slow. */
export function suggestTimeLimitMs(
  acceptedMs: number,
  tooSlowMs: number | null,
  usualMs: number = USUAL_LEAST_MS,
  margins: TimeMargins = USUAL_MARGINS,
): number {
  const exactMs = idealLimitMs(acceptedMs, tooSlowMs, usualMs, margins);
  const stepMs = exactMs >= 1000 ? 100 : 10;
  return Math.ceil(exactMs / stepMs) * stepMs;
}

export function adviseOnTime(
  allSolutions: readonly JudgedSolution[],
  limitMs: number,
  margins: TimeMargins = USUAL_MARGINS,
): TimeAdvice {
  const solutions = allSolutions.map(withoutUntimedRules);

  // A run that fails may end early, so its time says nothing of what the solution needs.
  const allAccepted = timed(solutions.filter(({ known }) => isAccepted(known)));
  const accepted = allAccepted.findLast(({ judged }) => judged.result.verdict === 'AC');
  const hasFailedRun = allAccepted.some(({ judged }) => judged.result.verdict !== 'AC');
  const slow = timed(
    solutions.filter(({ known }) => known.expectations.some(({ required }) => required.join() === 'TLE')),
  );
  // A solution that was stopped at the limit has no true time: we know only that it needs more.
  const tooSlow = slow.find(({ judged }) => !judged.wasCutOff && failsOnlyOnTime(judged));
  const usualMs = slow.length === 0 ? USUAL_LEAST_MS : Math.min(USUAL_LEAST_MS, limitMs);
  const neededMs = Math.max(accepted?.slowestMs ?? 0, ...solutions.map(findSlowestBoundMs));
  const suggestedMs =
    accepted === undefined || hasFailedRun
      ? null
      : suggestTimeLimitMs(neededMs, tooSlow?.slowestMs ?? null, usualMs, margins);

  const warn = ({ judged, slowestMs }: Timed, share: string, otherChange: string): Finding =>
    finding('time-margin', {
      cause: `${judged.known.name} takes ${formatDuration(slowestMs)} at its slowest, ${share} the time limit of ${formatDuration(limitMs)}.`,
      change:
        suggestedMs === null
          ? `Change the limit, or ${otherChange}.`
          : `Set the limit to ${formatDuration(suggestedMs)}, or ${otherChange}.`,
      path: findSourceFile(judged.known.source),
    });

  const share = margins.acceptedFactor === 2 ? 'half' : `1/${margins.acceptedFactor} of`;
  return {
    suggestedMs,
    findings: [
      ...(accepted !== undefined && accepted.slowestMs * margins.acceptedFactor > limitMs
        ? [
            {
              ...warn(accepted, `over ${share}`, 'make the largest cases smaller'),
              severity: margins.severity,
            },
          ]
        : []),
      ...(tooSlow !== undefined && tooSlow.slowestMs < limitMs * margins.tooSlowFactor
        ? [warn(tooSlow, `under ${margins.tooSlowFactor} times`, 'add a case on which it is slower')]
        : []),
    ],
  };
}
