import { join } from 'node:path';
import type { Slot } from '../../execution/launcher.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { ModuleHost } from './host.ts';
import type { DescriptionReply, DescriptionRequest } from './protocol.ts';

const WORKER_PATH = join(PACKAGE_FOLDER, 'dist', 'description-worker.cjs');
/** A smaller input takes less time to handle than to send. */
const SMALLEST_SENT_BYTES = 64 * 1024;
/** Starting a thread and warming it up costs about this much. */
const THREAD_COST_MS = 200;
/** Each takes memory, and more would only wait for the main thread, which stores every input. */
const MOST_THREADS = 4;
/** A small young heap is collected often, which frees the arrays of the last input before the next one's pile up. */
const RESOURCES = { maxYoungGenerationSizeMb: 3 };

interface Thread {
  readonly host: ModuleHost<DescriptionRequest, DescriptionReply>;
  callCount: number;
}

/**
 * Spreads the generation and validation of large inputs over the cores. The main thread does the work until that
 * has cost as much as a thread would, so a short run starts none. No setter's code runs in these threads.
 */
export class DescriptionThreads {
  readonly #threads: Thread[] = [];
  readonly #slots = new Set<Slot>();
  #spentHereMs = 0;
  #isStopped = false;

  constructor(private readonly threadCostMs: number = THREAD_COST_MS) {}

  /** `doHere` must give what a thread gives for the request. */
  async perform<Value>(
    slot: Slot,
    request: DescriptionRequest,
    sizeBytes: number,
    doHere: () => Value,
  ): Promise<Value> {
    if (sizeBytes < SMALLEST_SENT_BYTES) return doHere();

    this.#slots.add(slot);
    const thread =
      this.#spentHereMs < this.threadCostMs || this.#isStopped ? undefined : this.#chooseThread();
    if (thread !== undefined) {
      thread.callCount++;
      const reply = await thread.host.call(request, Number.POSITIVE_INFINITY);
      thread.callCount--;
      if (reply.kind === 'done') return reply.value as Value;
      // An error loses its class on the way from a thread. Doing the work again here throws it properly.
    }

    const startMs = performance.now();
    const value = doHere();
    this.#spentHereMs += performance.now() - startMs;
    return value;
  }

  stop(): void {
    this.#isStopped = true;
    for (const { host } of this.#threads) host.stop();
  }

  /** An idle thread, or else a new one, or else the least busy. Undefined if the main thread should do the work. */
  #chooseThread(): Thread | undefined {
    const [leastBusy] = this.#threads.toSorted((left, right) => left.callCount - right.callCount);
    if (leastBusy?.callCount === 0 || this.#threads.length === MOST_THREADS) return leastBusy;
    // The main thread is warm already, so it stands in for the last slot's thread.
    if (this.#threads.length === this.#slots.size - 1) return undefined;

    const thread: Thread = { host: new ModuleHost(WORKER_PATH, RESOURCES), callCount: 0 };
    this.#threads.push(thread);
    return thread;
  }
}
