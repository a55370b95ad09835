/** What a whole problem is worth on Hydro and Luogu. */
export const FULL_SCORE = 100;

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/**
 * Fills in the missing scores by sharing what is left of `total` among them in whole points. If it does not
 * divide evenly, the last ones get a point more.
 */
export function shareScores(total: number, stated: readonly (number | undefined)[]): number[] {
  const remainder = Math.max(
    0,
    stated.reduce((left: number, score) => left - (score ?? 0), total),
  );
  const openCount = stated.filter((score) => score === undefined).length;
  let openLeft = openCount;

  return stated.map(
    (score) => score ?? Math.floor(remainder / openCount) + Number(openLeft-- <= remainder % openCount),
  );
}
