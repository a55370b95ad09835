import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

export type Rows = readonly (readonly number[])[];

export interface PrincipalAxes {
  /** Eigenvalues of ZᵀZ, largest first. */
  readonly eigenvalues: readonly number[];
  /** The trace of ZᵀZ. */
  readonly trace: number;
  /** Unit eigenvectors of the largest eigenvalues. Each is signed so that its largest entry is positive. */
  readonly directions: Rows;
}

/** The sign rule treats entries as tied if their magnitudes are this close. */
export const SIGN_RULE_TOLERANCE = 1e-9;

/**
 * Eigenvalues count as equal if their gap, as a share of the largest, is so small that rounding could cause
 * it.
 */
const NOISE_GAP = 1e-13;

/** Far above every problem's limits, yet still quick to solve. */
const MAX_COLUMNS = 300;

const DECIMAL_SCALES = [1, 1e2, 1e4, 1e6];

export function dot(left: readonly number[], right: readonly number[]): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += (left[index] ?? 0) * (right[index] ?? 0);
  return sum;
}

export function largestMagnitude(rows: Rows): number {
  let largest = 0;
  for (const row of rows) for (const value of row) largest = Math.max(largest, Math.abs(value));
  return largest;
}

/**
 * Returns a function that subtracts the mean of these rows from any row. Short decimals are scaled to
 * integers first, so that a large common offset loses no precision.
 */
export function createCentring(rows: Rows): (row: readonly number[]) => number[] {
  const [origin = []] = rows;
  const scale = DECIMAL_SCALES.find((each) => rows.every((row) => row.every((x) => isWhole(x, each)))) ?? 1;
  const units = (value: number): number =>
    isWhole(value, scale) ? Math.round(value * scale) : value * scale;

  const originUnits = origin.map(units);
  const meanOffsets = originUnits.map(
    (start, column) => rows.reduce((sum, row) => sum + (units(row[column] ?? 0) - start), 0) / rows.length,
  );
  return (row) =>
    row.map((x, column) => (units(x) - (originUnits[column] ?? 0) - (meanOffsets[column] ?? 0)) / scale);
}

function isWhole(value: number, scale: number): boolean {
  return Math.round(value * scale) / scale === value;
}

/**
 * Finds the first `count` principal axes of centred rows, and throws if they are not unique. The
 * decomposition uses only + − × ÷ and the square root, so it gives the same bits on every machine.
 */
export function findPrincipalAxes(centred: Rows, count: number): PrincipalAxes {
  if (largestMagnitude(centred) === 0) {
    throw new Error('The variance is zero: every row is the same point, so there is no single answer.');
  }

  const scatter = scatterMatrix(centred);
  const trace = scatter.trace();
  if (!(trace > 1e-280 && trace < 1e280)) {
    throw new Error('The values are too far apart or too close together for double precision.');
  }

  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(scatter, {
    assumeSymmetric: true,
  });
  const eigenvalues = realEigenvalues.reverse();

  const directions: number[][] = [];
  for (let rank = 0; rank < count; rank++) {
    if (rank + 1 < eigenvalues.length && gapBelow(eigenvalues, rank) < NOISE_GAP) {
      throw new Error(`Eigenvalues ${rank + 1} and ${rank + 2} are equal, so there is no single answer.`);
    }
    directions.push(applySignRule(eigenvectorMatrix.getColumn(eigenvalues.length - 1 - rank)));
  }
  return { eigenvalues, trace, directions };
}

/** How far an eigenvalue lies above the next, as a share of the largest. The last is compared with zero. */
export function gapBelow(eigenvalues: readonly number[], rank: number): number {
  return ((eigenvalues[rank] ?? 0) - (eigenvalues[rank + 1] ?? 0)) / (eigenvalues[0] ?? 0);
}

function scatterMatrix(centred: Rows): Matrix {
  const columns = centred[0]?.length ?? 0;
  if (columns > MAX_COLUMNS) {
    throw new Error(`There are ${columns} columns; the reference takes at most ${MAX_COLUMNS}.`);
  }
  return new Matrix(centred as number[][]).gram();
}

/** Flips the direction if its largest entry is negative. In a tie, the first such entry decides. */
function applySignRule(direction: number[]): number[] {
  const threshold = largestMagnitude([direction]) - SIGN_RULE_TOLERANCE;
  const leader = direction.find((entry) => Math.abs(entry) >= threshold) ?? 0;
  return leader < 0 ? direction.map((entry) => -entry) : direction;
}
