import { BoundedText } from '../bounded-text.ts';
import type { Side } from '../launcher.ts';

const PREFIXES: Readonly<Record<Side, string>> = { interactor: '> ', solution: '< ' };

/** What the two programs of an interactive run wrote, in order. Only the start and end of a long one are kept. */
export class Transcript {
  readonly #text = new BoundedText();
  #sideInMidLine: Side | null = null;

  record(side: Side, chunk: Buffer): void {
    const prefix = PREFIXES[side];
    const opening =
      this.#sideInMidLine === side ? '' : `${this.#sideInMidLine === null ? '' : '\n'}${prefix}`;

    // Latin-1 keeps every byte as it is, even where a chunk ends inside a character.
    const text = chunk.toString('latin1');
    this.#text.append(Buffer.from(opening + text.replace(/\n(?!$)/g, `\n${prefix}`), 'latin1'));
    this.#sideInMidLine = text.endsWith('\n') ? null : side;
  }

  toString(): string {
    return this.#text.toString();
  }
}
