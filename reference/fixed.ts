/** From this value on, `toFixed` prints an exponent. */
const LARGEST_PLAIN_NUMBER = 1e21;

/** The value with exactly this many decimals, and never a negative zero. */
export function formatFixed(value: number, places: number): string {
  if (Math.abs(value) >= LARGEST_PLAIN_NUMBER) return `${BigInt(value)}.${'0'.repeat(places)}`;
  const text = value.toFixed(places);
  return value < 0 && value > -1 && Number(text) === 0 ? text.slice(1) : text;
}
