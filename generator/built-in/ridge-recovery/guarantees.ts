import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { dot } from '../../../reference/principal-axes.ts';
import { type Fit, fitRidge, normalEquations, recover } from '../../../reference/ridge-recovery.ts';
import { parseRidge, type RidgeInput, type ScaledRow } from '../../../reference/ridge-recovery-input.ts';
import { brief, type PrintedValue, type Rounding, roundingObjection } from '../margins.ts';
import { validatorOf } from '../objection.ts';

export const RIDGE_ROUNDING: Rounding = { stepsPerUnit: 1e4, safetyFactor: 256 };

const MAX_CONDITION = 1e10;
const MIN_EIGENVALUE = 1e-6;
const MIN_WEIGHT = 1e-6;
const ZERO_SAFETY_FACTOR = 16;
const MAX_NOISE_AT_ZERO = 1e-10 / ZERO_SAFETY_FACTOR;

/** The noise of an inverse is a worst case already, so it gets a smaller safety factor than that of elimination. */
const INVERSE_SAFETY_FACTOR = 4;

interface System {
  readonly matrix: Matrix;
  readonly moments: readonly number[];
}

interface Estimate {
  /** The bias comes first. */
  readonly weights: readonly number[];
  /** How far elimination in floating point may move each weight. */
  readonly noise: readonly number[];
  /** How much further an explicit inverse may: its errors are not those of one nearby system. */
  readonly inverseNoise: readonly number[];
}

export default validatorOf((text) => {
  const input = parseRidge(text);
  const fit = fitRidge(input);
  const system = systemOf(input);
  const objection = conditionObjection(system.matrix);
  if (objection !== undefined) return objection;
  const estimate = estimateWeights(input, fit, system);
  return (
    input.queries.map(({ missing }) => weightObjection(missing, fit, estimate)).find(Boolean) ??
    roundingObjection(recoveredValues(input, fit, estimate), RIDGE_ROUNDING)
  );
});

export function printedValues(input: RidgeInput): PrintedValue[] {
  const fit = fitRidge(input);
  return recoveredValues(input, fit, estimateWeights(input, fit, systemOf(input)));
}

function systemOf(input: RidgeInput): System {
  const squaredScale = Number(input.scale * input.scale);
  const rows = normalEquations(input).map((row) => row.map((entry) => Number(entry) / squaredScale));
  return {
    matrix: new Matrix(rows.map((row) => row.slice(0, -1))),
    moments: rows.map((row) => row.at(-1) ?? 0),
  };
}

function conditionObjection(system: Matrix): string | undefined {
  const eigenvalues = new EigenvalueDecomposition(system, { assumeSymmetric: true }).realEigenvalues;
  const smallest = Math.min(...eigenvalues);
  const condition = Math.max(...eigenvalues) / smallest;
  if (!(smallest >= MIN_EIGENVALUE)) {
    return `The system's smallest eigenvalue is ${brief(smallest)}; the guarantee is at least ${brief(MIN_EIGENVALUE)}.`;
  }
  if (condition <= MAX_CONDITION) return undefined;
  return `The system's condition number is ${brief(condition)}; the guarantee is at most ${brief(MAX_CONDITION)}.`;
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
  const noiseOf = (sizes: readonly number[]): number[] =>
    timesMagnitudes(inverted, sizes).map((size) => Number.EPSILON * size);
  return { weights, noise: noiseOf(load), inverseNoise: noiseOf(inverseLoad) };
}

function timesMagnitudes(matrix: Matrix, vector: readonly number[]): number[] {
  return matrix.to2DArray().map((row) => dot(row.map(Math.abs), vector));
}

/** Both kinds of noise as one, for a margin of `safetyFactor` times the result. */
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

function weightObjection(feature: number, fit: Fit, estimate: Estimate): string | undefined {
  const weight = estimate.weights[feature] ?? 0;
  if (fit.numerators[feature] === 0n) {
    const weightNoise = combinedNoise(estimate, ZERO_SAFETY_FACTOR)[feature] ?? 0;
    if (weightNoise <= MAX_NOISE_AT_ZERO) return undefined;
    return `The weight of x${feature} is zero with a noise of ${brief(weightNoise)}; the guarantee is at most ${brief(MAX_NOISE_AT_ZERO)}.`;
  }
  if (Math.abs(weight) >= MIN_WEIGHT) return undefined;
  return `The weight of x${feature} is ${brief(weight)}; the guarantee is zero, or at least ${brief(MIN_WEIGHT)} in magnitude.`;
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
