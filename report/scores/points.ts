import type { CaseResult } from '../../model/result.ts';

type ScoredCase = Pick<CaseResult, 'name' | 'verdict' | 'points' | 'exactPoints'>;

/** With every digit. Null for a case that failed. */
export type Points = string | null;
export type PointsByCase = ReadonlyMap<string, Points>;

export function spellPoints({ verdict, points, exactPoints }: ScoredCase): Points {
  return verdict === 'AC' && points !== undefined ? (exactPoints ?? String(points)) : null;
}

/** A case with a judge error is left out, since nobody knows what it would have scored. */
export function mapPoints(cases: readonly ScoredCase[]): PointsByCase {
  return new Map(cases.filter(({ verdict }) => verdict !== 'JE').map((one) => [one.name, spellPoints(one)]));
}

/** Such as `98.765%`. Only the best shows as 100, however near another comes. */
export function formatRelativeScore(relativeScore: number): string {
  const percentage = (relativeScore * 100).toFixed(3);
  return `${percentage === '100.000' && relativeScore < 1 ? '99.999' : percentage}%`;
}
