/** A longer gap between two checks of a program means that the harness was paused, as by Ctrl-Z. */
export const LONGEST_TICK_MS = 250;

/**
 * Measures how long a program has run, leaving out pauses of the harness. A paused harness reads no stderr, so the
 * program may have been blocked through no fault of its own.
 */
export class Stopwatch {
  readonly startMs = performance.now();
  #lastTickMs = this.startMs;
  #watchedMs = 0;

  /** `pauseChargeMs` is what a pause of any length counts for. */
  constructor(private readonly pauseChargeMs: number) {}

  /** Call it at every check of the program. Gives the time so far, in milliseconds. */
  tick(nowMs: number): number {
    const gapMs = nowMs - this.#lastTickMs;
    this.#lastTickMs = nowMs;

    this.#watchedMs += gapMs > LONGEST_TICK_MS ? this.pauseChargeMs : gapMs;
    return this.#watchedMs;
  }
}
