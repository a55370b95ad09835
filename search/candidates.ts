import type { Slot } from '../execution/launcher.ts';
import type { AttemptOptions } from '../judge/attempt.ts';
import { contentSizeBytes, readContent, textContent } from '../model/content.ts';
import { type Examination, type Examiner, isSlowReference } from './examiner.ts';
import type { Failure, GroupInput } from './request.ts';

/** After the reference runs out of time, it is not asked again until the input is this much smaller. */
const RETRY_FACTOR = 8;

/** Tells whether a smaller input fails as the original did. */
export class Candidates {
  readonly #examiner: Examiner;
  readonly #slot: Slot;
  readonly #original: Failure;
  #slowBytes = Number.POSITIVE_INFINITY;
  /** How often a candidate runs before it is taken to pass. */
  repeats = 1;
  runs = 0;

  constructor(examiner: Examiner, slot: Slot, original: Failure) {
    this.#examiner = examiner;
    this.#slot = slot;
    this.#original = original;
    if (original.answer === null) this.#slowBytes = original.input.length;
  }

  #sameFailure(examination: Examination): Failure | null {
    const { verdict, against } = this.#original;
    const isSame =
      examination.kind === 'failed' &&
      examination.failure.verdict === verdict &&
      examination.failure.against === against;
    return isSame ? examination.failure : null;
  }

  /** A crash or an exceeded limit shows without the reference, which may be far too slow for a large input. */
  async #run(subject: GroupInput, options?: AttemptOptions): Promise<Failure | null> {
    const { solution, verdict, against, answer } = this.#original;
    const needsAnswer = (verdict === 'WA' && answer !== null) || against !== null;
    return this.#sameFailure(
      needsAnswer
        ? await this.#examiner.examine(this.#slot, subject, [solution], { tentative: options?.tentative })
        : await this.#examiner.examineUnanswered(this.#slot, subject, solution, options),
    );
  }

  /** Null where the reference breaks on the input, which then proves nothing about the solution. */
  async #withAnswer(failure: Failure, subject: GroupInput): Promise<Failure | null> {
    if (this.#examiner.request.lacksReference) return failure;
    const sizeBytes = contentSizeBytes(subject.input);
    if (failure.answer !== null || sizeBytes * RETRY_FACTOR > this.#slowBytes) return failure;
    const solved = await this.#examiner.solve(this.#slot, subject);
    if (solved.kind === 'solved') return { ...failure, answer: readContent(solved.answer) };
    // Where the original had no answer either, the reference may still be failing for the input's size.
    if (!isSlowReference(solved) && this.#original.answer !== null) return null;
    this.#slowBytes = sizeBytes;
    return failure;
  }

  async findFailure(text: string, isDescribed: boolean, options?: AttemptOptions): Promise<Failure | null> {
    const subject = { input: textContent(text), group: this.#original.group };
    const validated = await this.#examiner.validateWithGuarantees(this.#slot, subject, isDescribed, true);
    if (validated.kind !== 'valid') return null;

    for (let repeat = 0; repeat < this.repeats; repeat++) {
      this.runs++;
      const failure = await this.#run(subject, options);
      if (failure !== null) return this.#withAnswer(failure, subject);
    }
    return null;
  }
}
