/** An integer. It is a bigint only where the generator asked for one, or where a number would not be exact. */
export type Whole = number | bigint;

export type Integers = Int32Array | Float64Array;

/** Room for safe integers. The narrower kind is faster, as more of it fits a CPU's cache. */
export function allocateIntegers(length: number, largestMagnitude: number): Integers {
  return largestMagnitude < 2 ** 31 ? new Int32Array(length) : new Float64Array(length);
}

export function clamp<Value extends Whole>(value: Value, min: Value, max: Value): Value {
  if (value < min) return min;
  return value > max ? max : value;
}

export function least(left: bigint, right: bigint): bigint {
  return left < right ? left : right;
}

export function greatest(left: bigint, right: bigint): bigint {
  return left > right ? left : right;
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function compareWholes(left: Whole, right: Whole): number {
  return left < right ? -1 : Number(left > right);
}

/** The sum is a number if both are and it stays exact, and otherwise a bigint. */
export function addWholes(left: Whole, right: Whole): Whole {
  const isExact = typeof left === 'number' && typeof right === 'number' && Number.isSafeInteger(left + right);
  return isExact ? left + right : BigInt(left) + BigInt(right);
}
