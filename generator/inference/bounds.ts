// From the values that were seen to the bounds that a statement would give.
import type { Column } from './column.ts';

const ROUND_LEADS = [1, 2, 3, 5, 10];
const LETTER_CLASSES = ['a-z', 'A-Z', '0-9'];
/** So many values that a bound which they often reach is taken for the statement's own. */
export const MANY_VALUES = 50;

/** The next of 1, 2, 3, 5, 10, 20 and so on; or, coarsely, the next power of ten. */
export function roundUp(value: number, isCoarse = false): number {
  if (value <= 1) return Math.ceil(value);
  const exponent = BigInt(Math.floor(value)).toString().length - 1;
  const leads = isCoarse ? [1, 10] : ROUND_LEADS;
  return leads.map((lead) => Number(`${lead}e${exponent}`)).find((bound) => bound >= value) as number;
}

/** 200000 is `2e5`. */
export function formatBound(value: number, places = 0): string {
  const digits = Math.abs(value) < 1e21 ? String(value) : BigInt(value).toString();
  if (places > 0) return `${digits}.${'0'.repeat(places)}`;
  return digits.replace(/^(-?\d)(0{4,})$/, (_, lead: string, zeros: string) => `${lead}e${zeros.length}`);
}

export function formatSpan(min: string, max: string): string {
  return min === max ? min : `${min}..${max}`;
}

/** Whether the greatest value keeps coming, and looks like a bound: one case may be stored in several groups. */
export function reachesOwnBound({ maxCount, places, values: { max } }: Column): boolean {
  const isNearPowerOfTwo = [max, max + 1].some((value) => Number.isInteger(Math.log2(value)));
  const looksChosen = max <= 1000 || (max + 1) % 1000 <= 1 || isNearPowerOfTwo;
  return maxCount >= 3 && places === 0 && max < 2 ** 40 && looksChosen;
}

/** Constant bounds around a column's values. A few samples say little, so theirs are rounded coarsely. */
export function chooseBounds(column: Column, areSamples: boolean): { min: number; max: number } {
  const { count, values, places } = column;
  if (count === 0) return { min: 1, max: 10 };

  const isReached = count >= MANY_VALUES && reachesOwnBound(column);
  const max = isReached ? values.max : values.max <= 0 ? 0 : roundUp(values.max, areSamples);
  // With so many values in so narrow a range, a lower one would have come if it could.
  if (isReached && !areSamples && values.min > 1 && values.min < max && count >= 10 * max)
    return { min: values.min, max };
  if (values.min >= 0) return { min: values.min >= 1 && places === 0 ? 1 : 0, max };

  const magnitude = Math.max(roundUp(-values.min, areSamples), max);
  // A lone -1 among large values is a marker, and no sign of a range around zero.
  if (values.min === -1 || max <= 0) return { min: -roundUp(-values.min, areSamples), max };
  return { min: -magnitude, max: isReached ? max : magnitude };
}

/** The characters of a word, in quotes. Null if a description cannot hold them. */
export function formatAlphabet(column: Column): string | null {
  let seen = [...column.asciiSeen.keys()]
    .filter((code) => column.asciiSeen[code] === 1)
    .map((code) => String.fromCharCode(code))
    .join('');
  if (!column.isSpelledOut || /[3-9]/.test(seen)) seen += '0123456789';
  if (column.values.min < 0 && !seen.includes('-')) seen += '-';

  let ranges = '';
  for (const range of LETTER_CLASSES) {
    const pattern = new RegExp(`[${range}]`, 'g');
    // A few letters, as in LRUD, are most often all that there is. Only lower-case words are seldom like that.
    const mostListed = range === 'a-z' && column.totalLength.max < MANY_VALUES ? 2 : range === '0-9' ? 3 : 6;
    if ((seen.match(pattern)?.length ?? 0) <= mostListed) continue;
    ranges += range;
    seen = seen.replace(pattern, '');
  }

  const characters = `${ranges}${seen.replace('-', '')}${[...column.otherCharacters].sort().join('')}`;
  const quote = ["'", '"'].find((mark) => !characters.includes(mark));
  if (quote === undefined || /[\p{Cc}\uFFFD]/u.test(characters)) return null;
  return `${quote}${characters}${seen.includes('-') ? '-' : ''}${quote}`;
}
