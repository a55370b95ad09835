/** No printed value may lie nearer than this to a rounding boundary, however small its error. */
const MIN_ROUNDING_MARGIN = 1e-9;

/** A value that an answer prints, before rounding. */
export interface PrintedValue {
  readonly name: string;
  readonly value: number;
  /** An estimate of how far a sound floating-point method may be off. */
  readonly error: number;
}

export interface Rounding {
  /** Ten to the number of decimals. */
  readonly stepsPerUnit: number;
  readonly safetyFactor: number;
}

export function roundingMargin(error: number, { safetyFactor }: Rounding): number {
  return Math.max(MIN_ROUNDING_MARGIN, safetyFactor * error);
}

/** Names the first value that two sound methods might round differently. */
export function roundingObjection(values: readonly PrintedValue[], rounding: Rounding): string | undefined {
  for (const { name, value, error } of values) {
    const steps = Math.abs(value) * rounding.stepsPerUnit;
    const distance = Math.abs(steps - Math.floor(steps) - 0.5) / rounding.stepsPerUnit;
    const margin = roundingMargin(error, rounding);
    if (!(distance >= margin)) {
      return `${name} is ${Number(value.toPrecision(15))}, which lies ${brief(distance)} from a rounding boundary; the guarantee is at least ${brief(margin)}.`;
    }
  }
  return undefined;
}

export function brief(value: number): string {
  return value === 0 ? '0' : value.toExponential(1);
}
