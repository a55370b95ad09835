import { namingOwnFiles } from '../execution/build/own-names.ts';
import type { JoinedExecution, Launcher, Slot } from '../execution/launcher.ts';
import type { Execution } from '../model/execution.ts';
import { Turns } from './turns.ts';

/** The job slots of a run. */
export class Pool {
  /** The launcher, with every slot that it makes taking turns with ours. Compilers run through it. */
  readonly launcher: Launcher;
  readonly #turns = new Turns();
  readonly #bareSlots = new WeakMap<Slot, Slot>();
  readonly #free: Slot[];
  readonly #waiting: ((slot: Slot) => void)[] = [];

  constructor(
    launcher: Launcher,
    readonly size: number,
  ) {
    this.launcher = {
      ...launcher,
      createSlot: (): Slot => {
        const bare = namingOwnFiles(launcher.createSlot());
        const slot: Slot = {
          run: (request) => this.#turns.together(() => bare.run(request)),
          runJoined: (request) => this.#turns.together(() => bare.runJoined(request)),
        };
        this.#bareSlots.set(slot, bare);
        return slot;
      },
    };
    this.#free = Array.from({ length: size }, () => this.launcher.createSlot());
  }

  /** Waits for a free slot. A task that holds one must not ask for another. */
  async use<Result>(task: (slot: Slot) => Promise<Result>): Promise<Result> {
    const slot =
      this.#free.pop() ?? (await new Promise<Slot>((resolve): unknown => this.#waiting.push(resolve)));
    try {
      return await task(slot);
    } finally {
      const next = this.#waiting.shift();
      if (next === undefined) this.#free.push(slot);
      else next(slot);
    }
  }

  /** Starts the items in order, on all slots. */
  each<Item>(
    items: Iterable<Item>,
    task: (item: Item, slot: Slot) => Promise<void>,
    shouldStop?: () => boolean,
  ): Promise<void> {
    const run = (item: Item): Promise<void> =>
      this.use(async (slot) => (shouldStop?.() ? undefined : task(item, slot)));
    return eachConcurrently(items, this.size, run, shouldStop);
  }

  /** The same slot, whose runs now wait until nothing else is running. */
  alone(slot: Slot): Slot {
    const bare = this.#bareSlots.get(slot);
    if (bare === undefined) return slot;
    return {
      run: (request) => this.#turns.alone(() => bare.run(request)),
      runJoined: (request) => this.#turns.alone(() => bare.runJoined(request)),
    };
  }

  wasCrowded(result: Execution | JoinedExecution): boolean {
    return this.#turns.wasCrowded(result);
  }
}

/** Starts the items in order, `width` at a time. After a throw no more start, and those under way are awaited. */
export async function eachConcurrently<Item>(
  items: Iterable<Item>,
  width: number,
  task: (item: Item) => Promise<void>,
  shouldStop?: () => boolean,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    try {
      while (errors.length === 0 && !shouldStop?.()) {
        const next = iterator.next();
        if (next.done) return;
        await task(next.value);
      }
    } catch (error) {
      errors.push(error);
    }
  };
  await Promise.all(Array.from({ length: width }, work));
  if (errors.length > 0) throw errors[0];
}
