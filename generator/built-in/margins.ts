/** No printed value may be closer than this to a rounding boundary, however small its estimated error. */
const MIN_ROUNDING_MARGIN = 1e-9;

/** A value that an answer prints, before rounding. */
export interface PrintedValue {
  readonly name: string;
  readonly value: number;
  /** An estimate of how far off a correct floating-point solution may be. */
  readonly error: number;
}

export interface Rounding {
  /** 10 to the power of the number of printed decimals. */
  readonly stepsPerUnit: number;
  /** The margin around a value is this many times its estimated error. */
  readonly safetyFactor: number;
}

export function roundingMargin(error: number, { safetyFactor }: Rounding): number {
  return Math.max(MIN_ROUNDING_MARGIN, safetyFactor * error);
}

/**
 * Returns a reason to refuse the input if two correct solutions might round one of its values differently.
 */
export function checkRounding(values: readonly PrintedValue[], rounding: Rounding): string | undefined {
  for (const { name, value, error } of values) {
    const steps = Math.abs(value) * rounding.stepsPerUnit;
    const distance = Math.abs(steps - Math.floor(steps) - 0.5) / rounding.stepsPerUnit;
    const margin = roundingMargin(error, rounding);
    if (!(distance >= margin)) {
      return `${name} is ${Number(value.toPrecision(15))}, which lies ${formatBrief(distance)} from a rounding boundary; the guarantee is at least ${formatBrief(margin)}.`;
    }
  }
  return undefined;
}

export function formatBrief(value: number): string {
  return value === 0 ? '0' : value.toExponential(1);
}
