import { hashContent } from '../cache/hash.ts';
import type { Slot } from '../execution/launcher.ts';
import { ascending } from '../generator/random.ts';
import { SHAPES } from '../generator/search/shapes.ts';
import type { Solution } from '../judge/solution.ts';
import { keepInMemory } from '../model/content.ts';
import { type DrawnAttempt, drawShape } from './draw-attempt.ts';
import type { Examination, Examiner } from './examiner.ts';
import type { Failure } from './request.ts';

interface ShapeFailure {
  readonly index: number;
  readonly drawn: DrawnAttempt;
  readonly failure: Failure;
}

/** The largest input of each shape, for a search that has a reference. */
export class ShapeRound {
  readonly #examiner: Examiner;
  readonly #cleanHashes = new Set<string>();
  #budgetMs: number;
  /** The failure on the earliest shape. */
  caught: ShapeFailure | null = null;
  /** The first shape for which the reference had no answer to trust. */
  #unansweredIndex: number | null = null;

  constructor(examiner: Examiner, budgetMs: number) {
    this.#examiner = examiner;
    this.#budgetMs = budgetMs;
  }

  get hasUnanswered(): boolean {
    return this.#unansweredIndex !== null;
  }

  /** Judges the shapes against the reference, until it fails on one. */
  async runAnswered(solutions: readonly Solution[]): Promise<void> {
    const examiner = this.#examiner;
    const startMs = performance.now();
    await this.#run(
      async (slot, drawn, index) => {
        const examination = await examiner.confirm(slot, await examiner.examine(slot, drawn, solutions));
        // An input that the reference refuses is not a valid one.
        if (examination.kind === 'fault' && examination.cause !== 'refused')
          this.#unansweredIndex = Math.min(index, this.#unansweredIndex ?? index);
        return examination;
      },
      () => this.hasUnanswered,
    );

    // Waiting for the reference must not leave the remaining shapes with no time at all.
    this.#budgetMs -= Math.min(performance.now() - startMs, this.#budgetMs / 2);

    // On a single slot, no later shape would have met the reference.
    if (this.caught !== null && this.caught.index > (this.#unansweredIndex ?? this.caught.index))
      this.caught = null;
  }

  /** Runs the remaining shapes with no answer. Gives how many different inputs showed no fault. */
  async runUnanswered(solution: Solution): Promise<number> {
    // Other slots may have gone ahead of the reference's failure, and the result must not depend on how far.
    this.#cleanHashes.clear();
    await this.#run(
      (slot, drawn) => this.#examiner.examineUnanswered(slot, drawn, solution),
      () => false,
    );
    return this.#cleanHashes.size;
  }

  async #run(
    examine: (slot: Slot, drawn: DrawnAttempt, index: number) => Promise<Examination>,
    shouldStop: () => boolean,
  ): Promise<void> {
    const examiner = this.#examiner;
    const { judge, request } = examiner;
    const deadlineMs = performance.now() + this.#budgetMs;

    const tryShape = async (index: number, slot: Slot): Promise<void> => {
      judge.signal.throwIfAborted();
      // A generator need not work at sizes that its reference was never meant for.
      const drawn = await drawShape(examiner, slot, index);
      if (drawn.kind === 'fault') return;
      const hash = hashContent(drawn.input);
      if (this.#cleanHashes.has(hash)) return;
      const validated = await examiner.validate(slot, drawn, drawn.recipe.kind === 'description');
      if (validated.kind !== 'valid') return;

      const examination = await examine(slot, drawn, index);
      if (examination.kind === 'passed') this.#cleanHashes.add(hash);
      if (examination.kind !== 'failed' || index > (this.caught?.index ?? index)) return;
      this.caught = {
        index,
        drawn: { ...drawn, input: keepInMemory(drawn.input) },
        failure: examination.failure,
      };
    };

    const indexes = ascending(SHAPES.length * request.inputSources.length);
    await judge.machine.pool.each(
      indexes.slice(this.#unansweredIndex ?? 0),
      tryShape,
      () => this.caught !== null || shouldStop() || performance.now() > deadlineMs,
    );
  }
}
