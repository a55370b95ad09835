import { countValues, findByRank, holdsValue, type Spans } from './spans.ts';

/** The values that were added and not yet taken. The writer and the reader keep them in the same order. */
export class Collection {
  readonly values: bigint[] = [];
  readonly #positions = new Map<bigint, Set<number>>();
  readonly #taken: bigint[] = [];
  /** Where the last search for an absent value ended. */
  #rank = 0n;
  /** Where the last search for a fitting value ended. */
  #position = 0;

  get distinctCount(): number {
    return this.#positions.size;
  }

  findPosition(value: bigint): number | undefined {
    return this.#positions.get(value)?.values().next().value;
  }

  add(value: bigint): void {
    this.#positions.set(value, (this.#positions.get(value) ?? new Set<number>()).add(this.values.length));
    this.values.push(value);
  }

  /** The last value moves into its place. */
  removeAt(position: number): void {
    const value = this.values[position] as bigint;
    const last = this.values.pop() as bigint;
    this.#positions.get(value)?.delete(position);
    if (position < this.values.length) {
      this.values[position] = last;
      this.#positions.get(last)?.add(position).delete(this.values.length);
    }

    if (this.#positions.get(value)?.size === 0) this.#positions.delete(value);
    this.#taken.push(value);
  }

  /** The position `wanted` if its value fits, or else another whose value does. Null if there is none. */
  findFitting(wanted: number, fits: (value: bigint) => boolean): number | null {
    if (fits(this.values[wanted] as bigint)) return wanted;

    // Going on from the last find keeps the search short where few values fit.
    for (let tries = 0; tries < this.values.length; tries++) {
      const position = (this.#position + tries) % this.values.length;
      if (!fits(this.values[position] as bigint)) continue;
      this.#position = position;
      return position;
    }
    return null;
  }

  /** `wanted` if it is absent, or else another value of the spans that is. Null if there is none. */
  findAbsent(wanted: bigint, spans: Spans): bigint | null {
    // Values that were taken come first, as a search through a nearly full collection would be long.
    for (let value: bigint | undefined = wanted; value !== undefined; value = this.#taken.pop())
      if (!this.#positions.has(value) && holdsValue(spans, value)) return value;

    const count = countValues(spans);
    for (let tries = 0; tries <= this.#positions.size; tries++) {
      const value = findByRank(spans, this.#rank++ % count);
      if (!this.#positions.has(value)) return value;
    }
    return null;
  }
}
