import type { Execution } from '../model/execution.ts';
import { eachConcurrently } from './concurrently.ts';
import type { InteractiveExecution, Launcher, Slot } from './launcher.ts';
import { namingOwnFiles } from './own-names.ts';
import { Turns } from './turns.ts';

const TINY_RUN_MS = 3;
const TINY_RUNS_TO_WIDEN = 32;

function* endlessly(): Generator<null> {
  for (;;) yield null;
}

/**
 * The job slots of a run. Between tiny programs a core waits for the harness much of the time, so a pool that may
 * widen uses twice its size for as long as every run is tiny.
 */
export class Pool {
  /** The launcher, with every slot that it makes taking turns with ours. Compilers run through it. */
  readonly launcher: Launcher;
  readonly #turns = new Turns();
  readonly #bareSlots = new WeakMap<Slot, Slot>();
  readonly #slotCount: number;
  #tinyRunCount = 0;
  readonly #free: Slot[];
  readonly #waiting: ((slot: Slot) => void)[] = [];

  constructor(
    launcher: Launcher,
    readonly size: number,
    mayWiden: boolean,
  ) {
    this.launcher = {
      ...launcher,
      createSlot: (): Slot => {
        const bare = namingOwnFiles(launcher.createSlot());
        const slot: Slot = {
          run: (request) => this.#turns.together(async () => this.#noteRun(await bare.run(request))),
          runInteractive: (request) => this.#turns.together(() => bare.runInteractive(request)),
        };
        this.#bareSlots.set(slot, bare);
        return slot;
      },
    };
    this.#slotCount = mayWiden ? 2 * size : size;
    this.#free = Array.from({ length: this.#slotCount }, () => this.launcher.createSlot());
  }

  #noteRun(execution: Execution): Execution {
    this.#tinyRunCount = (execution.cpuMs ?? TINY_RUN_MS) < TINY_RUN_MS ? this.#tinyRunCount + 1 : 0;
    return execution;
  }

  #hasRoom(): boolean {
    const usedCount = this.#slotCount - this.#free.length;
    return usedCount < (this.#tinyRunCount >= TINY_RUNS_TO_WIDEN ? this.#slotCount : this.size);
  }

  /** Waits for a free slot. A task that holds one must not ask for another. */
  async use<Result>(task: (slot: Slot) => Promise<Result>): Promise<Result> {
    const slot = await new Promise<Slot>((resolve): void => {
      this.#waiting.push(resolve);
      this.#handOut();
    });
    try {
      return await task(slot);
    } finally {
      this.#free.push(slot);
      this.#handOut();
    }
  }

  #handOut(): void {
    while (this.#waiting.length > 0 && this.#hasRoom()) this.#waiting.shift()?.(this.#free.pop() as Slot);
  }

  /** Starts the items in order, on all slots. An item is taken only once there is a slot for it. */
  each<Item>(
    items: Iterable<Item>,
    task: (item: Item, slot: Slot) => Promise<void>,
    shouldStop?: () => boolean,
  ): Promise<void> {
    const iterator = items[Symbol.iterator]();
    let isDone = false;
    const isOver = (): boolean => isDone || Boolean(shouldStop?.());
    const runNext = async (slot: Slot): Promise<void> => {
      if (isOver()) return;
      const next = iterator.next();
      isDone = Boolean(next.done);
      try {
        if (!next.done) await task(next.value, slot);
      } catch (error) {
        isDone = true;
        throw error;
      }
    };
    return eachConcurrently(endlessly(), this.#slotCount, () => this.use(runNext), isOver);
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

  wasCrowded(result: Execution | InteractiveExecution): boolean {
    return this.#turns.wasCrowded(result);
  }
}
