/** Scores that are not stated share what remains of `total` in whole points, the later ones taking the odd points. */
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
