import type { ProgramCheck } from '../checker/call.ts';
import type { CheckResult } from '../model/comparison.ts';
import type { CaseData, Problem, Protocol } from '../model/problem.ts';
import { listSubtasks } from '../model/scoring.ts';
import { weighCases } from './case-worth.ts';

type CasePlace = Pick<CaseData, 'name' | 'group'>;
type Accepted = Extract<CheckResult, { kind: 'accepted' }>;
type Decided = Exclude<CheckResult, { kind: 'checker-failed' }>;

/** The points with which a checker gives a case its whole worth. */
interface FullPoints {
  readonly byName: ReadonlyMap<string, number>;
  readonly byGroup: ReadonlyMap<string, number>;
  /** The least of all, which stands in for a case that scores nothing, such as a sample. Zero if none is known. */
  readonly least: number;
}

/** Without scores, a checker's points can only be a share or a percentage. */
const FULL_WHEN_UNSCORED = [1, 100];
/** A checker that prints four decimals gives a third as 0.3333, which is short by less than this. */
const ROUNDING_POINTS = 5e-5;

function listFullPoints({ groups, scoring }: Problem): FullPoints {
  const sizes = new Map(
    groups.map(({ name, cases, generated }) => [name, cases.length + (generated?.count ?? 0)]),
  );
  const [byName, byGroup] = [new Map<string, number>(), new Map<string, number>()];
  let least = Number.POSITIVE_INFINITY;

  for (const subtask of scoring === null ? [] : [scoring, ...listSubtasks(scoring)]) {
    const size = subtask.groups.reduce((sum, name) => sum + (sizes.get(name) ?? 0), subtask.caseNames.length);
    const weigh = weighCases(subtask, size);
    // A case may count in several subtasks, and full points must earn it in each.
    const record = (known: Map<string, number>, key: string, worth: number): void => {
      const points = subtask.pointsArePercent ? 100 : worth;
      if (points > 0) least = Math.min(least, points);
      if (points > (known.get(key) ?? 0)) known.set(key, points);
    };
    for (const name of [...Object.keys(subtask.caseScores ?? {}), ...subtask.caseNames])
      record(byName, name, weigh(name));
    if (subtask.caseScores === undefined) for (const group of subtask.groups) record(byGroup, group, weigh());
  }
  return { byName, byGroup, least: Number.isFinite(least) ? least : 0 };
}

function roundPoints(points: number): number {
  return Number(points.toFixed(4));
}

/** Checks the points that a checker or an interactor gives against what the case is worth, which only the problem knows. */
export class CheckerPoints {
  #fullPoints: FullPoints | undefined;

  constructor(private readonly problem: Problem) {}

  check(protocol: Protocol, place: CasePlace, checked: ProgramCheck): ProgramCheck {
    const { check, nextInput } = checked;
    if (check.kind === 'checker-failed' || nextInput !== null) return checked;
    if (protocol === 'testlib')
      return check.kind === 'accepted' ? { ...checked, check: this.#requireFull(place, check) } : checked;

    const fault = protocol === 'kattis' ? this.#findScoreFault(place, check, checked.scoreName) : null;
    if (fault === null) return checked;
    return { ...checked, check: { kind: 'checker-failed', message: `The output validator ${fault}.` } };
  }

  /** What a case with points of its own is worth. An input drawn during a search counts as the cheapest case. */
  findWorth({ name }: CasePlace): number | undefined {
    const { byName, least } = this.#full;
    return name === undefined ? least || undefined : (byName.get(name) ?? 0);
  }

  /** What the most valuable case is worth; null in a problem with no scores. */
  get mostPoints(): number | null {
    if (this.problem.scoring === null) return null;
    const { byName, byGroup } = this.#full;
    return [...byName.values(), ...byGroup.values()].reduce((most, points) => Math.max(most, points), 0);
  }

  get #full(): FullPoints {
    this.#fullPoints ??= listFullPoints(this.problem);
    return this.#fullPoints;
  }

  /** testlib's `points X` does not say whether X is full marks. Less than that is a rejection, which keeps its points. */
  #requireFull({ name = '', group = '' }: CasePlace, check: Accepted): CheckResult {
    const { points, message = '' } = check;
    if (points === undefined) return check;
    const reject = (reason: string): CheckResult => ({
      kind: 'rejected',
      message: `${message}\n${reason}`.trimStart(),
      points,
    });

    if (this.problem.scoring === null) {
      const isFull = FULL_WHEN_UNSCORED.includes(points);
      return isFull ? check : reject('In a problem with no scores, only 1 or 100 points is full.');
    }
    const { byName, byGroup, least } = this.#full;
    const full = byName.get(name) ?? byGroup.get(group) ?? least;
    return points >= full - ROUNDING_POINTS ? check : reject(`Full points are ${roundPoints(full)}.`);
  }

  /** Says how a Kattis validator's score, or the lack of one, breaks the package's rules. Null if it keeps them. */
  #findScoreFault({ group = '' }: CasePlace, check: Decided, scoreName: string | undefined): string | null {
    const { scoring, policies } = this.problem;
    const isAccepted = check.kind === 'accepted';
    if (isAccepted && policies.validatorScores === 'forbidden' && scoreName !== undefined)
      return `wrote ${scoreName}, but problem.yaml does not say that it gives scores`;
    if (isAccepted && policies.validatorScores === 'required' && check.points === undefined)
      return 'wrote no score.txt, which "validation: custom score" promises';

    if (!policies.boundsCheckerScores || scoring === null || scoring.grader !== undefined) return null;
    const owner = [scoring, ...listSubtasks(scoring)].find(({ groups }) => groups.includes(group));
    if (owner === undefined) return null;

    if (!isAccepted) return scoreName === undefined ? null : `rejected the output but wrote ${scoreName}`;
    if (owner.aggregation === 'all-or-nothing')
      return scoreName === undefined
        ? null
        : `wrote ${scoreName} in ${group}, whose aggregation is pass-fail`;

    const full = owner.maxScore === null ? Number.POSITIVE_INFINITY : (this.#full.byGroup.get(group) ?? 0);
    const { points = owner.maxScore === null ? null : full } = check;
    if (points === null) return 'wrote no score.txt, which a group with no max_score needs';
    return points >= 0 && points <= full + ROUNDING_POINTS
      ? null
      : `gave ${points} points, outside the case's 0 to ${roundPoints(full)}`;
  }
}
