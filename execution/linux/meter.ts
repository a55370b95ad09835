import type { EnforcedLimit } from '../../model/execution.ts';
import { type Limits, PROCESS_LIMIT } from '../../model/limits.ts';
import { findPassedLimit } from '../supervision/passed-limit.ts';
import type { Reaped } from '../unix/reap.ts';
import { type ProcessSample, proportionalBytes, walkProcesses } from './procfs.ts';

const THREAD_LIMIT = 16 * PROCESS_LIMIT;
// Measuring shared memory walks page tables, which is slow. It may take at most this share of the time.
const SHARING_TIME_SHARE = 0.1;

/** Adds up the time and memory of one run, over all its threads and processes. */
export class Meter {
  #reapedCpuMs = 0;
  #sampledCpuMs = 0;
  #peakBytes = 0;
  #lastSharedBytes = 0;
  #nextSharingAtMs = 0;

  /** `wait4` misses a child that its parent never waited for, so the sampled time counts where it is greater. */
  get cpuMs(): number {
    return Math.max(this.#reapedCpuMs, this.#sampledCpuMs);
  }

  get peakBytes(): number {
    return this.#peakBytes;
  }

  add({ cpuMs, peakBytes }: Reaped): void {
    this.#reapedCpuMs += cpuMs;
    this.#peakBytes = Math.max(this.#peakBytes, peakBytes);
  }

  /** Measures the live processes. Gives the limit that they have passed, if any. */
  sample(roots: readonly number[], limits: Pick<Limits, 'cpuMs' | 'memoryBytes'>): EnforcedLimit | null {
    const samples: ProcessSample[] = [];
    walkProcesses(roots, (sample): boolean => samples.push(sample) <= PROCESS_LIMIT);
    const sum = (pickFigure: (sample: ProcessSample) => number): number =>
      samples.reduce((total, sample) => total + pickFigure(sample), 0);
    if (samples.length > PROCESS_LIMIT || sum((sample) => sample.threadCount) > THREAD_LIMIT)
      return 'processes';

    this.#sampledCpuMs = Math.max(this.#sampledCpuMs, this.#reapedCpuMs + sum((sample) => sample.cpuMs));
    this.#peakBytes = Math.max(this.#peakBytes, ...samples.map((sample) => sample.residentBytes));

    // A plain sum counts shared pages many times, so they are measured only when that sum passes the peak.
    const startMs = performance.now();
    if (sum((sample) => sample.residentBytes) <= this.#peakBytes) this.#lastSharedBytes = 0;
    else if (startMs >= this.#nextSharingAtMs) {
      // Between vfork and exec a child shows its parent's pages as its own. So a total counts only if two samples in
      // a row reach it.
      const sharedBytes = sum(proportionalBytes);
      this.#peakBytes = Math.max(this.#peakBytes, Math.min(sharedBytes, this.#lastSharedBytes));
      this.#lastSharedBytes = sharedBytes;
      this.#nextSharingAtMs = startMs + (performance.now() - startMs) / SHARING_TIME_SHARE;
    }

    return findPassedLimit(this, limits);
  }
}
