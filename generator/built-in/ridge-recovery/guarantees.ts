import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { dot } from '../../../reference/principal-axes.ts';
import { type Fit, fitRidge, normalEquations, recover } from '../../../reference/ridge-recovery.ts';
import { parseRidge, type RidgeInput, type ScaledRow } from '../../../reference/ridge-recovery-input.ts';
import { checkRounding, formatBrief, type PrintedValue, type Rounding } from '../margins.ts';
import { createValidator } from '../objection.ts';

export const RIDGE_ROUNDING: Rounding = { stepsPerUnit: 1e4, safetyFactor: 256 };

const MAX_CONDITION = 1e10;
const MIN_EIGENVALUE = 1e-6;
const MIN_WEIGHT = 1e-6;
const ZERO_SAFETY_FACTOR = 16;
const MAX_NOISE_AT_ZERO = 1e-10 / ZERO_SAFETY_FACTOR;

/** The estimate for an explicit inverse is already a worst case, so it needs less of a safety factor. */
const INVERSE_SAFETY_FACTOR = 4;

interface System {
  readonly matrix: Matrix;
  readonly moments: readonly number[];
}

interface Estimate {
  /** The bias, and then the weight of each feature. */
  readonly weights: readonly number[];
  /** How far off each weight may be if the system is solved by elimination in floating point. */
  readonly noise: readonly number[];
  /** How much further off it may be if a solution inverts the matrix, which is less stable. */
  readonly inverseNoise: readonly number[];
}

export default createValidator((text) => {
  const input = parseRidge(text);
  const fit = fitRidge(input);
  const system = buildSystem(input);
  const objection = checkCondition(system.matrix);
  if (objection !== undefined) return objection;

  const estimate = estimateWeights(input, fit, system);
  return (
    input.queries.map(({ missing }) => checkWeight(missing, fit, estimate)).find(Boolean) ??
    checkRounding(recoveredValues(input, fit, estimate), RIDGE_ROUNDING)
  );
});

export function printedValues(input: RidgeInput): PrintedValue[] {
  const fit = fitRidge(input);
  return recoveredValues(input, fit, estimateWeights(input, fit, buildSystem(input)));
}

function buildSystem(input: RidgeInput): System {
  const squaredScale = Number(input.scale * input.scale);
  const rows = normalEquations(input).map((row) => row.map((entry) => Number(entry) / squaredScale));
  return {
    matrix: new Matrix(rows.map((row) => row.slice(0, -1))),
    moments: rows.map((row) => row.at(-1) ?? 0),
  };
}

function checkCondition(system: Matrix): string | undefined {
  const eigenvalues = new EigenvalueDecomposition(system, { assumeSymmetric: true }).realEigenvalues;
  const smallest = Math.min(...eigenvalues);
  const condition = Math.max(...eigenvalues) / smallest;

  if (!(smallest >= MIN_EIGENVALUE)) {
    return `The system's smallest eigenvalue is ${formatBrief(smallest)}; the guarantee is at least ${formatBrief(MIN_EIGENVALUE)}.`;
  }
  if (condition <= MAX_CONDITION) return undefined;
  return `The system's condition number is ${formatBrief(condition)}; the guarantee is at most ${formatBrief(MAX_CONDITION)}.`;
}

function estimateWeights({ training, scale }: RidgeInput, fit: Fit, { matrix, moments }: System): Estimate {
  const weights = fit.numerators.map((numerator) => Number(numerator) / Number(fit.denominator));
  const rows = training.map((row) => magnitudes(row, scale));
  const rowSizes = rows.map((row) => residualSize(row, weights));
  const load = weights.map((_, column) =>
    dot(
      rows.map((row) => row[column] ?? 0),
      rowSizes,
    ),
  );

  const inverted = inverse(matrix);
  const inverseLoad = timesMagnitudes(matrix, timesMagnitudes(inverted, moments.map(Math.abs)));
  const estimateNoise = (sizes: readonly number[]): number[] =>
    timesMagnitudes(inverted, sizes).map((size) => Number.EPSILON * size);
  return { weights, noise: estimateNoise(load), inverseNoise: estimateNoise(inverseLoad) };
}

function timesMagnitudes(matrix: Matrix, vector: readonly number[]): number[] {
  return matrix.to2DArray().map((row) => dot(row.map(Math.abs), vector));
}

/** Adds up both kinds of noise, scaled so that multiplying by `safetyFactor` gives each its own factor. */
function combinedNoise({ noise, inverseNoise }: Estimate, safetyFactor: number): number[] {
  return noise.map(
    (value, index) => value + ((inverseNoise[index] ?? 0) * INVERSE_SAFETY_FACTOR) / safetyFactor,
  );
}

function magnitudes(row: ScaledRow, scale: bigint): number[] {
  return row.map((value) => Math.abs(Number(value) / Number(scale)));
}

/** |z|·|w| + |y|, for a row of magnitudes. */
function residualSize(row: readonly number[], weights: readonly number[]): number {
  return dot([...weights.map(Math.abs), 1], row);
}

function checkWeight(feature: number, fit: Fit, estimate: Estimate): string | undefined {
  const weight = estimate.weights[feature] ?? 0;
  if (fit.numerators[feature] === 0n) {
    const weightNoise = combinedNoise(estimate, ZERO_SAFETY_FACTOR)[feature] ?? 0;
    if (weightNoise <= MAX_NOISE_AT_ZERO) return undefined;
    return `The weight of x${feature} is zero with a noise of ${formatBrief(weightNoise)}; the guarantee is at most ${formatBrief(MAX_NOISE_AT_ZERO)}.`;
  }

  if (Math.abs(weight) >= MIN_WEIGHT) return undefined;
  return `The weight of x${feature} is ${formatBrief(weight)}; the guarantee is zero, or at least ${formatBrief(MIN_WEIGHT)} in magnitude.`;
}

function recoveredValues({ queries, scale }: RidgeInput, fit: Fit, estimate: Estimate): PrintedValue[] {
  const { weights } = estimate;
  const noise = combinedNoise(estimate, RIDGE_ROUNDING.safetyFactor);
  return queries.flatMap((query, index) => {
    const feature = recover(fit, query, scale);
    if (feature === null) return [];

    const value = Number(feature.numerator) / Number(feature.denominator);
    const row = magnitudes(query.row, scale).with(query.missing, Math.abs(value));
    const residualError = dot(noise, row) + Number.EPSILON * residualSize(row, weights);
    return [
      { name: `Answer ${index + 1}`, value, error: residualError / Math.abs(weights[query.missing] ?? 0) },
    ];
  });
}
