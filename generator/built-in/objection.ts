import type { ValidatorFunction } from '../../model/draw.ts';

/** Makes a validator of a check that may also throw its reason, as the parsers and references do. */
export function validatorOf(check: ValidatorFunction): ValidatorFunction {
  return (input, args) => {
    try {
      return check(input, args);
    } catch (error) {
      // A TypeError or the like is a bug, and must not pass for a refusal.
      if (error instanceof Error && error.constructor === Error) return error.message;
      throw error;
    }
  };
}

export function rangeObjection(name: string, value: number, min: number, max: number): string | undefined {
  return value >= min && value <= max
    ? undefined
    : `${name} is ${value}, outside the limits ${min} to ${max}.`;
}

/** Names the first value outside -bound to bound. */
export function tableObjection(rows: readonly (readonly number[])[], bound: number): string | undefined {
  for (const [index, row] of rows.entries()) {
    const value = row.find((each) => Math.abs(each) > bound);
    if (value !== undefined) return rangeObjection(`A value of row ${index + 1}`, value, -bound, bound);
  }
  return undefined;
}
