/** Numbers as integer multiples of 1e-60. Addition and comparison are those of `bigint`. */
const PLACES = 60;
export const ONE = 10n ** BigInt(PLACES);

export const times = (left: bigint, right: bigint) => (left * right) / ONE;
export const over = (left: bigint, right: bigint) => (left * ONE) / right;
export const abs = (value: bigint) => (value < 0n ? -value : value);
export const sum = (terms: bigint[]) => terms.reduce((total, term) => total + term, 0n);
export const inner = (left: bigint[], right: bigint[]) =>
  sum(left.map((value, index) => value * right[index])) / ONE;
export const toNumber = (value: bigint) => Number(value) / Number(ONE);

export function squareRoot(value: bigint) {
  const target = value * ONE;
  let root = BigInt(Math.ceil(Math.sqrt(Number(target))));
  // Each of Newton's steps doubles the 15 digits that are right at the start.
  for (let step = 0; step < 3 && root > 0n; step++) root = (root + target / root) / 2n;
  return root;
}

export function parse(decimal: string) {
  const [whole, fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

/** Every plain decimal in the text, in order. */
export function numbersIn(text: string) {
  return (text.match(/-?\d+(\.\d+)?/g) ?? []).map(parse);
}

export function rounded(value: bigint, places: number) {
  const step = 10n ** BigInt(PLACES - places);
  return ((value + (value < 0n ? -step : step) / 2n) / step) * step;
}
