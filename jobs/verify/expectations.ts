import { minimatch } from 'minimatch';
import { type Grade, gradeCases } from '../../judge/score.ts';
import type { Expectation, KnownSolution } from '../../model/problem.ts';
import { type CaseResult, overallVerdict, type SolutionResult } from '../../model/result.ts';
import { listSubtasks, type Scoring, usesCustomGrader } from '../../model/scoring.ts';

/** How a solution's results depart from what is expected of it. */
export type Breach =
  /** It got a verdict that is not permitted. */
  | { readonly kind: 'forbidden'; readonly expectation: Expectation; readonly result: CaseResult }
  /** It got none of the required verdicts. */
  | { readonly kind: 'survived'; readonly expectation: Expectation }
  | { readonly kind: 'other'; readonly cause: string }
  /** Its own judge would let it pass, or may. */
  | { readonly kind: 'doubt'; readonly cause: string };

function matches({ cases }: Expectation, name: string): boolean {
  return minimatch(name, cases ?? '**', { dot: true });
}

function covers(expectation: Expectation, { name, group }: CaseResult): boolean {
  return expectation.cases === null || matches(expectation, name) || matches(expectation, group);
}

/** Claims on subtasks have a check of their own, and need no case of a group after its first failure. */
function dropClaims(expectations: readonly Expectation[]): Expectation[] {
  return expectations.filter(({ isSubtaskClaim }) => !isSubtaskClaim);
}

export function mayTimeOut({ expectations }: KnownSolution): boolean {
  return expectations.some(({ permitted }) => permitted.includes('TLE'));
}

export function isPermitted({ expectations }: KnownSolution, result: CaseResult): boolean {
  return expectations.every(
    (expectation) => !covers(expectation, result) || expectation.permitted.includes(result.verdict),
  );
}

/** Whether the rest of this case's group can be skipped. An expectation that names cases, a message or a score needs every case. */
export function settlesGroup(solution: KnownSolution, result: CaseResult, scoring: Scoring | null): boolean {
  if (result.verdict === 'AC') return false;
  // A legacy Kattis package says itself where judging stops.
  if (scoring?.grader !== undefined) {
    return [scoring, ...listSubtasks(scoring)].some(
      ({ groups, grader }) => grader?.stopsAtRejection && groups.includes(result.group),
    );
  }

  if (!isPermitted(solution, result)) return true;
  return dropClaims(solution.expectations).every(
    ({ cases, message, score, required }) =>
      cases === null &&
      message === undefined &&
      score === undefined &&
      (required.length === 0 || required.includes(result.verdict)),
  );
}

function scoreBreaches(expectation: Expectation, { score, subtasks = [], cases }: SolutionResult): Breach[] {
  if (expectation.score === undefined) return [];
  const { min, max } = expectation.score;
  const parts = [...subtasks, ...cases.map(({ name, points }) => ({ name, score: points ?? null }))];
  const scored =
    expectation.cases === null
      ? [{ name: 'the problem', score }]
      : parts.filter(({ name }) => matches(expectation, name));

  const range = min === Number.MIN_VALUE ? 'more than 0' : `${min} to ${max}`;
  return scored
    .filter((part) => part.score !== null && (part.score < min || part.score > max))
    .map((part) => ({
      kind: 'other',
      cause: `scores ${part.score} on ${part.name}, and is expected to score ${min === max ? min : range}.`,
    }));
}

function fullScoreBreaches({ fullScore }: Expectation, { score }: SolutionResult): Breach[] {
  if (fullScore === undefined || score === null || (score === fullScore.points) === fullScore.isExpected)
    return [];
  const cause = fullScore.isExpected
    ? `scores ${score}, and not the full score of ${fullScore.points}.`
    : `gets the full score of ${score}, and is expected to get only a part of it.`;
  return [{ kind: 'doubt', cause }];
}

/** Null where the problem has no grader, or its own was not asked because some cases could not be made. */
function findGrade({ cases, grades }: SolutionResult, scoring: Scoring | null): Grade | null {
  if (scoring?.grader === undefined || (grades === undefined && usesCustomGrader(scoring))) return null;
  return gradeCases(scoring, cases, grades);
}

function overallBreaches(
  expectation: Expectation,
  result: SolutionResult,
  scoring: Scoring | null,
): Breach[] {
  const { overall } = expectation;
  if (overall === undefined) return [];

  const { cases } = result;
  const verdict = findGrade(result, scoring)?.verdict ?? overallVerdict(cases);
  if (overall.includes(verdict)) return [];
  const example = cases.find((one) => verdict !== 'AC' && one.verdict === verdict);
  const cause = `gets ${verdict} as a whole, where ${overall.join(' or ')} is expected.`;
  return [{ kind: 'other', cause: example ? `${cause} It gets that on ${example.name}.` : cause }];
}

function rangeBreaches(result: SolutionResult, scoring: Scoring | null): Breach[] {
  const outOfRange = findGrade(result, scoring)?.outOfRange ?? null;
  return outOfRange === null ? [] : [{ kind: 'other', cause: outOfRange }];
}

function caseBreaches(expectation: Expectation, result: SolutionResult, isWholeProblem: boolean): Breach[] {
  const { permitted, required, message, overall, outputLimitHidesTimeout } = expectation;
  const covered = result.cases.filter((one) => covers(expectation, one));
  const mayBeTimeout = ({ verdict }: CaseResult): boolean =>
    verdict === 'OLE' && outputLimitHidesTimeout === true;

  const forbidden = covered.find((one) => !permitted.includes(one.verdict) && !mayBeTimeout(one));
  if (forbidden !== undefined && overall === undefined)
    return [{ kind: 'forbidden', expectation, result: forbidden }];
  if (forbidden !== undefined) {
    const cause = `gets ${forbidden.verdict} on ${forbidden.name}, where only ${permitted.join(' or ')} is expected.`;
    return [{ kind: 'doubt', cause }];
  }
  if (!isWholeProblem) return [];

  if (required.length > 0 && !covered.some(({ verdict }) => required.includes(verdict))) {
    const flooded = covered.find(mayBeTimeout);
    if (flooded === undefined) return [{ kind: 'survived', expectation }];
    const cause = `was stopped at the output limit on ${flooded.name}, so whether it is too slow is unknown.`;
    return [{ kind: 'doubt', cause }];
  }
  if (message !== undefined && !covered.some((one) => one.message.includes(message))) {
    return [{ kind: 'other', cause: `is expected to get the message "${message}", and no case gave it.` }];
  }
  return scoreBreaches(expectation, result);
}

const GRAVEST_FIRST: readonly Breach['kind'][] = ['forbidden', 'survived', 'other', 'doubt'];

/** The gravest departure of the results from what is expected. If only some cases ran, only a forbidden verdict counts. */
export function findBreach(
  { expectations }: KnownSolution,
  result: SolutionResult,
  isWholeProblem: boolean,
  scoring: Scoring | null,
): Breach | null {
  const breaches = dropClaims(expectations).flatMap((expectation) => [
    ...fullScoreBreaches(expectation, result),
    ...caseBreaches(expectation, result, isWholeProblem),
    ...(isWholeProblem ? overallBreaches(expectation, result, scoring) : []),
  ]);
  if (isWholeProblem) breaches.push(...rangeBreaches(result, scoring));

  return GRAVEST_FIRST.flatMap((kind) => breaches.filter((breach) => breach.kind === kind))[0] ?? null;
}
