import { BoundedText } from './bounded-text.ts';

export type Speaker = 'solution' | 'interactor';

const PREFIXES: Readonly<Record<Speaker, string>> = { interactor: '> ', solution: '< ' };

/** What two joined programs said to each other, in order and bounded. */
export class Transcript {
  readonly #text = new BoundedText();
  #unfinishedLineOf: Speaker | null = null;

  record(speaker: Speaker, chunk: Buffer): void {
    const prefix = PREFIXES[speaker];
    const opening =
      this.#unfinishedLineOf === speaker ? '' : `${this.#unfinishedLineOf === null ? '' : '\n'}${prefix}`;
    // Latin-1 keeps every byte as it is, even where a chunk ends inside a character.
    const text = chunk.toString('latin1');
    this.#text.append(Buffer.from(opening + text.replace(/\n(?!$)/g, `\n${prefix}`), 'latin1'));
    this.#unfinishedLineOf = text.endsWith('\n') ? null : speaker;
  }

  toString(): string {
    return this.#text.toString();
  }
}
