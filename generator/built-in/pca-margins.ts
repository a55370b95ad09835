import { dot, gapBelow } from '../../reference/principal-axes.ts';
import { formatBrief, type Rounding } from './margins.ts';

export const PCA_ROUNDING: Rounding = { stepsPerUnit: 1e6, safetyFactor: 64 };
export const SIGN_SAFETY_FACTOR = 32;

const MIN_GAP = 1e-3;
const MIN_SIGN_MARGIN = 1e-6;

/**
 * The relative error of a covariance matrix. It grows when the values are large compared with their spread.
 */
export function covarianceError(largestInput: number, topVariance: number): number {
  return Number.EPSILON * (1 + largestInput / Math.sqrt(topVariance));
}

export function projectionError(
  centred: readonly number[],
  directionError: number,
  largestInput: number,
): number {
  return directionError * Math.sqrt(dot(centred, centred)) + Number.EPSILON * largestInput;
}

export function checkGap(eigenvalues: readonly number[], rank: number): string | undefined {
  const gap = gapBelow(eigenvalues, rank);
  if (gap >= MIN_GAP) return undefined;
  return `The gap below eigenvalue ${rank + 1} is ${formatBrief(gap)} of the largest; the guarantee is at least ${formatBrief(MIN_GAP)}.`;
}

/**
 * Refuses a near tie that could flip the sign. The sign rule has made the largest entry of `direction`
 * positive.
 */
export function checkSign(name: string, direction: readonly number[], error: number): string | undefined {
  const lead = Math.max(...direction) - Math.max(0, -Math.min(...direction));
  const margin = Math.max(MIN_SIGN_MARGIN, SIGN_SAFETY_FACTOR * error);
  if (lead >= margin) return undefined;
  return `The largest entries of ${name} tie with opposite signs: their magnitudes differ by ${formatBrief(Math.abs(lead))}, and the guarantee is at least ${formatBrief(margin)}.`;
}
