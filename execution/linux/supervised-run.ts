import type { Ending, EnforcedLimit } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/limits.ts';
import type { RunRequest } from '../launcher.ts';
import { addGraceMs } from '../supervision/passed-limit.ts';
import { LONGEST_TICK_MS, Stopwatch } from '../supervision/stopwatch.ts';
import { reap } from '../unix/reap.ts';
import { killTrees } from './children.ts';
import type { Forker } from './forker.ts';
import { type Host, SAMPLE_INTERVAL_MS, type Waiter } from './host.ts';
import { Meter } from './meter.ts';
import { runQueueMs } from './procfs.ts';
import { setResourceLimit } from './resource-limits.ts';

/** How long a forker may take over one step before it is replaced. */
export const FORKER_PATIENCE_MS = 20_000;
// Waiting for a core is not held against a program, up to this multiple of its wall limit.
const LONGEST_WALL_FACTOR = 10;

export interface RunFigures {
  readonly ending: Ending;
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly peakBytes: number | null;
  readonly skippedMs?: number;
}

/** Follows one program until it and all that it started have ended, and enforces its limits. */
export class SupervisedRun implements Waiter {
  /** Null if the program never started, because its forker was broken. */
  readonly figures: Promise<RunFigures | null>;
  readonly #meter = new Meter();
  readonly #stopwatch = new Stopwatch(LONGEST_TICK_MS);
  readonly #pidBefore: number | undefined;
  #resolve: (figures: RunFigures | null) => void = (): void => undefined;
  onFault: (error: unknown) => void = (): void => undefined;
  #stoppedAt: EnforcedLimit | null = null;
  #runQueueMs = 0;
  #excusedMs = 0;
  #hasKernelCpuLimit = false;
  #hasEnded = false;

  constructor(
    private readonly host: Host,
    private readonly forker: Forker,
    private readonly request: RunRequest,
    private readonly hasWrittenTooMuch: (nowMs: number) => boolean,
  ) {
    this.#pidBefore = host.children.readNewestPid();
    host.waiters.add(this);
    this.figures = new Promise((resolve, reject): void => {
      this.#resolve = resolve;
      this.onFault = (error): void => {
        this.#hasEnded = true;
        reject(error);
      };
    });
  }

  /** Null until it has its streams open. */
  get pid(): number | null {
    return this.forker.startedPid();
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  #end(figures: RunFigures | null): void {
    this.#hasEnded = true;
    this.host.waiters.delete(this);
    this.#resolve(figures);
  }

  onChildEnded(): void {
    const { pid, forker } = this;
    const reaped = pid === null ? null : reap(pid, 'poll');
    if (pid === null || reaped === null) return;

    const wallMs = performance.now() - this.#stopwatch.startMs;
    const { children } = this.host;
    children.known.delete(pid);
    this.#meter.add(reaped);
    if (children.mayHaveStrays(forker.shell.marker, this.#pidBefore, wallMs))
      for (const stray of children.endStrays(forker.shell.marker)) this.#meter.add(stray);

    const hitKernelCpuLimit =
      reaped.ending.kind === 'signalled' && reaped.ending.signal === 'SIGXCPU' && this.#hasKernelCpuLimit;
    const limit = this.#stoppedAt ?? (hitKernelCpuLimit ? 'cpu' : null);
    this.#end({
      ending: limit === null ? reaped.ending : { kind: 'stopped', limit },
      cpuMs: this.#meter.cpuMs + forker.startUpCpuMs,
      wallMs: wallMs + forker.startUpCpuMs,
      peakBytes: this.#meter.peakBytes + forker.startUpMemoryBytes(),
      skippedMs: forker.startUpCpuMs,
    });
  }

  onTick(nowMs: number): void {
    const watchedMs = this.#stopwatch.tick(nowMs);
    if (watchedMs < SAMPLE_INTERVAL_MS) return;

    this.onChildEnded();
    if (this.#hasEnded) return;

    const { pid } = this;
    if (pid !== null) {
      const limit = this.#stoppedAt ?? this.#findExceededLimit(pid, nowMs, watchedMs);
      if (limit !== null) this.stop(limit);
    } else if (this.forker.shell.hasEnded() || watchedMs > FORKER_PATIENCE_MS) this.#end(null);
  }

  #findExceededLimit(pid: number, nowMs: number, watchedMs: number): EnforcedLimit | null {
    const { limits, resident } = this.request;
    const longestRunMs = this.forker.setup.kind.isWarm ? resident?.longestRunMs : undefined;
    const cpuMs = Math.min(addGraceMs(this.request), longestRunMs ?? Number.POSITIVE_INFINITY);

    // The kernel's own limit stops the program while the harness cannot check it, as after Ctrl-Z.
    if (!this.#hasKernelCpuLimit) setResourceLimit(pid, 'cpuSeconds', Math.ceil(cpuMs / 1000) + 1);
    this.#hasKernelCpuLimit = true;

    const roots = [pid];
    for (const stray of this.host.children.findStrays(this.forker.shell.marker)) {
      const reaped = reap(stray, 'poll');
      if (reaped === null) roots.push(stray);
      else this.#meter.add(reaped);
    }

    const limit = this.#meter.sample(roots, {
      cpuMs: cpuMs - this.forker.startUpCpuMs,
      memoryBytes: limits.memoryBytes,
    });
    if (limit !== null) return limit;
    if (this.hasWrittenTooMuch(nowMs)) return 'output';

    const allowedMs = wallLimitMs(limits);
    const elapsedMs = watchedMs + this.forker.startUpCpuMs - this.#excusedMs;
    if (elapsedMs <= allowedMs) return null;

    // The greatest total so far is kept, since the waiting time of a thread disappears when the thread ends.
    this.#runQueueMs = Math.max(this.#runQueueMs, runQueueMs(roots));
    return elapsedMs - this.#runQueueMs > allowedMs || elapsedMs > LONGEST_WALL_FACTOR * allowedMs
      ? 'wall'
      : null;
  }

  /** Does not count this much time towards its wall limit. */
  excuse(durationMs: number): void {
    this.#excusedMs += durationMs;
  }

  /** Does not count any of the time so far towards its wall limit. */
  restartWallClock(): void {
    this.#excusedMs = this.#stopwatch.tick(performance.now());
  }

  /** Kills it and all that it started, unless it has ended already. */
  stop(limit: EnforcedLimit): void {
    if (!this.#hasEnded) this.onChildEnded();
    const { pid } = this;
    if (this.#hasEnded || pid === null) return;

    this.#stoppedAt ??= limit;
    // The whole group is killed at once, since killing one by one cannot keep up with a program that forks for ever.
    if (limit === 'processes') this.forker.shell.killGroup();
    killTrees([pid, ...this.host.children.findStrays(this.forker.shell.marker)]);
  }
}
