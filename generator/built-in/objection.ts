import type { ValidatorFunction } from '../../model/draw.ts';

/** Wraps a check so that it may also refuse an input by throwing, as the parsers and references do. */
export function createValidator(check: ValidatorFunction): ValidatorFunction {
  return (input, args) => {
    try {
      return check(input, args);
    } catch (error) {
      // Only a plain Error is a refusal. A TypeError or the like is a bug in the check, and is passed on.
      if (error instanceof Error && error.constructor === Error) return error.message;
      throw error;
    }
  };
}

export function checkRange(name: string, value: number, min: number, max: number): string | undefined {
  return value >= min && value <= max
    ? undefined
    : `${name} is ${value}, outside the limits ${min} to ${max}.`;
}

/** Returns a reason to refuse the input if a value is outside -bound to bound. */
export function checkTable(rows: readonly (readonly number[])[], bound: number): string | undefined {
  for (const [index, row] of rows.entries()) {
    const value = row.find((each) => Math.abs(each) > bound);
    if (value !== undefined) return checkRange(`A value of row ${index + 1}`, value, -bound, bound);
  }
  return undefined;
}
