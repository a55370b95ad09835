import type { ProgramCheck } from '../checker/call.ts';
import type { CheckResult } from '../model/comparison.ts';
import type { CaseData, Problem, Protocol } from '../model/problem.ts';
import { listSubtasks, type Scoring } from '../model/scoring.ts';

type CasePlace = Pick<CaseData, 'name' | 'group'>;

/** The points that earn a case in full. */
interface Worths {
  readonly byName: ReadonlyMap<string, number>;
  readonly byGroup: ReadonlyMap<string, number>;
  /** For a case that scores nothing, such as a sample. Zero where only the checker knows how many points there are. */
  readonly least: number;
}

/** Without scores, a checker's points can only be a share or a percentage. */
const FULL_WHEN_UNSCORED = [1, 100];
/** A checker that prints four decimals falls short of a third by this much. */
const ROUNDING_POINTS = 5e-5;

const worthsByProblem = new WeakMap<Problem, Worths>();

function readWorths({ groups }: Problem, scoring: Scoring): Worths {
  const sizes = new Map(
    groups.map(({ name, cases, generated }) => [name, cases.length + (generated?.count ?? 0)]),
  );
  const [byName, byGroup] = [new Map<string, number>(), new Map<string, number>()];
  let least = Number.POSITIVE_INFINITY;
  for (const subtask of [scoring, ...listSubtasks(scoring)]) {
    const record = (worths: Map<string, number>, key: string, worth: number): void => {
      const points = subtask.pointsArePercent ? 100 : worth;
      if (points > 0) least = Math.min(least, points);
      if (points > (worths.get(key) ?? 0)) worths.set(key, points);
    };
    const size = subtask.groups.reduce((sum, name) => sum + (sizes.get(name) ?? 0), subtask.caseNames.length);
    const usual =
      subtask.caseScore ?? (subtask.maxScore ?? 0) / (subtask.aggregation === 'sum' ? size || 1 : 1);
    const own = subtask.caseScores;
    for (const [name, worth] of Object.entries(own ?? {})) record(byName, name, worth);
    for (const name of subtask.caseNames) record(byName, name, own?.[name] ?? usual);
    if (own === undefined) for (const group of subtask.groups) record(byGroup, group, usual);
  }
  return { byName, byGroup, least: Number.isFinite(least) ? least : 0 };
}

function worthsOf(problem: Problem, scoring: Scoring): Worths {
  const worths = worthsByProblem.get(problem) ?? readWorths(problem, scoring);
  worthsByProblem.set(problem, worths);
  return worths;
}

/** What the most valuable case is worth; null in a problem with no scores. */
export function mostPointsOf(problem: Problem): number | null {
  if (problem.scoring === null) return null;
  const { byName, byGroup } = worthsOf(problem, problem.scoring);
  return [...byName.values(), ...byGroup.values()].reduce((most, worth) => Math.max(most, worth), 0);
}

/** Why these points are less than the case can earn; null where they are not. */
function shortfallOf(problem: Problem, { name = '', group = '' }: CasePlace, points: number): string | null {
  if (problem.scoring === null)
    return FULL_WHEN_UNSCORED.includes(points)
      ? null
      : 'In a problem with no scores, only 1 or 100 points is full.';
  const worths = worthsOf(problem, problem.scoring);
  const full = worths.byName.get(name) ?? worths.byGroup.get(group) ?? worths.least;
  return points >= full - ROUNDING_POINTS ? null : `Full points are ${Number(full.toFixed(4))}.`;
}

/** testlib's `points X` does not say whether X is all there is. Less than that is a rejection, which keeps its points. */
function requireFullPoints(problem: Problem, place: CasePlace, check: CheckResult): CheckResult {
  if (check.kind !== 'accepted' || check.points === undefined) return check;
  const shortfall = shortfallOf(problem, place, check.points);
  if (shortfall === null) return check;
  return {
    kind: 'rejected',
    message: `${check.message ?? ''}\n${shortfall}`.trimStart(),
    points: check.points,
  };
}

/** A Kattis score that its group does not allow is the validator's fault. A legacy grader takes any. */
function requireAllowedScore(problem: Problem, { group = '' }: CasePlace, check: CheckResult): CheckResult {
  const { scoring, format } = problem;
  if (check.kind !== 'accepted' || format !== 'kattis' || scoring === null || scoring.grader !== undefined)
    return check;
  const owner = [scoring, ...listSubtasks(scoring)].find(({ groups }) => groups.includes(group));
  if (owner === undefined) return check;
  const full =
    owner.maxScore === null ? Number.POSITIVE_INFINITY : (worthsOf(problem, scoring).byGroup.get(group) ?? 0);
  const { points = owner.maxScore === null ? null : full } = check;
  if (points !== null && points >= 0 && points <= full + ROUNDING_POINTS) return check;
  const fault =
    points === null
      ? 'wrote no score.txt, which a group with no max_score needs'
      : `gave ${points} points, outside the case's 0 to ${Number(full.toFixed(4))}`;
  return { kind: 'checker-failed', message: `The output validator ${fault}.` };
}

/** Holds what a checker or an interactor gave to what the case is worth, which only the problem knows. */
export function holdToWorth(
  problem: Problem,
  protocol: Protocol,
  place: CasePlace,
  checked: ProgramCheck,
): ProgramCheck {
  const rule = protocol === 'testlib' ? requireFullPoints : requireAllowedScore;
  return checked.nextInput === null ? { ...checked, check: rule(problem, place, checked.check) } : checked;
}
