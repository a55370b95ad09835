/** Lets programs run together, or one of them with the machine to itself. */
export class Turns {
  readonly #crowded = new WeakSet<object>();
  #runningCount = 0;
  #startCount = 0;
  #onIdle: (() => void) | null = null;
  #aloneUntil: Promise<void> | null = null;

  async together<Result extends object>(run: () => Promise<Result>): Promise<Result> {
    while (this.#aloneUntil !== null) await this.#aloneUntil;
    const startedAlone = this.#runningCount++ === 0;
    const startNumber = ++this.#startCount;
    try {
      const result = await run();
      if (!startedAlone || this.#startCount !== startNumber) this.#crowded.add(result);
      return result;
    } finally {
      if (--this.#runningCount === 0) this.#onIdle?.();
    }
  }

  async alone<Result>(run: () => Promise<Result>): Promise<Result> {
    while (this.#aloneUntil !== null) await this.#aloneUntil;
    let endTurn = (): void => undefined;
    this.#aloneUntil = new Promise((resolve): void => {
      endTurn = resolve;
    });
    try {
      if (this.#runningCount > 0) {
        await new Promise<void>((resolve): void => {
          this.#onIdle = resolve;
        });
      }
      return await run();
    } finally {
      this.#onIdle = null;
      this.#aloneUntil = null;
      endTurn();
    }
  }

  /** Whether anything else ran while this result was being made. */
  wasCrowded(result: object): boolean {
    return this.#crowded.has(result);
  }
}
