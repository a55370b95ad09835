import { LauncherClosedError } from '../launcher.ts';
import type { Children } from './children.ts';
import type { Confinement } from './confinement.ts';
import type { Watchdog } from './watchdog.ts';

export const SAMPLE_INTERVAL_MS = 10;

/** Something that waits on a process. */
export interface Waiter {
  /** Called when any child of the harness has ended, which may not be the one that it waits for. */
  onChildEnded(): void;
  onTick(nowMs: number): void;
  onFault(error: unknown): void;
}

/** Wakes the waiters of all slots, from one signal handler and one timer. */
export class Waiters {
  readonly #waiters = new Set<Waiter>();
  readonly #timer = setInterval(
    (): void => this.#wake((waiter) => waiter.onTick(performance.now())),
    SAMPLE_INTERVAL_MS,
  ).unref();
  readonly #onSignal = (): void => this.#wake((waiter) => waiter.onChildEnded());
  #isClosed = false;

  constructor() {
    process.on('SIGCHLD', this.#onSignal);
  }

  #wake(call: (waiter: Waiter) => void): void {
    for (const waiter of this.#waiters) {
      try {
        call(waiter);
      } catch (error) {
        this.delete(waiter);
        waiter.onFault(error);
      }
    }
  }

  assertOpen(): void {
    if (this.#isClosed) throw new LauncherClosedError();
  }

  add(waiter: Waiter): void {
    this.assertOpen();
    if (this.#waiters.size === 0) this.#timer.ref();
    this.#waiters.add(waiter);
  }

  delete(waiter: Waiter): void {
    this.#waiters.delete(waiter);
    if (this.#waiters.size === 0) this.#timer.unref();
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    process.off('SIGCHLD', this.#onSignal);
    this.#wake((): void => this.assertOpen());
  }
}

/** What the slots of one launcher share. */
export interface Host {
  readonly workFolder: string;
  readonly children: Children;
  readonly watchdog: Watchdog;
  readonly waiters: Waiters;
  readonly confinement: Confinement | null;
  /** Whether programs are kept from the user's environment variables. */
  readonly filtersEnvironment: boolean;
}
