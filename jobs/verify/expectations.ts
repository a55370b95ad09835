import { minimatch } from 'minimatch';
import type { Expectation, KnownSolution } from '../../model/problem.ts';
import type { CaseResult, SolutionResult } from '../../model/result.ts';

/** How a solution's results depart from what is expected of it. */
export type Breach =
  /** It got a verdict that is not permitted. */
  | { readonly kind: 'forbidden'; readonly expectation: Expectation; readonly result: CaseResult }
  /** It got none of the required verdicts. */
  | { readonly kind: 'survived'; readonly expectation: Expectation }
  | { readonly kind: 'other'; readonly cause: string };

function matches({ cases }: Expectation, name: string): boolean {
  return minimatch(name, cases ?? '**', { dot: true });
}

function covers(expectation: Expectation, { name, group }: CaseResult): boolean {
  return expectation.cases === null || matches(expectation, name) || matches(expectation, group);
}

export function isAccepted({ expectations }: KnownSolution): boolean {
  return expectations.some(
    ({ cases, permitted }) => cases === null && permitted.every((verdict) => verdict === 'AC'),
  );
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
export function settlesGroup(solution: KnownSolution, result: CaseResult): boolean {
  if (result.verdict === 'AC') return false;
  if (!isPermitted(solution, result)) return true;
  return solution.expectations.every(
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

  const range = min === Number.MIN_SAFE_INTEGER ? 'less than full marks' : `${min} to ${max}`;
  return scored
    .filter((part) => part.score !== null && (part.score < min || part.score > max))
    .map((part) => ({
      kind: 'other',
      cause: `scores ${part.score} on ${part.name}, and is expected to score ${min === max ? min : range}.`,
    }));
}

function listBreaches(expectation: Expectation, result: SolutionResult, isWholeProblem: boolean): Breach[] {
  const { permitted, required, message } = expectation;
  const covered = result.cases.filter((one) => covers(expectation, one));
  const forbidden = covered.find(({ verdict }) => !permitted.includes(verdict));
  if (forbidden !== undefined) return [{ kind: 'forbidden', expectation, result: forbidden }];
  if (!isWholeProblem) return [];
  if (required.length > 0 && !covered.some(({ verdict }) => required.includes(verdict)))
    return [{ kind: 'survived', expectation }];
  if (message !== undefined && !covered.some((one) => one.message.includes(message))) {
    return [{ kind: 'other', cause: `is expected to get the message "${message}", and no case gave it.` }];
  }
  return scoreBreaches(expectation, result);
}

/** The first expectation that the results break. If only some cases ran, only a forbidden verdict counts. */
export function findBreach(
  solution: KnownSolution,
  result: SolutionResult,
  isWholeProblem: boolean,
): Breach | null {
  const breaches = solution.expectations.flatMap((expectation) =>
    listBreaches(expectation, result, isWholeProblem),
  );
  return breaches.find(({ kind }) => kind === 'forbidden') ?? breaches[0] ?? null;
}
