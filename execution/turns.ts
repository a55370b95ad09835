import pLimit from 'p-limit';

/**
 * Lets programs run together, or one of them with the machine to itself. All runs start in the order in which they
 * asked, so neither kind can keep the other waiting for ever.
 */
export class Turns {
  /** An ordinary run holds this only while it starts. One that runs alone holds it until it has ended. */
  readonly #entrance = pLimit(1);
  readonly #running = new Set<Promise<unknown>>();
  readonly #crowded = new WeakSet<object>();
  #startCount = 0;

  together<Result extends object>(run: () => Promise<Result>): Promise<Result> {
    if (this.#entrance.activeCount === 0) return this.#track(run);

    return new Promise((resolve, reject): void => {
      void this.#entrance((): void => void this.#track(run).then(resolve, reject));
    });
  }

  async #track<Result extends object>(run: () => Promise<Result>): Promise<Result> {
    const startedAmongOthers = this.#running.size > 0;
    const startNumber = ++this.#startCount;
    const running = run();
    this.#running.add(running);

    try {
      const result = await running;
      if (startedAmongOthers || this.#startCount !== startNumber) this.#crowded.add(result);
      return result;
    } finally {
      this.#running.delete(running);
    }
  }

  alone<Result>(run: () => Promise<Result>): Promise<Result> {
    return this.#entrance(async (): Promise<Result> => {
      await Promise.allSettled(this.#running);
      return run();
    });
  }

  /** Whether another program ran at the same time as the one that gave this result. */
  wasCrowded(result: object): boolean {
    return this.#crowded.has(result);
  }
}
