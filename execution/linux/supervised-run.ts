import type { Ending, EnforcedLimit } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/limits.ts';
import { LONGEST_TICK_MS } from '../bounds.ts';
import type { RunRequest } from '../launcher.ts';
import { killTrees, reap } from './children.ts';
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
  readonly peakBytes: number;
}

/** Follows one program from the gate to the death of all that it started, and holds it to its limits. */
export class SupervisedRun implements Waiter {
  /** Null if the program never started, because its forker was broken. */
  readonly figures: Promise<RunFigures | null>;
  readonly #meter = new Meter();
  readonly #startMs = performance.now();
  #resolve: (figures: RunFigures | null) => void = (): void => undefined;
  onFault: (error: unknown) => void = (): void => undefined;
  #stoppedAt: EnforcedLimit | null = null;
  #lastTickMs = this.#startMs;
  /** Elapsed time, less the harness's own pauses, in which a program may be stuck on its stderr. */
  #watchedMs = 0;
  #runQueueMs = 0;
  #hasBackstop = false;
  #hasEnded = false;

  constructor(
    private readonly host: Host,
    private readonly forker: Forker,
    private readonly request: RunRequest,
    private readonly hasWrittenTooMuch: (nowMs: number) => boolean,
  ) {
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
    const wallMs = performance.now() - this.#startMs;
    this.host.children.known.delete(pid);
    this.#meter.add(reaped);
    for (const stray of this.host.children.endStrays(forker.marker)) this.#meter.add(stray);
    const hitBackstop =
      reaped.ending.kind === 'signalled' && reaped.ending.signal === 'SIGXCPU' && this.#hasBackstop;
    const limit = this.#stoppedAt ?? (hitBackstop ? 'cpu' : null);
    this.#end({
      ending: limit === null ? reaped.ending : { kind: 'stopped', limit },
      cpuMs: this.#meter.cpuMs + forker.startUpCpuMs,
      wallMs: wallMs + forker.startUpCpuMs,
      peakBytes: this.#meter.peakBytes + forker.startUpMemoryBytes(),
    });
  }

  onTick(nowMs: number): void {
    this.#watchedMs += Math.min(nowMs - this.#lastTickMs, LONGEST_TICK_MS);
    this.#lastTickMs = nowMs;
    if (this.#watchedMs < SAMPLE_INTERVAL_MS) return;
    this.onChildEnded();
    if (this.#hasEnded) return;
    const { pid } = this;
    if (pid !== null) {
      const limit = this.#stoppedAt ?? this.#limitPassed(pid, nowMs);
      if (limit !== null) this.stop(limit);
    } else if (this.forker.hasEnded() || this.#watchedMs > FORKER_PATIENCE_MS) this.#end(null);
  }

  #limitPassed(pid: number, nowMs: number): EnforcedLimit | null {
    const { limits, graceMs = 0 } = this.request;
    const cpuMs = limits.cpuMs + graceMs;
    // For when the harness cannot look, as after Ctrl-Z.
    if (!this.#hasBackstop) setResourceLimit(pid, 'cpuSeconds', Math.ceil(cpuMs / 1000) + 1);
    this.#hasBackstop = true;

    const roots = [pid];
    for (const stray of this.host.children.straysOf(this.forker.marker)) {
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
    const elapsedMs = this.#watchedMs + this.forker.startUpCpuMs;
    if (elapsedMs <= allowedMs) return null;
    // A thread that ends takes its figure with it.
    this.#runQueueMs = Math.max(this.#runQueueMs, runQueueMs(roots));
    return elapsedMs - this.#runQueueMs > allowedMs || elapsedMs > LONGEST_WALL_FACTOR * allowedMs
      ? 'wall'
      : null;
  }

  /** Kills it and all that it started, unless it has ended already. */
  stop(limit: EnforcedLimit): void {
    if (!this.#hasEnded) this.onChildEnded();
    const { pid } = this;
    if (this.#hasEnded || pid === null) return;
    this.#stoppedAt ??= limit;
    // One by one, we could not keep up with a program that forks for ever.
    if (limit === 'processes') this.forker.killGroup();
    killTrees([pid, ...this.host.children.straysOf(this.forker.marker)]);
  }
}
