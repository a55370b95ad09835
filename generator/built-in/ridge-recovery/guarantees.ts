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
const MAX_NOISE_AT_ZERO = 1e-10 / 16;

/** The bias and the weights, and how far elimination in floating point may move each. */
interface Estimate {
  readonly weights: readonly number[];
  readonly noise: readonly number[];
}

export default validatorOf((text) => {
  const input = parseRidge(text);
  const fit = fitRidge(input);
  const system = systemMatrix(input);
  const objection = conditionObjection(system);
  if (objection !== undefined) return objection;
  const estimate = estimateWeights(input, fit, system);
  return (
    input.queries.map(({ missing }) => weightObjection(missing, fit, estimate)).find(Boolean) ??
    roundingObjection(recoveredValues(input, fit, estimate), RIDGE_ROUNDING)
  );
});

export function printedValues(input: RidgeInput): PrintedValue[] {
  const fit = fitRidge(input);
  return recoveredValues(input, fit, estimateWeights(input, fit, systemMatrix(input)));
}

function systemMatrix(input: RidgeInput): Matrix {
  const squaredScale = Number(input.scale * input.scale);
  return new Matrix(
    normalEquations(input).map((row) => row.slice(0, -1).map((entry) => Number(entry) / squaredScale)),
  );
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

function estimateWeights({ training, scale }: RidgeInput, fit: Fit, system: Matrix): Estimate {
  const weights = fit.numerators.map((numerator) => Number(numerator) / Number(fit.denominator));
  const rows = training.map((row) => magnitudes(row, scale));
  const rowSizes = rows.map((row) => residualSize(row, weights));
  const load = weights.map((_, column) =>
    dot(
      rows.map((row) => row[column] ?? 0),
      rowSizes,
    ),
  );
  const noise = inverse(system)
    .abs()
    .to2DArray()
    .map((row) => Number.EPSILON * dot(row, load));
  return { weights, noise };
}

function magnitudes(row: ScaledRow, scale: bigint): number[] {
  return row.map((value) => Math.abs(Number(value) / Number(scale)));
}

/** |z|·|w| + |y|, for a row of magnitudes. */
function residualSize(row: readonly number[], weights: readonly number[]): number {
  return dot([...weights.map(Math.abs), 1], row);
}

function weightObjection(feature: number, fit: Fit, { weights, noise }: Estimate): string | undefined {
  const weight = weights[feature] ?? 0;
  const weightNoise = noise[feature] ?? 0;
  if (fit.numerators[feature] === 0n) {
    if (weightNoise <= MAX_NOISE_AT_ZERO) return undefined;
    return `The weight of x${feature} is zero with a noise of ${brief(weightNoise)}; the guarantee is at most ${brief(MAX_NOISE_AT_ZERO)}.`;
  }
  if (Math.abs(weight) >= MIN_WEIGHT) return undefined;
  return `The weight of x${feature} is ${brief(weight)}; the guarantee is zero, or at least ${brief(MIN_WEIGHT)} in magnitude.`;
}

function recoveredValues(
  { queries, scale }: RidgeInput,
  fit: Fit,
  { weights, noise }: Estimate,
): PrintedValue[] {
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
