import { type Content, readHeadText } from '../model/content.ts';

const READ_BYTES = 4096;

/** Whether the reference has printed anything in one job. */
export class AnswerRecord {
  #hasAnswered = false;
  #hasPrinted = false;

  note(answer: Content): void {
    this.#hasAnswered = true;
    this.#hasPrinted ||= readHeadText(answer, READ_BYTES).trim() !== '';
  }

  /** For answers that an earlier run saw. */
  notePrinted(): void {
    this.#hasPrinted = true;
  }

  get hasPrinted(): boolean {
    return this.#hasPrinted;
  }

  get isSilent(): boolean {
    return this.#hasAnswered && !this.#hasPrinted;
  }
}
