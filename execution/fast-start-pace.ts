import type { Execution } from '../model/execution.ts';
import { type Limits, wallLimitMs } from '../model/limits.ts';
import type { FastStart, Resident } from '../model/program.ts';

/** Above this share of skipped start-up, one fast pass pays for several fast runs that must be made again. */
const CHEAP_RUN_START_UP_SHARE = 0.75;

/** A fast run that was stopped for taking too long to gain anything. It says nothing about the program. */
export function wasAbandoned({ warm, ending, cpuMs }: Execution, limits: Limits): boolean {
  return warm && ending.kind === 'stopped' && ending.limit === 'cpu' && (cpuMs ?? 0) < limits.cpuMs;
}

/**
 * Hands out one program's resident while that pays. A fast run that fails or is slow must be made again, and such
 * runs come in streaks, so those that follow one start plainly at once, unless a failure wastes next to nothing.
 */
export class FastStartPace {
  #resident: Promise<Resident | null> | undefined;
  #preparation: { readonly startMs: number; endMs?: number } | undefined;
  #plainRunsAhead = 0;
  #wasLastFastRunCheap = false;

  constructor(readonly offer: FastStart) {}

  /** How long runs have waited so far for the resident to be built. The first JVM on a machine takes seconds. */
  get preparingMs(): number {
    const preparation = this.#preparation;
    return preparation === undefined ? 0 : (preparation.endMs ?? performance.now()) - preparation.startMs;
  }

  async #prepare(): Promise<Resident | null> {
    this.#preparation = { startMs: performance.now() };
    try {
      return await this.offer.prepare();
    } finally {
      this.#preparation.endMs = performance.now();
    }
  }

  /** For the next run. Undefined if it is to start plainly. */
  async takeResident(): Promise<Resident | undefined> {
    if (this.#plainRunsAhead > 0) {
      this.#plainRunsAhead--;
      return undefined;
    }
    this.#resident ??= this.#prepare();
    return (await this.#resident) ?? undefined;
  }

  isFarBelow({ ending, cpuMs, wallMs, peakBytes }: Execution, limits: Limits): boolean {
    const { limitShare } = this.offer;
    return (
      ending.kind !== 'stopped' &&
      (cpuMs ?? wallMs) <= limitShare * limits.cpuMs &&
      wallMs <= limitShare * wallLimitMs(limits) &&
      (peakBytes ?? 0) <= limitShare * limits.memoryBytes
    );
  }

  /** Takes note of a run, fast or plain. */
  note(execution: Execution, limits: Limits, hasFailed: boolean): void {
    const { warm, skippedMs = 0, cpuMs, wallMs } = execution;
    if (warm) this.#wasLastFastRunCheap = skippedMs > CHEAP_RUN_START_UP_SHARE * (cpuMs ?? wallMs);

    const isCostlyFailure = hasFailed && !this.#wasLastFastRunCheap;
    const count = this.isFarBelow(execution, limits) ? Number(isCostlyFailure) : this.offer.leastCases;
    this.#plainRunsAhead = Math.max(this.#plainRunsAhead, count);
  }
}
