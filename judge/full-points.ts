import type { CheckResult } from '../model/comparison.ts';
import type { CaseData, Problem } from '../model/problem.ts';
import type { Scoring } from '../model/scoring.ts';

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

function withDescendants(subtask: Scoring): Scoring[] {
  return [subtask, ...subtask.subtasks.flatMap(withDescendants)];
}

function readWorths({ groups }: Problem, scoring: Scoring): Worths {
  const sizes = new Map(
    groups.map(({ name, cases, generated }) => [name, cases.length + (generated?.count ?? 0)]),
  );
  const [byName, byGroup] = [new Map<string, number>(), new Map<string, number>()];
  let least = Number.POSITIVE_INFINITY;
  for (const subtask of withDescendants(scoring)) {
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

/** Why these points are less than the case can earn; null where they are not. */
function shortfallOf(problem: Problem, { name = '', group = '' }: CasePlace, points: number): string | null {
  if (problem.scoring === null)
    return FULL_WHEN_UNSCORED.includes(points)
      ? null
      : 'In a problem with no scores, only 1 or 100 points is full.';
  const worths = worthsByProblem.get(problem) ?? readWorths(problem, problem.scoring);
  worthsByProblem.set(problem, worths);
  const full = worths.byName.get(name) ?? worths.byGroup.get(group) ?? worths.least;
  return points >= full - ROUNDING_POINTS ? null : `Full points are ${Number(full.toFixed(4))}.`;
}

/** testlib's `points X` does not say whether X is all there is. Less than that is a rejection, which keeps its points. */
export function requireFullPoints(problem: Problem, place: CasePlace, check: CheckResult): CheckResult {
  if (check.kind !== 'accepted' || check.points === undefined) return check;
  const shortfall = shortfallOf(problem, place, check.points);
  if (shortfall === null) return check;
  return {
    kind: 'rejected',
    message: `${check.message ?? ''}\n${shortfall}`.trimStart(),
    points: check.points,
  };
}
