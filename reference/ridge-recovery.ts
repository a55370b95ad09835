import { parseRidge, type Query, type RidgeInput } from './ridge-recovery-input.ts';

export interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** The bias and then the weights, over one positive denominator. */
export interface Fit {
  readonly numerators: readonly bigint[];
  readonly denominator: bigint;
}

/** A weight below one in this many counts as zero. */
const WEIGHT_THRESHOLD_INVERSE = 10_000_000_000n;

/** Far above the problem's limit, yet still quick to solve. */
const MAX_FEATURES = 40;

/**
 * Solves in exact arithmetic, because floating point cannot tell a singular system or a zero weight for sure.
 */
export default function solveRidge(text: string): string {
  const input = parseRidge(text);
  const fit = fitRidge(input);
  return input.queries
    .map((query) => {
      const feature = recover(fit, query, input.scale);
      return `${feature === null ? 'NA' : formatFraction(feature)}\n`;
    })
    .join('');
}

/** Fraction-free Gauss-Jordan elimination, in which every division is exact. */
export function fitRidge(input: RidgeInput): Fit {
  if (input.featureCount > MAX_FEATURES) {
    throw new Error(`There are ${input.featureCount} features; the reference takes at most ${MAX_FEATURES}.`);
  }

  let system = normalEquations(input);
  let previousPivot = 1n;
  for (let step = 0; step < system.length; step++) {
    const pivotRow = system[step] ?? [];
    // The pivots are the leading minors, which are all positive exactly when there is one minimum.
    const pivot = pivotRow[step] ?? 0n;
    if (pivot <= 0n) {
      throw new Error(
        'The system is singular: no one set of weights fits best, so there is no single answer.',
      );
    }

    system = system.map((row) =>
      row === pivotRow
        ? row
        : row.map(
            (entry, column) => (pivot * entry - (row[step] ?? 0n) * (pivotRow[column] ?? 0n)) / previousPivot,
          ),
    );
    previousPivot = pivot;
  }
  return { numerators: system.map((row) => row.at(-1) ?? 0n), denominator: previousPivot };
}

/** The rows of [ZᵀZ + λR | Zᵀy], times the square of the scale. */
export function normalEquations({ training, featureCount, penalty, scale }: RidgeInput): bigint[][] {
  return Array.from({ length: featureCount + 1 }, (_, left) =>
    Array.from({ length: featureCount + 2 }, (_, right) =>
      training.reduce(
        (sum, row) => sum + (row[left] ?? 0n) * (row[right] ?? 0n),
        left === right && left > 0 ? penalty * scale : 0n,
      ),
    ),
  );
}

/** Solves a query for its missing feature. Null if that feature's weight is too small to divide by. */
export function recover(
  { numerators, denominator }: Fit,
  { row, missing }: Query,
  scale: bigint,
): Fraction | null {
  const weight = numerators[missing] ?? 0n;
  if (magnitude(weight) * WEIGHT_THRESHOLD_INVERSE < denominator) return null;

  const explained = numerators.reduce((sum, numerator, column) => sum + numerator * (row[column] ?? 0n), 0n);
  return { numerator: (row.at(-1) ?? 0n) * denominator - explained, denominator: weight * scale };
}

/** Rounds to 4 decimals. A tie is rounded away from zero. */
function formatFraction({ numerator, denominator }: Fraction): string {
  const steps = ((20_000n * magnitude(numerator)) / magnitude(denominator) + 1n) / 2n;
  const sign = steps > 0n && numerator * denominator < 0n ? '-' : '';
  return `${sign}${steps / 10_000n}.${String(steps % 10_000n).padStart(4, '0')}`;
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}
