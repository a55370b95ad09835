import { hash } from 'node:crypto';
import { MINUS, NINE, POINT, ZERO } from '../ascii.ts';

export interface Candidate {
  readonly text: string;
}

export interface ShrinkJudge {
  /** Whether the input is valid and still fails in the same way. */
  readonly fails: (text: string) => Promise<boolean>;
  /** Asked before each candidate. */
  readonly shouldStop: () => boolean;
}

const STOPPED = new Error('Shrinking was told to stop.');

/** Measures the bulk of an input: its length, with each number counted as one character. */
export function measureBulk(text: string): number {
  let bulk = 0;
  let isInNumber = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isDigit = code >= ZERO && code <= NINE;
    // A point or a minus is part of a number if a digit follows it.
    const isPart: boolean =
      isDigit || ((code === MINUS || code === POINT) && /\d/.test(text.charAt(index + 1)));
    if (!(isPart && isInNumber)) bulk++;
    isInNumber = isPart;
  }
  return bulk;
}

/**
 * Keeps the best failing input so far, and tests candidates against it. It never judges the same text twice.
 */
export class Progress<Best extends Candidate> {
  readonly #judge: ShrinkJudge;
  readonly #isSimpler: (candidate: Best, best: Best) => boolean;
  readonly #verdicts = new Map<string, boolean>();
  best: Best;
  bulk: number;
  runs = 0;

  /** `isSimpler` decides between inputs of the same bulk. */
  constructor(start: Best, judge: ShrinkJudge, isSimpler: (candidate: Best, best: Best) => boolean) {
    this.best = start;
    this.bulk = measureBulk(start.text);
    this.#judge = judge;
    this.#isSimpler = isSimpler;
  }

  /** Makes the candidate the best if it is smaller or simpler and still fails. Returns whether it did. */
  async offer(candidate: Best | null): Promise<boolean> {
    if (this.#judge.shouldStop()) throw STOPPED;
    if (candidate === null) return false;

    const bulk = measureBulk(candidate.text);
    if (bulk > this.bulk || (bulk === this.bulk && !this.#isSimpler(candidate, this.best))) return false;
    if (candidate.text !== this.best.text && !(await this.#fails(candidate.text))) return false;

    this.best = candidate;
    this.bulk = bulk;
    return true;
  }

  async #fails(text: string): Promise<boolean> {
    const key = hash('sha1', text, 'base64');
    const known = this.#verdicts.get(key);
    if (known !== undefined) return known;

    this.runs++;
    const fails = await this.#judge.fails(text);
    this.#verdicts.set(key, fails);
    return fails;
  }

  /** Runs the passes until they end or the judge says to stop, and returns the best input. */
  async run(passes: () => Promise<void>): Promise<string> {
    try {
      await passes();
    } catch (error) {
      if (error !== STOPPED) throw error;
    }
    return this.best.text;
  }
}

export interface ChunkSweep {
  /** The current number of items. It is asked again after every change. */
  readonly length: () => number;
  /** The most items that one change may take. */
  readonly largest: number;
  /** Stop once chunks would be smaller than this share of the length. */
  readonly finestShare?: number;
  readonly stopsAtSuccess?: boolean;
  /** After this many failures in a row, it moves on to smaller chunks. */
  readonly patience: number;
  readonly change: (start: number, count: number) => Promise<boolean>;
}

/**
 * Tries a change on ever smaller chunks. It goes from the last chunk to the first, so that a deletion does
 * not shift the items that are still to be tried.
 */
export async function sweepChunks({
  length,
  largest,
  finestShare = 0,
  stopsAtSuccess,
  patience,
  change,
}: ChunkSweep): Promise<void> {
  const halved = (count: number): number => Math.min(Math.ceil(count / 2), count - 1, length());
  for (let count = largest; count >= Math.max(1, Math.floor(finestShare * length())); count = halved(count)) {
    let failures = 0;
    for (let end = length(); end > 0 && failures < patience; end = Math.min(end - count, length())) {
      const start = Math.max(0, end - count);
      failures = (await change(start, end - start)) ? 0 : failures + 1;
      if (failures === 0 && stopsAtSuccess) return;
    }
  }
}

/** Searches for a low distance, below `distance`, that `accepts` agrees to. */
export async function lowerDistance(
  distance: bigint,
  accepts: (distance: bigint) => Promise<boolean>,
): Promise<void> {
  for (let small = 0n; small < distance && small < 3n; small++) if (await accepts(small)) return;

  // Most values are already as low as they can be, so make three quick tries before a full search.
  if (distance <= 3n) return;
  let taken = distance;
  for (const lower of [distance / 2n, distance - 1n, distance - 2n]) {
    if (taken === distance && (await accepts(lower))) taken = lower;
  }
  if (taken === distance) return;

  // Bisect: first on the number of bits, and then on the value.
  for (let refused = 2n; taken - refused > 1n; ) {
    const bits = BigInt(taken.toString(2).length - refused.toString(2).length);
    const middle = bits >= 2n ? refused << (bits / 2n) : (refused + taken) / 2n;
    if (await accepts(middle)) taken = middle;
    else refused = middle;
  }
}
