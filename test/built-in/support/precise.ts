// The three problems solved to some 45 digits, by other methods than the references' and with none of their code.
// Each function gives the numbers of an answer in the order printed.
import { abs, inner, numbersIn, ONE, over, parse, squareRoot, sum, times } from './fixed-point.ts';

const NEGLIGIBLE = ONE / 10n ** 45n;

const transpose = (rows: bigint[][]) => rows[0].map((_, column) => rows.map((row) => row[column]));
const computeMeans = (rows: bigint[][]) => transpose(rows).map((column) => sum(column) / BigInt(rows.length));
const minus = (rows: bigint[][], means: bigint[]) =>
  rows.map((row) => row.map((value, j) => value - means[j]));

function computeScatter(rows: bigint[][]) {
  const columns = transpose(minus(rows, computeMeans(rows)));
  return columns.map((left) => columns.map((right) => inner(left, right)));
}

/** Jacobi's method. The eigenpairs come largest first, under the sign rule. */
function eigenpairs(matrix: bigint[][]) {
  const vectors = matrix.map((row, p) => row.map((_, q) => (p === q ? ONE : 0n)));
  for (let isDone = false; !isDone; ) {
    isDone = true;
    for (let q = 1; q < matrix.length; q++) {
      for (let p = 0; p < q; p++) {
        if (abs(matrix[p][q]) < NEGLIGIBLE) continue;
        isDone = false;
        const cotangent = over(matrix[q][q] - matrix[p][p], 2n * matrix[p][q]);
        const root = squareRoot(times(cotangent, cotangent) + ONE);
        const tangent = over(ONE, cotangent < 0n ? cotangent - root : cotangent + root);
        const cosine = over(ONE, squareRoot(times(tangent, tangent) + ONE));
        const sine = times(tangent, cosine);
        const turn = (x: bigint, y: bigint) => [(cosine * x - sine * y) / ONE, (sine * x + cosine * y) / ONE];
        for (const row of [...matrix, ...vectors]) [row[p], row[q]] = turn(row[p], row[q]);
        for (const j of matrix.keys()) [matrix[p][j], matrix[q][j]] = turn(matrix[p][j], matrix[q][j]);
      }
    }
  }
  return transpose(vectors)
    .map((vector, j) => ({ value: matrix[j][j], vector: withSignRule(vector) }))
    .sort((left, right) => Number(right.value - left.value));
}

function withSignRule(vector: bigint[]) {
  const leader = vector.find((entry) => vector.every((other) => abs(other) - abs(entry) <= ONE / 10n ** 9n));
  return (leader ?? 0n) < 0n ? vector.map((entry) => -entry) : vector;
}

export function precisePcaFirst(input: string) {
  const [train, test] = input.split('test').map((half) => (half.match(/\[[^[\]]+\]/g) ?? []).map(numbersIn));
  const pairs = eigenpairs(computeScatter(train));
  const [{ value, vector }] = pairs;
  const ratio = over(value, sum(pairs.map((pair) => pair.value)));
  return [...vector, ratio, ...minus(test, computeMeans(train)).map((row) => inner(row, vector))];
}

export function precisePcaTopK(input: string) {
  const [[, , k], ...rows] = input.trim().split('\n').map(numbersIn);
  const pairs = eigenpairs(computeScatter(rows));
  const trace = sum(pairs.map(({ value }) => value));
  const top = pairs.slice(0, Number(k / ONE));
  return [
    ...top.map(({ value }) => value / BigInt(rows.length - 1)),
    ...top.map(({ value }) => over(value, trace)),
    ...top.flatMap(({ vector }) => vector),
    ...minus(rows, computeMeans(rows)).flatMap((row) => top.map(({ vector }) => inner(row, vector))),
  ];
}

/** Centres first, and inverts the system through its eigenpairs. An `NA` is null. */
export function preciseRidge(input: string) {
  const [header, ...lines] = input.trim().split('\n');
  const [n, , , penalty] = numbersIn(header);
  const examples = lines.slice(0, Number(n / ONE)).map(numbersIn);
  const means = computeMeans(examples);
  const scatter = computeScatter(examples);
  const moments = (scatter.pop() ?? []).slice(0, -1);
  const pairs = eigenpairs(scatter.map((row) => row.slice(0, -1)));
  const coordinates = pairs.map(({ value, vector }) => over(inner(moments, vector), value + penalty));
  const weights = transpose(pairs.map(({ vector }) => vector)).map((row) => inner(row, coordinates));
  return lines.slice(examples.length).map((line) => {
    const words = line.split(' ');
    const k = words.indexOf('?');
    if (abs(weights[k]) < ONE / 10n ** 10n) return null;
    const centred = words.map((word, j) => (j === k ? 0n : parse(word) - means[j]));
    return means[k] + over(centred[weights.length] - inner(weights, centred), weights[k]);
  });
}
