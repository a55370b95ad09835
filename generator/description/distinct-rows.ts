import type { Spans } from './spans.ts';

/** A longer word or list is changed only at its end, which has more forms than any block has rows. */
const ENOUGH_FORMS = 2n ** 40n;

/** From each value that is used up to a higher one, before which none is free. */
type Skips = Map<bigint, bigint>;

interface Step {
  readonly skips: Skips;
  readonly value: bigint;
  readonly spans: Spans;
}

function skipUsed(skips: Skips, start: bigint): bigint {
  let free = start;
  for (let next = skips.get(free); next !== undefined; next = skips.get(free)) free = next;

  // Shorten the way for the next search, like path compression in a union-find.
  for (let at = start; at !== free; ) {
    const next = skips.get(at) as bigint;
    skips.set(at, free);
    at = next;
  }
  return free;
}

/** The first free value from `wanted` on, or else the first of all. */
function findFree(skips: Skips, spans: Spans, wanted: bigint): bigint | null {
  for (const { low, high } of spans) {
    const free = skipUsed(skips, wanted > low ? wanted : low);
    if (free <= high) return free;
  }
  const lowest = spans[0]?.low ?? wanted;
  return wanted > lowest ? findFree(skips, spans, lowest) : null;
}

/**
 * Keeps the rows of a block distinct while their fields are drawn one by one. A value is used up once every row that
 * could follow it has been written, so no row runs into a dead end. A row that is new anyway stays as it is.
 */
export class DistinctRows {
  readonly #skipsByStart = new Map<string, Skips>();
  readonly #steps: Step[] = [];
  /** The fields of the current row so far. */
  #start = '';

  /** The value for the row's next field. Null if none is left. */
  chooseValue(wanted: bigint, spans: Spans, isPossible?: (value: bigint) => boolean): bigint | null {
    const skips = this.#skipsByStart.get(this.#start) ?? new Map();
    this.#skipsByStart.set(this.#start, skips);

    let value = findFree(skips, spans, wanted);
    for (let triesLeft = 1000; value !== null && isPossible?.(value) === false; triesLeft--) {
      skips.set(value, value + 1n);
      value = triesLeft > 0 ? findFree(skips, spans, value) : null;
    }
    if (value === null) return null;

    this.#steps.push({ skips, value, spans });
    this.#start += `${value} `;
    return value;
  }

  /** The same for the letters of a word or the items of a list, as digits below `base`. */
  chooseDigits(wanted: readonly bigint[], base: bigint): bigint[] | null {
    let [tailAt, formCount, tail] = [wanted.length, 1n, 0n];
    for (; tailAt > 0 && formCount < ENOUGH_FORMS; formCount *= base)
      tail += (wanted[--tailAt] as bigint) * formCount;

    const digits = wanted.slice();
    this.#start += `${digits.slice(0, tailAt).join()} `;
    let rest = this.chooseValue(tail, [{ low: 0n, high: formCount - 1n }]);
    if (rest === null) return null;

    for (let index = digits.length - 1; index >= tailAt; index--, rest /= base) digits[index] = rest % base;
    return digits;
  }

  endRow(): void {
    for (const { skips, value, spans } of this.#steps.reverse()) {
      skips.set(value, value + 1n);
      if (findFree(skips, spans, value) !== null) break;
    }
    this.#steps.length = 0;
    this.#start = '';
  }
}
