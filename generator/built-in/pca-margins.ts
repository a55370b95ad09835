import { dot, gapBelow } from '../../reference/principal-axes.ts';
import { brief, type Rounding } from './margins.ts';

export const PCA_ROUNDING: Rounding = { stepsPerUnit: 1e6, safetyFactor: 64 };
export const SIGN_SAFETY_FACTOR = 32;

const MIN_GAP = 1e-3;
const MIN_SIGN_MARGIN = 1e-6;

/** The relative error of a covariance matrix: an offset that is large beside the spread costs digits. */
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

export function gapObjection(eigenvalues: readonly number[], rank: number): string | undefined {
  const gap = gapBelow(eigenvalues, rank);
  if (gap >= MIN_GAP) return undefined;
  return `The gap below eigenvalue ${rank + 1} is ${brief(gap)} of the largest; the guarantee is at least ${brief(MIN_GAP)}.`;
}

/** `direction` is under the sign rule, so its leading entry is positive. */
export function signObjection(name: string, direction: readonly number[], error: number): string | undefined {
  const lead = Math.max(...direction) - Math.max(0, -Math.min(...direction));
  const margin = Math.max(MIN_SIGN_MARGIN, SIGN_SAFETY_FACTOR * error);
  if (lead >= margin) return undefined;
  return `The largest entries of ${name} tie with opposite signs: their magnitudes differ by ${brief(Math.abs(lead))}, and the guarantee is at least ${brief(margin)}.`;
}
