import { Decimal } from 'decimal.js';
import type { ComparedCase, Goal, ScoreComparison } from '../../model/optimization.ts';
import type { SolutionResult } from '../../model/result.ts';
import { mapPoints, type Points, type PointsByCase } from './points.ts';

/** Far more digits than any score has, so that sums are exact. */
export const Exact: Decimal.Constructor = Decimal.clone({ precision: 100 });
/** Relative scores are ranked at this many places, where the rounding of their divisions cannot break a tie. */
const RANKED_PLACES = 60;

type Pairing = Pick<ComparedCase, 'name' | 'points' | 'rivalPoints'>;

interface Match {
  readonly own: Decimal;
  readonly rival: Decimal;
  readonly figures: Omit<ScoreComparison, 'solution' | 'against' | 'rank'>;
}

/** Above 0 if `points` are the better. Any points beat a failure. */
function comparePoints(goal: Goal, points: Points, rivalPoints: Points): number {
  if (points === null || rivalPoints === null) return Number(points !== null) - Number(rivalPoints !== null);
  return new Exact(points).comparedTo(rivalPoints) * (goal === 'minimize' ? -1 : 1);
}

/** The better of the two gets 1, and a failure 0. For the other, the smaller size over the larger suits either goal. */
function rate(goal: Goal, points: Points, rivalPoints: Points): Decimal {
  if (points === null) return new Exact(0);
  if (rivalPoints === null || comparePoints(goal, points, rivalPoints) >= 0) return new Exact(1);

  const [own, best] = [new Exact(points), new Exact(rivalPoints)];
  if (own.times(best).lessThanOrEqualTo(0)) return new Exact(0);
  return Exact.min(own.abs(), best.abs()).dividedBy(Exact.max(own.abs(), best.abs()));
}

function average(values: readonly Decimal[]): Decimal {
  const sum = values.reduce((total, value) => total.plus(value), new Exact(0));
  return sum.dividedBy(values.length).toDecimalPlaces(RANKED_PLACES);
}

function playMatch(goal: Goal, pairings: readonly Pairing[]): Match {
  const rates = pairings.map(({ points, rivalPoints }) => rate(goal, points, rivalPoints));
  const own = average(rates);
  const rival = average(pairings.map(({ points, rivalPoints }) => rate(goal, rivalPoints, points)));

  const cases = pairings.map((pairing, position): ComparedCase => {
    const order = comparePoints(goal, pairing.points, pairing.rivalPoints);
    const outcome = order > 0 ? 'better' : order < 0 ? 'worse' : 'equal';
    return { ...pairing, relativeScore: Number(rates[position]), outcome };
  });
  const count = (wanted: ComparedCase['outcome']): number =>
    cases.filter(({ outcome }) => outcome === wanted).length;

  const counts = { better: count('better'), equal: count('equal'), worse: count('worse') };
  const relativeScores = { relativeScore: own.toNumber(), rivalRelativeScore: rival.toNumber() };
  return { own, rival, figures: { ...relativeScores, ...counts, cases } };
}

/** On the cases that both runs have. Null if there are none. */
export function compareWithBaseline(
  goal: Goal,
  { name: solution, cases }: SolutionResult,
  earlier: PointsByCase | undefined,
): ScoreComparison | null {
  const pairings = [...mapPoints(cases)].flatMap(([name, points]): Pairing[] => {
    const rivalPoints = earlier?.get(name);
    return rivalPoints === undefined ? [] : [{ name, points, rivalPoints }];
  });
  if (pairings.length === 0) return null;

  const { own, rival, figures } = playMatch(goal, pairings);
  return { solution, against: 'baseline', rank: own.lessThan(rival) ? 2 : 1, ...figures };
}

/** Best first. A case that a solution never reached counts as failed, and one with a judge error counts for nobody. */
export function compareSolutions(goal: Goal, solutions: readonly SolutionResult[]): ScoreComparison[] {
  const results = solutions.flatMap(({ cases }) => cases).sort((left, right) => left.index - right.index);
  const names = new Set(results.map(({ name }) => name));
  for (const { name, verdict } of results) if (verdict === 'JE') names.delete(name);
  if (solutions.length < 2 || names.size === 0) return [];

  const entrants = solutions.map(({ name, cases }) => ({ solution: name, known: mapPoints(cases) }));
  const podiums = [...names].map((name) => {
    const field = entrants.map(({ known }) => known.get(name) ?? null);
    const [best = null, second = null] = field.sort((left, right) => comparePoints(goal, right, left));
    return { name, best, second };
  });
  const matches = entrants.map(({ solution, known }) => {
    const pairings = podiums.map(({ name, best, second }): Pairing => {
      const points = known.get(name) ?? null;
      return { name, points, rivalPoints: points === best ? second : best };
    });
    return { solution, ...playMatch(goal, pairings) };
  });

  return matches
    .map(({ solution, own, figures }): ScoreComparison => {
      const rank = 1 + matches.filter((other) => other.own.greaterThan(own)).length;
      return { solution, against: 'others', rank, ...figures };
    })
    .sort((left, right) => left.rank - right.rank);
}
