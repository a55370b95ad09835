import { UserError } from '../model/error.ts';
import { formatCount } from '../model/units.ts';

/** The attempts of a search whose input came from a guessed description, and was turned away. */
export class InvalidDraws {
  #attempts: number[] = [];
  #lastMessage = '';

  get count(): number {
    return this.#attempts.length;
  }

  note(attempt: number, message: string): void {
    this.#attempts.push(attempt);
    this.#lastMessage = message;
  }

  /** Attempts run side by side, so some may be noted that come after the one at which the search stops. */
  forgetAfter(last: number): void {
    this.#attempts = this.#attempts.filter((attempt) => attempt <= last);
  }

  listNotices(): string[] {
    return this.count === 0
      ? []
      : [`The search dropped ${formatCount(this.count, 'invalid input')}. ${this.#lastMessage}`];
  }

  /** The error for a search that drew nothing else. */
  refuse(description: string | null): UserError {
    return new UserError(
      `No input from the guessed description was valid, in ${formatCount(this.count, 'draw')}. ${this.#lastMessage}`,
      `Correct the description, and give it with --input:\n${description ?? ''}`,
    );
  }
}
