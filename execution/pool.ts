import pLimit, { type LimitFunction } from 'p-limit';
import type { Execution } from '../model/execution.ts';
import { eachConcurrently } from './concurrently.ts';
import type { InteractiveExecution, Launcher, Slot } from './launcher.ts';
import { OptimizerBrake } from './optimizer-brake.ts';
import { namingOwnFiles } from './own-names.ts';
import { Turns } from './turns.ts';

const TINY_RUN_MS = 3;
const TINY_RUNS_TO_WIDEN = 32;

function isTiny({ cpuMs }: Execution): boolean {
  return cpuMs !== null && cpuMs < TINY_RUN_MS;
}

/**
 * The slots that all the work of a process shares. They are handed out first come, first served, and `each` queues
 * again after an item if others wait, so problems that are judged at once take turns.
 *
 * Between tiny programs a core spends much of its time waiting for the harness. So a pool that may widen uses twice
 * its size after many tiny runs in a row, and narrows again when a longer run ends.
 */
export class Pool {
  /** The launcher, whose new slots also wait while a program runs alone. Compilers run through it. */
  readonly launcher: Launcher;
  readonly #turns = new Turns();
  readonly #brake = new OptimizerBrake();
  /** For each slot that was handed out, the launcher's own slot, which does not wait for a turn. */
  readonly #bareSlots = new WeakMap<Slot, Slot>();
  readonly #slotCount: number;
  readonly #freeSlots: Slot[];
  readonly #limit: LimitFunction;
  #tinyRunCount = 0;

  constructor(
    launcher: Launcher,
    readonly size: number,
    mayWiden: boolean,
  ) {
    this.launcher = {
      ...launcher,
      createSlot: (): Slot => this.#wrapSlot(namingOwnFiles(launcher.createSlot())),
      close: (): Promise<void> => {
        this.#brake.set(false);
        return launcher.close();
      },
    };
    this.#slotCount = mayWiden ? 2 * size : size;
    this.#freeSlots = Array.from({ length: this.#slotCount }, () => this.launcher.createSlot());
    this.#limit = pLimit(size);
  }

  #wrapSlot(bare: Slot): Slot {
    const slot: Slot = {
      run: async (request): Promise<Execution> => {
        const execution = await this.#turns.together(() => bare.run(request));
        this.#adjustWidth(isTiny(execution));
        return execution;
      },
      runInteractive: async (request): Promise<InteractiveExecution> => {
        const result = await this.#turns.together(() => bare.runInteractive(request));
        // An interactive run has two programs already, so it can narrow the pool but never widens it.
        if (!isTiny(result.solution) || !isTiny(result.interactor)) this.#adjustWidth(false);
        return result;
      },
    };

    this.#bareSlots.set(slot, bare);
    return slot;
  }

  #adjustWidth(wasTiny: boolean): void {
    this.#tinyRunCount = wasTiny ? this.#tinyRunCount + 1 : 0;

    const areAllTiny = this.#tinyRunCount >= TINY_RUNS_TO_WIDEN;
    this.#brake.set(areAllTiny);
    const width = areAllTiny ? this.#slotCount : this.size;
    if (width !== this.#limit.concurrency) this.#limit.concurrency = width;
  }

  /** Waits for a free slot. A task that holds one must not ask for another, or the pool can deadlock. */
  use<Result>(task: (slot: Slot) => Promise<Result>): Promise<Result> {
    return this.#limit(async (): Promise<Result> => {
      // The slot that was used last is the likeliest to have the program set up.
      const slot = this.#freeSlots.pop() as Slot;
      try {
        return await task(slot);
      } finally {
        this.#freeSlots.push(slot);
      }
    });
  }

  /**
   * Runs `task` on the items in order, on all slots. An item is taken only once there is a slot for it, and then it
   * always runs. After a throw no more start, and the first error is thrown once those under way have ended.
   */
  each<Item>(
    items: Iterable<Item>,
    task: (item: Item, slot: Slot) => Promise<void>,
    shouldStop?: () => boolean,
  ): Promise<void> {
    const iterator = items[Symbol.iterator]();
    let isDone = false;
    const isOver = (): boolean => isDone || Boolean(shouldStop?.());

    const runNext = async (slot: Slot): Promise<void> => {
      try {
        if (isOver()) return;
        const next = iterator.next();
        if (next.done) isDone = true;
        else await task(next.value, slot);
      } catch (error) {
        isDone = true;
        throw error;
      }
    };

    // Queueing costs much beside a tiny case, so a slot is kept for as long as nothing else could want it.
    const runWhileUnwanted = async (slot: Slot): Promise<void> => {
      const limit = this.#limit;
      do await runNext(slot);
      while (!isOver() && limit.pendingCount === 0 && limit.activeCount <= limit.concurrency);
    };

    // One loop for each slot. Mapping over the items instead would keep a result for each of a million attempts.
    return eachConcurrently(Array(this.#slotCount).keys(), this.#slotCount, async (): Promise<void> => {
      while (!isOver()) await this.use(runWhileUnwanted);
    });
  }

  /** Like `each`, and gives the tasks' results in the order of the items. */
  async map<Item, Result>(
    items: readonly Item[],
    task: (item: Item, slot: Slot) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    await this.each(items.entries(), async ([index, item], slot): Promise<void> => {
      results[index] = await task(item, slot);
    });
    return results;
  }

  /** The same slot, whose runs now wait until nothing else is running. */
  alone(slot: Slot): Slot {
    const bare = this.#bareSlots.get(slot);
    if (bare === undefined) return slot;

    return {
      run: (request) => this.#turns.alone(() => bare.run(request)),
      runInteractive: (request) => this.#turns.alone(() => bare.runInteractive(request)),
    };
  }

  /** Whether another program ran at the same time as the one that gave this result. */
  wasCrowded(result: Execution | InteractiveExecution): boolean {
    return this.#turns.wasCrowded(result);
  }
}
